#include "core/simulate/placement.h"

#include "core/number/elementary.h"
#include "core/number/round.h"

enum {
    MAX_TOUCHED = 2, // edges, which are enough to fix a position
    GAP_DIGITS = 20,
};

// Polar points are the coarsest of the rounded inputs. This fraction of a coordinate, or of a
// velocity, bounds what their error does to a gap or a direction.
static Exact rounding_of(Scratch *s, Exact size) {
    return exact_mul(s, size, exact_decimal(4, -15));
}

static Exact larger(Scratch *s, Exact a, Exact b) {
    return exact_compare(s, a, b) > 0 ? a : b;
}

static Exact max_norm(Scratch *s, ExactVec v) {
    return larger(s, exact_abs(v.x), exact_abs(v.y));
}

typedef struct {
    Nearest nearest;
    Surd gap;
    Exact tolerance; // zero if the edge, the centre and the radius are all exact
} Touch;

// Completes a touch from its `nearest`, and returns whether the gap is within the tolerance.
static bool measure_touch(Scratch *s, Touch *touch, const Circle *ball) {
    const Edge *edge = &touch->nearest.edge;
    touch->gap = projection_gap(s, &touch->nearest.projection, ball->radius);
    touch->tolerance = exact_int(0);
    if (!exact_vec_is_rounded(ball->centre) && !exact_is_rounded(ball->radius) &&
        !exact_vec_is_rounded(edge->a) && !exact_vec_is_rounded(edge->ab) &&
        (edge->arc == NULL || !exact_is_rounded(edge->arc->radius2))) {
        return surd_sign(s, touch->gap) == 0;
    }
    const Exact reach = larger(s, max_norm(s, ball->centre), max_norm(s, edge->a));
    touch->tolerance = rounding_of(s, larger(s, reach, ball->radius));
    return surd_compare_exact(s, surd_abs(s, touch->gap), touch->tolerance) <= 0;
}

static bool is_other_edge(Scratch *s, const Nearest *candidate, const void *context) {
    (void)s;
    return candidate->edge.index != ((const Edge *)context)->index;
}

// Moves P to the target, unless that is further than rounding can account for.
static bool move_to(Scratch *s, const Touch *touch, ExactVec target, ExactVec *p) {
    if (exact_compare(s, max_norm(s, exact_vec_sub(s, target, *p)), touch->tolerance) > 0) {
        return false;
    }
    *p = target;
    return true;
}

// Likewise, where the target is the point of a straight edge's line in this direction from P.
static bool move_along(Scratch *s, const Touch *touch, ExactVec direction, ExactVec *p) {
    const Edge *edge = &touch->nearest.edge;
    const Exact rate = exact_vec_cross(s, edge->ab, direction);
    if (edge->arc != NULL || exact_is_zero(rate)) {
        return false;
    }
    const Exact across = exact_vec_cross(s, edge->ab, exact_vec_sub(s, edge->a, *p));
    const ExactVec step = exact_vec_scale(s, direction, exact_divide(s, across, rate));
    return move_to(s, touch, exact_vec_add(s, *p, step), p);
}

// The foot of P on a circle is irrational. But a reflection in a diameter takes A, or the point
// opposite it, to a rational point of the circle that is as near.
static ExactVec rational_point_on_arc(Scratch *s, const Edge *edge, ExactVec p) {
    const ExactVec to = arc_radial(s, edge->arc, p);
    const ExactVec a = arc_radial(s, edge->arc, edge->a);
    const ExactVec from = exact_vec_times_sign(a, -exact_sign_or_one(exact_vec_dot(s, a, to)));
    const ExactVec chord = exact_vec_sub(s, from, to);
    const Exact share = exact_divide(s, exact_twice(s, exact_vec_dot(s, from, chord)),
                                     exact_vec_dot(s, chord, chord));
    const ExactVec image = exact_vec_sub(s, from, exact_vec_scale(s, chord, share));
    return exact_vec_scale(s, exact_vec_add(s, image, edge->arc->centre),
                           exact_divide(s, exact_int(1), edge->arc->scale));
}

// A point goes to a vertex if there is one, or else onto a face, and along that to where a second
// one crosses it.
static void place_point(Scratch *s, const Touch *touches, size_t count, ExactVec *p) {
    for (size_t i = 0; i < 2 * count; i++) {
        const Edge *edge = &touches[i / 2].nearest.edge;
        const Feature end = i % 2 == 0 ? FEATURE_START : FEATURE_END;
        if (edge_has_vertex(edge, end) &&
            move_to(s, &touches[i / 2], edge_vertex(s, edge, end), p)) {
            return;
        }
    }
    const Edge *edge = &touches[0].nearest.edge;
    if (edge->arc != NULL) {
        move_to(s, &touches[0], rational_point_on_arc(s, edge, *p), p);
        return;
    }
    // The smaller coordinate is kept if it can be, so that a 0 is still printed as 0.
    const bool keeps_y = exact_compare(s, exact_abs(p->x), exact_abs(p->y)) > 0;
    if (!move_along(s, &touches[0], (ExactVec){exact_int(keeps_y), exact_int(!keeps_y)}, p)) {
        move_along(s, &touches[0], exact_vec_perp(edge->ab), p);
    }
    if (count > 1) {
        move_along(s, &touches[1], edge->ab, p);
    }
}

// No rational centre may be at exactly the radius from a wall, so the radius takes up the gap. An
// irrational gap is rounded up, since a ball that overlaps a wall is in contact with it.
static Exact touching_radius(Scratch *s, const Touch *touch, Exact radius) {
    Exact gap;
    if (!surd_to_exact(s, touch->gap, &gap)) {
        const int exponent = surd_order(s, touch->gap) - GAP_DIGITS;
        gap = exact_negate(surd_floor_to(s, surd_negate(touch->gap), exponent));
    }
    return exact_add(s, radius, gap);
}

// Projects the velocity onto the wall's tangent if only rounding keeps it off that.
static void align_velocity(Scratch *s, const Touch *touch, Circle *ball) {
    const ExactVec tangent = exact_is_zero(ball->radius)
                                 ? edge_tangent_at(s, &touch->nearest.edge, ball->centre)
                                 : exact_vec_perp(touch->nearest.projection.outward);
    const Exact across = exact_vec_cross(s, tangent, ball->velocity);
    const Exact along = exact_vec_dot(s, tangent, ball->velocity);
    const bool has_rounding =
        !exact_is_zero(touch->tolerance) || exact_vec_is_rounded(ball->velocity);
    if (has_rounding && !exact_is_zero(across) &&
        exact_compare(s, exact_abs(across), rounding_of(s, exact_abs(along))) <= 0) {
        const Exact share = exact_divide(s, along, exact_vec_dot(s, tangent, tangent));
        ball->velocity = exact_vec_scale(s, tangent, share);
    }
}

bool place_on_wall(Scratch *s, const Nearest *nearest, Circle *ball) {
    Touch touches[MAX_TOUCHED] = {{.nearest = *nearest}, {.nearest = *nearest}};
    if (!measure_touch(s, &touches[0], ball)) {
        return false;
    }
    const bool has_second =
        nearest_restrict(s, &touches[1].nearest, is_other_edge, &nearest->edge) &&
        measure_touch(s, &touches[1], ball);
    const size_t count = has_second ? 2 : 1;
    const Touch *furthest = &touches[count - 1];
    if (exact_compare(s, ball->radius, furthest->tolerance) > 0) {
        ball->radius = touching_radius(s, furthest, ball->radius);
    } else if (!exact_is_zero(touches[0].tolerance) || !exact_is_zero(furthest->tolerance)) {
        ball->radius = exact_int(0);
        place_point(s, touches, count, &ball->centre);
    }
    for (size_t i = 0; i < count; i++) {
        align_velocity(s, &touches[i], ball);
    }
    return true;
}
