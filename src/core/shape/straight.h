// A straight edge: a line, a ray, a segment or a point. edge.h says what each of these does.
#ifndef CAROM_CORE_SHAPE_STRAIGHT_H
#define CAROM_CORE_SHAPE_STRAIGHT_H

#include "core/shape/edge_types.h"

void straight_project(Scratch *s, const Edge *edge, Vec p, Projection *projection);
void straight_project_surd(Scratch *s, const Edge *edge, const SurdVec *p,
                           SurdProjection *projection);
Surd straight_face_distance2(Scratch *s, const Edge *edge, const SurdProjection *projection);
bool straight_face_is_within(Scratch *s, const Edge *edge, const SurdProjection *projection,
                             Exact reach);
SurdVec straight_foot(Scratch *s, const Edge *edge, const SurdVec *p);
SurdVec straight_tangent(Scratch *s, const Edge *edge, const SurdVec *p);
SurdVec straight_middle(Scratch *s, const Edge *edge);
Surd straight_share(Scratch *s, const Edge *edge, const Projection *projection);
Surd straight_along(Scratch *s, const Edge *edge, const Projection *projection);
DoubleDouble straight_length(Scratch *s, const Edge *edge);
FaceTouch straight_touch_face(Scratch *s, const Edge *edge, const Flight *flight, int side,
                              Surd *time);
bool straight_crosses_ray(Scratch *s, const Edge *edge, const SurdVec *p, bool *is_on);
size_t straight_face_offsets(Scratch *s, const Edge *edge, Exact distance, int exponent,
                             Curve curves[2]);
bool straight_comes_sooner(Scratch *s, const Edge *edge, Vec from, Vec p, Vec q);

#endif
