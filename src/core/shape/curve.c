#include "core/shape/curve.h"

static bool is_round(const Curve *curve) {
    return !exact_is_zero(curve->scale);
}

size_t edge_offsets(Scratch *s, const Edge *edge, Exact distance, int exponent,
                    Curve curves[MOST_OFFSETS]) {
    size_t count = edge_is_point(edge) ? 0 : edge_face_offsets(s, edge, distance, exponent, curves);
    for (Feature end = FEATURE_START; end <= FEATURE_END; end += FEATURE_END - FEATURE_START) {
        if (edge_has_vertex(edge, end)) {
            curves[count++] =
                (Curve){exact_int(1), edge_vertex(s, edge, end), exact_square(s, distance)};
        }
    }
    return count;
}

Curve curve_normal_through(Scratch *s, const Curve *curve, Vec point) {
    const Vec normal = vec_left(vec_sub(s, curve->at, vec_scale(s, point, curve->scale)));
    return (Curve){.at = normal, .height = vec_dot(s, normal, point)};
}

static size_t lines_cross(Scratch *s, const Curve *first, const Curve *second, SurdVec *crossing) {
    const Exact turn = vec_cross(s, first->at, second->at);
    const Vec sum = vec_sub(s, vec_scale(s, vec_left(first->at), second->height),
                            vec_scale(s, vec_left(second->at), first->height));
    *crossing = (SurdVec){.a = vec_times_sign(sum, exact_sign_or_one(turn)), .d = exact_abs(turn)};
    return !exact_is_zero(turn);
}

// With the line's normal n at a height k over the centre: centre + (k n ± √(R²n² - k²) left(n)) /
// n².
static size_t line_crosses_circle(Scratch *s, const Curve *line, const Curve *circle,
                                  SurdVec crossings[2]) {
    const Exact length2 = vec_dot(s, line->at, line->at);
    const Exact height =
        exact_sub(s, exact_mul(s, line->height, circle->scale), vec_dot(s, line->at, circle->at));
    const Exact room = exact_sub(s, exact_mul(s, circle->height, length2), exact_square(s, height));
    if (exact_sign(room) < 0 || exact_is_zero(length2)) {
        return 0;
    }
    const Vec middle =
        vec_add(s, vec_scale(s, circle->at, length2), vec_scale(s, line->at, height));
    const Vec along = exact_is_zero(room) ? (Vec){0} : vec_left(line->at);
    crossings[0] = crossings[1] =
        (SurdVec){middle, along, room, exact_mul(s, length2, circle->scale)};
    crossings[1].b = vec_negate(along);
    return 2;
}

// What is left of a circle's equation, times a factor squared, without its term in X².
static Curve linear_part(Scratch *s, const Curve *circle, Exact factor) {
    const Exact factor2 = exact_square(s, factor);
    return (Curve){
        .at = vec_scale(s, circle->at, exact_twice(s, exact_mul(s, circle->scale, factor2))),
        .height = exact_mul(s, exact_sub(s, vec_dot(s, circle->at, circle->at), circle->height),
                            factor2)};
}

size_t curves_cross(Scratch *s, const Curve *first, const Curve *second, SurdVec crossings[2]) {
    if (!is_round(second)) {
        return is_round(first) ? line_crosses_circle(s, second, first, crossings)
                               : lines_cross(s, first, second, crossings);
    }
    Curve line = *first;
    if (is_round(first)) { // two circles cross on the line that their equations differ by
        const Curve own = linear_part(s, first, second->scale);
        const Curve other = linear_part(s, second, first->scale);
        line = (Curve){.at = vec_sub(s, own.at, other.at),
                       .height = exact_sub(s, own.height, other.height)};
    }
    return line_crosses_circle(s, &line, second, crossings);
}
