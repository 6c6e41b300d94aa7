#include "core/simulate/set_down.h"

#include "core/collide/push_out.h"
#include "core/collide/resolve.h"
#include "core/collide/time_of_impact.h"
#include "core/number/round.h"

// A direction is tilted up, and far less to the side, so each decides only what was left open.
enum { LIFT_DIGITS = 20, ASIDE_DIGITS = 30, WAY_DIGITS = 60 };

enum { STEP_DIGITS = 30 }; // by which a step is shorter than the radius

// A point, and a way that it is free to go from there.
typedef struct {
    Vec at, way;
    int side;
} Departure;

static int order_of(Scratch *s, Vec v) {
    return surd_order(s, surd_root(vec_dot(s, v, v)));
}

static Vec tilted(Scratch *s, Vec way, Vec toward) {
    const int order = order_of(s, way) - order_of(s, toward) - LIFT_DIGITS;
    return vec_add(s, way, vec_scale(s, toward, exact_decimal(1, order)));
}

// The way down an edge from its end, on the side that can bear a ball; zero if there is none.
static Vec slope_from(Scratch *s, const Shape *shape, uint32_t index, Feature end, Vec gravity) {
    const Edge edge = shape_edge(s, shape, index);
    const Vec inward = edge_inward(s, &edge, end);
    const bool is_sheer = vec_turn(s, inward, gravity) == 0;
    if (exact_sign(vec_dot(s, inward, gravity)) <= 0 || (is_sheer && edge.arc == NULL)) {
        return (Vec){0};
    }
    return tilted(
        s, inward,
        vec_negate(is_sheer ? arc_radial(s, edge.arc, edge_vertex(s, &edge, end)) : gravity));
}

// Let go at the top of one slope, a point takes it. On a peak between two it is balanced.
static Vec way_from_rest(Scratch *s, const Shape *shape, Vec at, Vec gravity) {
    Nearest nearest;
    nearest_find(s, shape, at, &nearest);
    const Edge *edge = &nearest.edge;
    for (Feature end = FEATURE_START; end <= FEATURE_END && !exact_is_zero(edge->length2);
         end += 2) {
        if (vec_equal(s, edge_vertex(s, edge, end), at)) {
            const uint32_t next = wall_neighbour(shape->wall, edge->index, end);
            const Vec own = slope_from(s, shape, edge->index, end, gravity);
            const Vec other =
                next != NO_EDGE ? slope_from(s, shape, next, FEATURE_END - end, gravity) : (Vec){0};
            if (vec_is_zero(own) != vec_is_zero(other)) {
                return vec_add(s, own, other);
            }
        }
    }
    return vec_negate(gravity);
}

static Departure at_start(Scratch *s, const Shape *shape, Vec at, Vec velocity, Vec gravity) {
    const Vec way = vec_is_zero(gravity)    ? velocity
                    : vec_is_zero(velocity) ? way_from_rest(s, shape, at, gravity)
                                            : tilted(s, velocity, vec_negate(gravity));
    const SurdVec centre = surd_vec_of(at);
    Approach approach = {.velocity = way, .history = HISTORY_PLACED};
    Manifold manifold = manifold_find(s, shape, &centre, &approach);
    if (manifold.count == 0) {
        return (Departure){at, way, approach.side};
    }
    const Resolution out = resolve(s, &manifold, way, &(Surface){.restitution = exact_int(1)});
    return (Departure){at, surd_vec_round_to(s, &out.velocity, order_of(s, way) - WAY_DIGITS),
                       manifold_side_of_leaving(s, &manifold, &out.velocity)};
}

static Departure just_before(Scratch *s, const Trajectory *trajectory, Surd time, int step_order) {
    const Approach *approach = &trajectory->approach;
    int exponent = step_order - order_of(s, approach->velocity);
    Exact before;
    do {
        before = exact_sub(s, surd_floor_to(s, time, exponent), exact_decimal(1, exponent));
        exponent -= STEP_DIGITS;
    } while (surd_compare_exact(s, trajectory->from, before) >= 0 && !s->exhausted);
    return (Departure){vec_add(s, trajectory->origin, vec_scale(s, approach->velocity, before)),
                       approach->velocity, approach->side};
}

// Off any wall that it is on, and not as far as the next.
static Vec step_off(Scratch *s, const Shape *shape, Departure from, int step_order) {
    const Vec way = vec_add(
        s, from.way, vec_scale(s, vec_left(from.way), exact_decimal(from.side, -ASIDE_DIGITS)));
    Trajectory step = {
        from.at, surd_of(exact_int(0)), {.velocity = way, .history = HISTORY_TRACKED}};
    Exact time = exact_decimal(1, step_order - order_of(s, way));
    const Surd until = surd_of(time);
    Impact impact;
    if (time_of_impact(s, shape, &step, &until, &impact)) {
        time = exact_decimal(1, surd_order(s, impact.time) - 1);
    }
    return vec_add(s, from.at, vec_scale(s, way, time));
}

static Vec free_centre(Scratch *s, const Shape *shape, const Trajectory *trajectory, Surd time,
                       Vec gravity, int step_order) {
    const Approach *approach = &trajectory->approach;
    const bool is_point = exact_is_zero(approach->radius);
    if (surd_sign(s, time) > 0) {
        const Departure before = just_before(s, trajectory, time, step_order);
        return is_point ? step_off(s, shape, before, step_order) : before.at;
    }
    return is_point ? step_off(s, shape,
                               at_start(s, shape, trajectory->origin, approach->velocity, gravity),
                               step_order)
                    : trajectory->origin;
}

bool set_down(Scratch *s, const Shape *shape, const Trajectory *trajectory, Surd time, Vec gravity,
              Exact radius, SurdVec *centre) {
    const int step_order = surd_order(s, surd_of(radius)) - STEP_DIGITS;
    const Circle grown = {free_centre(s, shape, trajectory, time, gravity, step_order), radius};
    const ContactRules rules = {0};
    Contact contact;
    contact_find(s, shape, &grown, &rules, &contact);
    return push_out(s, &contact, centre) != PUSH_NO_ROOM;
}
