#include "core/shape/offset.h"

#include "core/number/round.h"

size_t edge_offsets(Scratch *s, const Edge *edge, Exact radius, int exponent,
                    Offset offsets[MOST_OFFSETS]) {
    size_t count = 0;
    if (!edge_is_point(edge)) {
        const Vec normal = vec_left(edge->ab);
        const Surd length = surd_root(edge->length2);
        const Exact height = vec_dot(s, normal, edge->a);
        const Exact shift =
            surd_round_to(s, surd_scale(s, length, radius), exponent + surd_order(s, length));
        offsets[count++] = (Offset){false, normal, exact_add(s, height, shift)};
        offsets[count++] = (Offset){false, normal, exact_sub(s, height, shift)};
    }
    for (Feature end = FEATURE_START; end <= FEATURE_END; end += FEATURE_END - FEATURE_START) {
        if (edge_has_vertex(edge, end)) {
            offsets[count++] = (Offset){.is_round = true, .at = edge_vertex(s, edge, end)};
        }
    }
    return count;
}

Offset offset_normal_through(Scratch *s, const Offset *offset, Vec point) {
    const Vec normal = vec_left(offset->is_round ? vec_sub(s, offset->at, point) : offset->at);
    return (Offset){false, normal, vec_dot(s, normal, point)};
}

static size_t lines_cross(Scratch *s, const Offset *first, const Offset *second,
                          SurdVec *crossing) {
    const Exact turn = vec_cross(s, first->at, second->at);
    const Vec sum = vec_sub(s, vec_scale(s, vec_left(first->at), second->height),
                            vec_scale(s, vec_left(second->at), first->height));
    *crossing = (SurdVec){.a = vec_times_sign(sum, exact_sign_or_one(turn)), .d = exact_abs(turn)};
    return !exact_is_zero(turn);
}

// With the line's normal n at a height k over the centre: centre + (k n ± √(R²n² - k²) left(n)) /
// n².
static size_t line_crosses_circle(Scratch *s, const Offset *line, Vec centre, Exact radius,
                                  SurdVec crossings[2]) {
    const Exact length2 = vec_dot(s, line->at, line->at);
    const Exact height = exact_sub(s, line->height, vec_dot(s, line->at, centre));
    const Exact room =
        exact_sub(s, exact_mul(s, exact_square(s, radius), length2), exact_square(s, height));
    if (exact_sign(room) < 0 || exact_is_zero(length2)) {
        return 0;
    }
    const Vec middle = vec_add(s, vec_scale(s, centre, length2), vec_scale(s, line->at, height));
    const Vec along = exact_is_zero(room) ? (Vec){0} : vec_left(line->at);
    crossings[0] = (SurdVec){middle, along, room, length2};
    crossings[1] = (SurdVec){middle, vec_negate(along), room, length2};
    return 2;
}

size_t offsets_cross(Scratch *s, const Offset *first, const Offset *second, Exact radius,
                     SurdVec crossings[2]) {
    if (!second->is_round) {
        return first->is_round ? offsets_cross(s, second, first, radius, crossings)
                               : lines_cross(s, first, second, crossings);
    }
    Offset line = *first;
    if (first->is_round) { // two equal circles cross on the line midway between them
        const Vec between = vec_sub(s, second->at, first->at);
        line = (Offset){false, vec_add(s, between, between),
                        vec_dot(s, between, vec_add(s, first->at, second->at))};
    }
    return line_crosses_circle(s, &line, second->at, radius, crossings);
}
