#include "core/collide/first_touch.h"

#include "core/index/broad_phase.h"

typedef struct {
    Scratch *s;
    const Shape *shape;
    const Trajectory *trajectory;
    const Approach *approach; // the trajectory's
    Exact speed2;
    BroadPhase *search;
    bool has_limit, found;
    Place place;
    Surd limit; // the time that has been found, or else the last that counts
} Finder;

static Surd later(Scratch *s, Surd a, Surd b) {
    return surd_compare(s, a, b) >= 0 ? a : b;
}

static bool is_dealt_with(const Finder *finder, Surd time) {
    return finder->approach->history == HISTORY_TRACKED &&
           surd_compare(finder->s, time, finder->trajectory->from) <= 0;
}

static void limit_to(Finder *finder, Surd time) {
    finder->has_limit = true;
    finder->limit = time;
    const Surd from = finder->trajectory->from;
    // Two roots cannot be subtracted, and a search that goes too far is only slower.
    if (finder->shape->kind == SHAPE_WALL && (surd_is_fraction(time) || surd_is_fraction(from))) {
        const DoubleDouble duration = surd_estimate(finder->s, surd_sub(finder->s, time, from));
        broad_phase_stop_at(finder->search,
                            dd_mul(duration, dd_sqrt(dd_from_exact(finder->speed2))));
    }
}

// Of equal times a plain fraction is kept, so a root means that the circle is only just touching.
static void offer(Finder *finder, Surd time, Place place) {
    const int order = finder->has_limit ? surd_compare(finder->s, time, finder->limit) : -1;
    if ((order < 0 || (order == 0 && (!finder->found || surd_is_fraction(time)))) &&
        !is_dealt_with(finder, time)) {
        finder->found = true;
        finder->place = place;
        limit_to(finder, time);
    }
}

// Delays *time until the centre is abreast of the face. False if it is not so then or later.
static bool come_abreast(Scratch *s, const Edge *edge, Vec offset, Vec velocity, Surd *time) {
    if (edge->extent == EXTENT_LINE) {
        return true;
    }
    const Exact along = vec_dot(s, edge->ab, offset);
    const Exact rate = vec_dot(s, edge->ab, velocity);
    if (exact_is_zero(rate)) {
        return exact_sign(along) >= 0 &&
               (edge->extent == EXTENT_RAY || exact_compare(s, along, edge->length2) <= 0);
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

// A face that is touched at a buried place comes out where the point of touch crosses another edge.
// That point is followed as a trajectory of its own, whose time is the share of the face.
static bool come_out(const Finder *finder, const Edge *edge, Vec offset, Surd *time) {
    Scratch *s = finder->s;
    const Exact rate = vec_dot(s, edge->ab, finder->approach->velocity);
    if (exact_is_zero(rate) || exact_is_zero(finder->approach->radius) ||
        !finder->shape->wall->is_solid) {
        return false;
    }
    const Exact along = vec_dot(s, edge->ab, offset);
    const Exact length2 = exact_times_sign(edge->length2, exact_sign(rate));
    const Surd travel = surd_add_exact(s, surd_scale(s, *time, rate), along);
    const Trajectory point = {
        edge->a,
        surd_div(s, travel, surd_of(length2)),
        {.velocity = vec_times_sign(edge->ab, exact_sign(rate)), .history = HISTORY_TRACKED}};
    const Surd end = surd_of(exact_int(exact_sign(rate) > 0));
    Impact crossing;
    if (!first_touch(s, finder->shape, &point, &end, &crossing)) {
        return false;
    }
    *time =
        surd_div(s, surd_sub_exact(s, surd_scale(s, crossing.time, length2), along), surd_of(rate));
    return true;
}

static void try_face(Finder *finder, const Edge *edge) {
    Scratch *s = finder->s;
    const Approach *approach = finder->approach;
    const Exact drift = vec_cross(s, edge->ab, approach->velocity);
    const int side = -exact_sign(drift);
    const Vec offset = vec_sub(s, finder->trajectory->origin, edge->a);
    if (side == 0 && exact_is_zero(approach->radius) && vec_turn(s, edge->ab, offset) == 0) {
        // A point that starts by sliding touches nothing yet, but has to be given a side.
        offer(finder, finder->trajectory->from, place_at(edge->index, FEATURE_START, 1));
    }
    if (side == 0 || (approach->one_sided && side != shape_front(finder->shape, edge->index))) {
        return;
    }
    // The centre's height over the face, times the face's length, is height - closing * t.
    const Exact height = exact_times_sign(vec_cross(s, edge->ab, offset), side);
    const Exact closing = exact_abs(drift);
    const Surd through = surd_fraction(height, closing);
    if (surd_compare(s, through, finder->trajectory->from) < 0) {
        return;
    }
    const Surd touching = {height, exact_negate(approach->radius), edge->length2, closing};
    Surd time = later(s, touching, finder->trajectory->from);
    if (come_abreast(s, edge, offset, approach->velocity, &time) &&
        (!is_dealt_with(finder, time) || come_out(finder, edge, offset, &time)) &&
        surd_compare(s, time, through) <= 0) {
        offer(finder, time, place_at(edge->index, FEATURE_FACE, side));
    }
}

// The free end of a one-sided wall counts only once the centre is past it: while abreast, it is
// before the face or behind it. Delays *time until then. False if it is not so then or later.
static bool come_past(const Finder *finder, const Edge *edge, Feature end, Vec offset, Surd *time) {
    Scratch *s = finder->s;
    if (!finder->approach->one_sided || edge_is_point(edge) ||
        !shape_has_free_end(finder->shape, edge, end)) {
        return true;
    }
    const Vec beyond = end == FEATURE_END ? edge->ab : vec_negate(edge->ab);
    const Exact lead = vec_dot(s, beyond, offset);
    const Exact rate = vec_dot(s, beyond, finder->approach->velocity);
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

static void try_vertex(Finder *finder, const Edge *edge, Feature end) {
    Scratch *s = finder->s;
    const Approach *approach = finder->approach;
    const Vec offset = vec_sub(s, finder->trajectory->origin, edge_vertex(s, edge, end));
    const Exact miss2 = exact_square(s, vec_cross(s, offset, approach->velocity));
    const Exact room =
        exact_sub(s, exact_mul(s, finder->speed2, exact_square(s, approach->radius)), miss2);
    // A circle that grazes it is not moving in, but a centre that passes right through it may be.
    const int least = !exact_is_zero(miss2);
    if (exact_sign(room) < least) {
        return;
    }
    const Surd closest =
        surd_fraction(exact_negate(vec_dot(s, offset, approach->velocity)), finder->speed2);
    Surd time =
        later(s, (Surd){closest.a, exact_int(-1), room, closest.d}, finder->trajectory->from);
    if ((exact_is_zero(approach->radius) || come_past(finder, edge, end, offset, &time)) &&
        surd_compare(s, closest, time) >= least) {
        offer(finder, time, place_at(edge->index, end, 1));
    }
}

static void try_edge(Finder *finder, uint32_t index) {
    const Wall *wall = finder->shape->wall;
    const Edge edge = shape_edge(finder->s, finder->shape, index);
    try_face(finder, &edge);
    if (edge_has_vertex(&edge, FEATURE_START)) {
        try_vertex(finder, &edge, FEATURE_START);
    }
    // Its end is left to the edge that starts there.
    const uint32_t next = wall_neighbour(wall, index, FEATURE_END);
    if (edge_has_vertex(&edge, FEATURE_END) && (next == NO_EDGE || wall->vertices[next].is_seam)) {
        try_vertex(finder, &edge, FEATURE_END);
    }
}

bool first_touch(Scratch *s, const Shape *shape, const Trajectory *trajectory, const Surd *until,
                 Impact *touch) {
    const Approach *approach = &trajectory->approach;
    assert(!vec_is_zero(approach->velocity));
    BroadPhase search;
    Finder finder = {s,
                     shape,
                     trajectory,
                     approach,
                     vec_dot(s, approach->velocity, approach->velocity),
                     &search,
                     .limit = trajectory->from};
    const SurdVec start = trajectory_centre(s, trajectory, trajectory->from);
    broad_phase_along(s, &search, shape, &start, approach->velocity, approach->radius);
    if (until != NULL) {
        limit_to(&finder, *until);
    }
    const ScratchMark mark = scratch_mark(s);
    for (uint32_t index; (index = broad_phase_next(&search)) != NO_EDGE;) {
        try_edge(&finder, index);
        EXACT_KEEP(s, mark, SURD_PARTS(finder.limit));
    }
    *touch = (Impact){finder.limit, finder.place, false};
    return finder.found;
}
