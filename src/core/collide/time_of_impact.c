#include "core/collide/time_of_impact.h"

#include "core/collide/manifold.h"
#include "core/query/incident_edges.h"

typedef struct {
    Scratch *s;
    const Shape *shape;
    const Trajectory *trajectory;
    const Surd *until;
    Exact speed2;
    Impact best; // its index is NO_EDGE until there is one
} Hunt;

SurdVec trajectory_centre(Scratch *s, const Trajectory *trajectory, Surd time) {
    return surd_vec_along(s, trajectory->origin, trajectory->velocity, time);
}

static Surd later(Scratch *s, Surd a, Surd b) {
    return surd_compare(s, a, b) >= 0 ? a : b;
}

static bool would_be_first(const Hunt *hunt, Surd time, uint32_t index) {
    if (hunt->trajectory->resumed && surd_compare(hunt->s, time, hunt->trajectory->from) == 0) {
        return false;
    }
    if (hunt->best.index == NO_EDGE) {
        return hunt->until == NULL || surd_compare(hunt->s, time, *hunt->until) <= 0;
    }
    const int order = surd_compare(hunt->s, time, hunt->best.time);
    return order < 0 || (order == 0 && index < hunt->best.index);
}

// Delays *time until the centre is abreast of the face. False if it is not so then or later.
static bool come_abreast(Scratch *s, const Edge *edge, Vec offset, Vec velocity, Surd *time) {
    if (edge->extent == EXTENT_LINE) {
        return true;
    }
    const Exact along = vec_dot(s, edge->ab, offset);
    const Exact rate = vec_dot(s, edge->ab, velocity);
    if (exact_is_zero(rate)) {
        return edge_feature(s, edge, surd_of(along)) == FEATURE_FACE;
    }
    const Surd at_start = surd_fraction(exact_negate(along), rate);
    const Surd at_end = surd_fraction(exact_sub(s, edge->length2, along), rate);
    const bool has_end = edge->extent == EXTENT_SEGMENT;
    if (exact_sign(rate) > 0) {
        *time = later(s, *time, at_start);
        return !has_end || surd_compare(s, *time, at_end) <= 0;
    }
    *time = has_end ? later(s, *time, at_end) : *time;
    return surd_compare(s, *time, at_start) <= 0;
}

static void try_face(Hunt *hunt, const Edge *edge) {
    Scratch *s = hunt->s;
    const Trajectory *trajectory = hunt->trajectory;
    const Exact drift = vec_cross(s, edge->ab, trajectory->velocity);
    const int side = -exact_sign(drift);
    if (side == 0 || (trajectory->one_sided && side != shape_front(hunt->shape, edge->index))) {
        return;
    }
    // The centre's height over the face, times the face's length, is height - closing * t.
    const Vec offset = vec_sub(s, trajectory->origin, edge->a);
    const Exact height = exact_mul(s, vec_cross(s, edge->ab, offset), exact_int(side));
    const Exact closing = exact_abs(drift);
    const Surd through = surd_fraction(height, closing);
    // All that lies behind a lone one-sided line is in contact with it.
    const bool ends_through = !trajectory->one_sided || hunt->shape->wall != NULL;
    const int wait = surd_compare(s, through, trajectory->from);
    if (ends_through && (wait < 0 || (wait == 0 && trajectory->crossings_only))) {
        return;
    }
    const Surd touching = {height, exact_negate(trajectory->radius), edge->length2, closing};
    Surd time = later(s, touching, trajectory->from);
    if (come_abreast(s, edge, offset, trajectory->velocity, &time) &&
        (!ends_through || surd_compare(s, time, through) <= 0) &&
        would_be_first(hunt, time, edge->index)) {
        hunt->best = (Impact){time, edge->index, FEATURE_FACE};
    }
}

static bool meets_another_edge(const Hunt *hunt, const Edge *edge, Vec vertex) {
    IncidentEdges through;
    incident_edges_begin(hunt->s, &through, hunt->shape, surd_vec_of(vertex));
    while (incident_edges_next(hunt->s, &through)) {
        if (through.edge.index != edge->index) {
            return true;
        }
    }
    return false;
}

// A point meets most vertices by way of their faces. That leaves a lone point, and a free end
// that it reaches from straight ahead.
static bool point_hits_vertex(const Hunt *hunt, const Edge *edge, Feature feature, Surd time) {
    Scratch *s = hunt->s;
    const Vec velocity = hunt->trajectory->velocity;
    const int delay = surd_compare(s, time, hunt->trajectory->from);
    if (edge_is_point(edge)) {
        return delay >= 0;
    }
    return delay > 0 && exact_is_zero(vec_cross(s, edge->ab, velocity)) &&
           (exact_sign(vec_dot(s, edge->ab, velocity)) > 0) == (feature == FEATURE_START) &&
           !meets_another_edge(hunt, edge, edge_vertex(s, edge, feature));
}

// The free end of a one-sided wall counts only once the centre is past it: while abreast, it is
// before the face or behind it. Delays *time until then. False if it is not so then or later.
static bool come_past(const Hunt *hunt, const Edge *edge, Feature feature, Vec offset, Surd *time) {
    Scratch *s = hunt->s;
    if (!hunt->trajectory->one_sided || edge_is_point(edge) ||
        shape_neighbour(hunt->shape, edge->index, feature) != NO_EDGE) {
        return true;
    }
    const Vec beyond = feature == FEATURE_END ? edge->ab : vec_negate(edge->ab);
    const Exact lead = vec_dot(s, beyond, offset);
    const Exact rate = vec_dot(s, beyond, hunt->trajectory->velocity);
    if (exact_is_zero(rate)) {
        return exact_sign(lead) > 0;
    }
    const Surd abreast = surd_fraction(exact_negate(lead), rate);
    if (exact_sign(rate) < 0) {
        return surd_compare(s, *time, abreast) < 0;
    }
    *time = later(s, *time, abreast);
    return true;
}

static void try_vertex(Hunt *hunt, const Edge *edge, Feature feature) {
    Scratch *s = hunt->s;
    const Trajectory *trajectory = hunt->trajectory;
    const Vec offset = vec_sub(s, trajectory->origin, edge_vertex(s, edge, feature));
    const Exact miss2 = exact_square(s, vec_cross(s, offset, trajectory->velocity));
    const Exact room =
        exact_sub(s, exact_mul(s, hunt->speed2, exact_square(s, trajectory->radius)), miss2);
    const bool is_point = exact_is_zero(trajectory->radius);
    if (exact_sign(room) < (is_point ? 0 : 1)) {
        return;
    }
    const Surd closest =
        surd_fraction(exact_negate(vec_dot(s, offset, trajectory->velocity)), hunt->speed2);
    if (is_point) {
        if (would_be_first(hunt, closest, edge->index) &&
            point_hits_vertex(hunt, edge, feature, closest)) {
            hunt->best = (Impact){closest, edge->index, feature};
        }
        return;
    }
    Surd time = later(s, (Surd){closest.a, exact_int(-1), room, closest.d}, trajectory->from);
    if (come_past(hunt, edge, feature, offset, &time) && surd_compare(s, closest, time) > 0 &&
        would_be_first(hunt, time, edge->index)) {
        const SurdVec outward = surd_vec_along(s, offset, trajectory->velocity, time);
        if (touch_vertex_is_place(s, hunt->shape, edge, feature, &outward, trajectory->one_sided)) {
            hunt->best = (Impact){time, edge->index, feature};
        }
    }
}

static void try_edge(Hunt *hunt, uint32_t index) {
    const Edge edge = shape_edge(hunt->s, hunt->shape, index);
    try_face(hunt, &edge);
    if (hunt->trajectory->crossings_only) {
        return;
    }
    // A joint belongs to the earlier of its two edges.
    if (edge.extent != EXTENT_LINE && shape_neighbour(hunt->shape, index, FEATURE_START) > index) {
        try_vertex(hunt, &edge, FEATURE_START);
    }
    if (edge.extent == EXTENT_SEGMENT && !edge_is_point(&edge) &&
        shape_neighbour(hunt->shape, index, FEATURE_END) > index) {
        try_vertex(hunt, &edge, FEATURE_END);
    }
}

static void look_no_further(const Hunt *hunt, BroadPhase *search, Surd time) {
    if (hunt->shape->wall != NULL) {
        const DoubleDouble duration =
            surd_estimate(hunt->s, surd_sub(hunt->s, time, hunt->trajectory->from));
        broad_phase_stop_at(search, dd_mul(duration, dd_sqrt(dd_from_exact(hunt->speed2))));
    }
}

bool time_of_impact(Scratch *s, const Shape *shape, const Trajectory *trajectory, const Surd *until,
                    Impact *impact) {
    if (vec_is_zero(trajectory->velocity)) {
        return false;
    }
    Hunt hunt = {s,
                 shape,
                 trajectory,
                 until,
                 vec_dot(s, trajectory->velocity, trajectory->velocity),
                 {.index = NO_EDGE}};
    const SurdVec start = trajectory_centre(s, trajectory, trajectory->from);
    BroadPhase search;
    broad_phase_along(s, &search, shape, &start, trajectory->velocity, trajectory->radius);
    if (until != NULL) {
        look_no_further(&hunt, &search, *until);
    }
    const ScratchMark mark = scratch_mark(s);
    for (uint32_t index; (index = broad_phase_next(&search)) != NO_EDGE;) {
        try_edge(&hunt, index);
        if (hunt.best.index == index) {
            look_no_further(&hunt, &search, hunt.best.time);
        }
        EXACT_KEEP(s, mark, SURD_PARTS(hunt.best.time));
    }
    *impact = hunt.best;
    return impact->index != NO_EDGE;
}

SurdVec impact_normal(Scratch *s, const Shape *shape, const Trajectory *trajectory,
                      const Impact *impact) {
    const Edge edge = shape_edge(s, shape, impact->index);
    if (impact->feature == FEATURE_FACE) {
        return surd_vec_of(touch_face_normal(s, shape, &edge, trajectory->velocity, false));
    }
    if (exact_is_zero(trajectory->radius)) {
        return surd_vec_of(vec_negate(trajectory->velocity));
    }
    const Vec offset = vec_sub(s, trajectory->origin, edge_vertex(s, &edge, impact->feature));
    return surd_vec_along(s, offset, trajectory->velocity, impact->time);
}
