// A round edge: an arc from A to B, or a whole circle if they are one. edge.h says what each of
// these does.
#ifndef CAROM_CORE_SHAPE_ARC_H
#define CAROM_CORE_SHAPE_ARC_H

#include "core/shape/edge_types.h"

enum { ARC_DIGITS = 40 }; // of a number that has two roots in it

// The circle from A through a middle point to B, or if B is A the one with that point opposite.
// False if they are in a line.
bool arc_through(Scratch *s, Vec a, Vec middle, Vec b, Arc *arc);

// From the centre to P, magnified.
static inline Vec arc_radial(Scratch *s, const Arc *arc, Vec p) {
    return vec_sub(s, vec_scale(s, p, arc->scale), arc->centre);
}

static inline Surd arc_true_radius(const Arc *arc) {
    return (Surd){.b = exact_int(1), .c = arc->radius2, .d = arc->scale};
}

// The magnified radius plus a length that is not magnified.
Surd arc_radius_plus(Scratch *s, const Arc *arc, Exact length);

// In radians, 0 to 2π: from A round to the direction of a radial, and to B.
DoubleDouble arc_angle_to(Scratch *s, const Edge *edge, Vec radial);
DoubleDouble arc_angle(Scratch *s, const Edge *edge);

// These three stand behind the functions on a Projection that have the same names.
Surd arc_distance2(Scratch *s, const Arc *arc, Surd radial2);
Surd arc_excess(Scratch *s, const Projection *projection, Exact length);
SurdVec arc_push(Scratch *s, const Projection *projection, Vec p, Exact distance);

void arc_project(Scratch *s, const Edge *edge, Vec p, Projection *projection);
void arc_project_surd(Scratch *s, const Edge *edge, const SurdVec *p, SurdProjection *projection);
Surd arc_face_distance2(Scratch *s, const Edge *edge, const SurdProjection *projection);
bool arc_face_is_within(Scratch *s, const Edge *edge, const SurdProjection *projection,
                        Exact reach);
SurdVec arc_foot(Scratch *s, const Edge *edge, const SurdVec *p);
SurdVec arc_tangent(Scratch *s, const Edge *edge, const SurdVec *p);
SurdVec arc_middle(Scratch *s, const Edge *edge);
Surd arc_share(Scratch *s, const Edge *edge, const Projection *projection);
Surd arc_along(Scratch *s, const Edge *edge, const Projection *projection);
DoubleDouble arc_length(Scratch *s, const Edge *edge);
FaceTouch arc_touch_face(Scratch *s, const Edge *edge, const Flight *flight, int side, Surd *time);
bool arc_crosses_ray(Scratch *s, const Edge *edge, const SurdVec *p, bool *is_on);
size_t arc_face_offsets(Scratch *s, const Edge *edge, Exact distance, int exponent,
                        Curve curves[2]);
bool arc_comes_sooner(Scratch *s, const Edge *edge, Vec from, Vec p, Vec q);

#endif
