// Where a point lies beside a round edge.
#include "core/shape/arc.h"

#include "core/number/round.h"
#include "core/number/square_root.h"
#include "core/shape/straight.h"

bool arc_through(Scratch *s, Vec a, Vec middle, Vec b, Arc *arc) {
    const Vec u = vec_sub(s, middle, a);
    const Vec v = vec_sub(s, b, a);
    const Exact turn = vec_cross(s, u, v);
    if (vec_is_zero(v) ? vec_is_zero(u) : exact_is_zero(turn)) {
        return false;
    }
    // From A, the centre is at left(u |v|² - v |u|²) / 2 (u × v).
    const Vec sum =
        vec_sub(s, vec_scale(s, u, vec_dot(s, v, v)), vec_scale(s, v, vec_dot(s, u, u)));
    const Vec inward = vec_is_zero(v) ? u : vec_times_sign(vec_left(sum), exact_sign(turn));
    const Exact scale = vec_is_zero(v) ? exact_int(2) : exact_twice(s, exact_abs(turn));
    const Exact radius2 = vec_dot(s, inward, inward);
    Exact radius;
    const bool is_decimal = exact_sqrt(s, radius2, &radius);
    *arc = (Arc){vec_add(s, vec_scale(s, a, scale), inward),
                 scale,
                 radius2,
                 is_decimal ? radius : exact_int(0),
                 exact_sign_or_one(turn),
                 0};
    return true;
}

Surd arc_radius_plus(Scratch *s, const Arc *arc, Exact length) {
    const Surd radius = exact_is_zero(arc->radius) ? surd_root(arc->radius2) : surd_of(arc->radius);
    return surd_add_exact(s, radius, exact_mul(s, length, arc->scale));
}

// Says which features are nearest to the points along the projection's offset.
static void find_features(Scratch *s, const Edge *edge, SurdProjection *projection) {
    const Arc *arc = edge->arc;
    if (vec_is_zero(edge->ab)) {
        projection->is_nearest[FEATURE_FACE] = projection->runs_back = projection->runs_on = true;
        return;
    }
    const Vec start = arc_radial(s, arc, edge->a);
    const Vec end = arc_radial(s, arc, edge_vertex(s, edge, FEATURE_END));
    const SurdVec *radial = &projection->offset;
    const int past_start = arc->sense * surd_vec_lean(s, radial, vec_left(start));
    const int past_end = arc->sense * surd_vec_lean(s, radial, vec_left(end));
    const bool is_major = arc->sense * vec_turn(s, start, end) < 0;
    projection->is_nearest[FEATURE_START] = past_start < 0;
    projection->is_nearest[FEATURE_END] = past_end > 0;
    projection->is_nearest[FEATURE_FACE] =
        is_major ? past_start >= 0 || past_end <= 0 : past_start >= 0 && past_end <= 0;
    projection->runs_back = past_start != 0 || surd_vec_lean(s, radial, start) <= 0;
    projection->runs_on = past_end != 0 || surd_vec_lean(s, radial, end) <= 0;
}

static SurdVec radial_to(Scratch *s, const Arc *arc, const SurdVec *p) {
    const SurdVec magnified = surd_vec_scale(s, p, surd_of(arc->scale));
    return surd_vec_offset(s, &magnified, vec_negate(arc->centre));
}

void arc_project_surd(Scratch *s, const Edge *edge, const SurdVec *p, SurdProjection *projection) {
    *projection = (SurdProjection){.offset = radial_to(s, edge->arc, p)};
    projection->measure = surd_vec_dot(s, &projection->offset, &projection->offset);
    projection->side =
        -edge->arc->sense * surd_compare_exact(s, projection->measure, edge->arc->radius2);
    find_features(s, edge, projection);
}

static void project_to_end(Scratch *s, const Edge *edge, Projection *projection) {
    const bool is_end =
        exact_compare(s, exact_twice(s, vec_dot(s, projection->ap, edge->ab)), edge->length2) > 0;
    projection->feature = is_end ? FEATURE_END : FEATURE_START;
    projection->arc = NULL;
    projection_set_vertex(s, projection,
                          is_end ? vec_sub(s, projection->ap, edge->ab) : projection->ap);
    const Vec rim = arc_radial(s, edge->arc, edge_vertex(s, edge, projection->feature));
    projection->across = exact_times_sign(vec_dot(s, rim, projection->outward), -edge->arc->sense);
}

void arc_project(Scratch *s, const Edge *edge, Vec p, Projection *projection) {
    const Arc *arc = edge->arc;
    const Vec radial = arc_radial(s, arc, p);
    SurdProjection features = {.offset = surd_vec_of(radial)};
    find_features(s, edge, &features);
    projection->ap = vec_sub(s, p, edge->a);
    if (!features.is_nearest[FEATURE_FACE]) {
        project_to_end(s, edge, projection);
        return;
    }
    const bool is_centre = vec_is_zero(radial);
    projection->feature = FEATURE_FACE;
    projection->arc = arc;
    projection->radial2 = vec_dot(s, radial, radial);
    projection->across =
        exact_times_sign(exact_sub(s, arc->radius2, projection->radial2), arc->sense);
    projection->height = exact_abs(projection->across);
    projection->outward = vec_times_sign(is_centre ? arc_radial(s, arc, edge->a) : radial,
                                         -arc->sense * exact_sign_or_one(projection->across));
    projection->outward2 = is_centre ? arc->radius2 : projection->radial2;
}

// The point at centre + offset, both magnified.
static SurdVec from_centre(Scratch *s, const Arc *arc, SurdVec offset) {
    SurdVec point = surd_vec_offset(s, &offset, arc->centre);
    point.d = exact_mul(s, point.d, arc->scale);
    return point;
}

// The point of the circle in this direction from its centre.
static SurdVec point_toward(Scratch *s, const Arc *arc, Vec direction) {
    const Exact length2 = vec_dot(s, direction, direction);
    return from_centre(
        s, arc, (SurdVec){.b = direction, .c = exact_mul(s, length2, arc->radius2), .d = length2});
}

SurdVec arc_push(Scratch *s, const Projection *projection, Vec p, Exact distance) {
    const Arc *arc = projection->arc;
    // Whether `outward` leads away from the centre. At the centre it does only from behind.
    const int lean = exact_sign(vec_dot(s, projection->outward, arc_radial(s, arc, p)));
    const int way = lean != 0 ? lean : -exact_sign(projection->height);
    const Vec radial = vec_times_sign(projection->outward, way);
    if (exact_is_zero(distance)) {
        return point_toward(s, arc, radial);
    }
    const Surd rim = arc_radius_plus(s, arc, exact_times_sign(distance, way));
    const int digits = ARC_DIGITS + exact_digits(arc->radius2) + exact_digits(projection->outward2);
    const Exact length = surd_is_fraction(rim) ? rim.a : surd_round(s, rim, digits);
    return from_centre(
        s, arc, surd_vec_along(s, (Vec){0}, radial, surd_over_root(length, projection->outward2)));
}

SurdVec arc_foot(Scratch *s, const Edge *edge, const SurdVec *p) {
    const Arc *arc = edge->arc;
    const SurdVec radial = radial_to(s, arc, p);
    if (surd_vec_is_zero(s, &radial)) {
        return surd_vec_of(edge->a);
    }
    if (!surd_vec_has_root(&radial)) {
        return point_toward(s, arc, radial.a);
    }
    Surd ratio2 = surd_div(s, surd_of(arc->radius2), surd_vec_dot(s, &radial, &radial));
    ratio2.c = radial.c; // even if it has no part in it, its root may
    return from_centre(
        s, arc,
        surd_vec_scale(s, &radial, surd_sqrt(s, ratio2, ARC_DIGITS + exact_digits(arc->radius2))));
}

SurdVec arc_tangent(Scratch *s, const Edge *edge, const SurdVec *p) {
    SurdVec radial = radial_to(s, edge->arc, p);
    radial.d = exact_int(1); // its length does not matter, and this keeps the digits down
    const SurdVec left = surd_vec_left(&radial);
    return surd_vec_times_sign(&left, edge->arc->sense);
}

SurdVec arc_middle(Scratch *s, const Edge *edge) {
    const Arc *arc = edge->arc;
    return point_toward(s, arc,
                        vec_is_zero(edge->ab) ? vec_negate(arc_radial(s, arc, edge->a))
                                              : vec_times_sign(vec_left(edge->ab), -arc->sense));
}

// The chord is crossed just when the arc is, unless P lies between the two.
bool arc_crosses_ray(Scratch *s, const Edge *edge, const SurdVec *p, bool *is_on) {
    const int sense = edge->arc->sense;
    SurdProjection round;
    arc_project_surd(s, edge, p, &round);
    *is_on |= round.side == 0 && round.is_nearest[FEATURE_FACE];
    const SurdVec tangent = arc_tangent(s, edge, p);
    const bool is_in_circle = (round.side != 0 ? round.side : nudged_side(s, &tangent)) == sense;
    if (vec_is_zero(edge->ab)) {
        return is_in_circle;
    }
    SurdProjection flat;
    straight_project_surd(s, edge, p, &flat);
    const SurdVec chord = surd_vec_of(edge->ab);
    const bool is_between =
        is_in_circle && (flat.side != 0 ? flat.side : nudged_side(s, &chord)) == -sense;
    return is_between != straight_crosses_ray(s, edge, p, &(bool){false});
}

size_t arc_face_offsets(Scratch *s, const Edge *edge, Exact distance, int exponent,
                        Curve curves[2]) {
    const Arc *arc = edge->arc;
    size_t count = 0;
    for (int way = 1; way >= -1; way -= 2) {
        const Surd rim = arc_radius_plus(s, arc, exact_times_sign(distance, way));
        const Exact rounded = surd_round_to(s, rim, exponent + surd_order(s, surd_of(arc->scale)));
        if (exact_sign(rounded) >= 0) {
            curves[count++] =
                (Curve){arc->scale, arc->centre,
                        exact_is_zero(distance) ? arc->radius2 : exact_square(s, rounded)};
        }
    }
    return count;
}
