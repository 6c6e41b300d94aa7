#include "core/collide/time_of_impact.h"

#include "core/collide/manifold.h"
#include "core/query/incident_edges.h"

typedef struct {
    Scratch *s;
    const Barrier *barrier;
    const Course *course;
    const Surd *until;
    Exact speed2;
    Impact best; // its index is NO_SEGMENT until there is one
} Hunt;

SurdVec course_centre(Scratch *s, const Course *course, Surd time) {
    return surd_vec_along(s, course->origin, course->velocity, time);
}

static Surd later(Scratch *s, Surd a, Surd b) {
    return surd_compare(s, a, b) >= 0 ? a : b;
}

static bool would_be_first(const Hunt *hunt, Surd time, uint32_t index) {
    if (hunt->course->resumed && surd_compare(hunt->s, time, hunt->course->from) == 0) {
        return false;
    }
    if (hunt->best.index == NO_SEGMENT) {
        return hunt->until == NULL || surd_compare(hunt->s, time, *hunt->until) <= 0;
    }
    const int order = surd_compare(hunt->s, time, hunt->best.time);
    return order < 0 || (order == 0 && index < hunt->best.index);
}

// Delays *time until the centre is abreast of the face. False if it is not so then or later.
static bool come_abreast(Scratch *s, const Segment *segment, Vec offset, Vec velocity, Surd *time) {
    if (segment->extent == EXTENT_LINE) {
        return true;
    }
    const Exact along = vec_dot(s, segment->ab, offset);
    const Exact rate = vec_dot(s, segment->ab, velocity);
    if (exact_is_zero(rate)) {
        return segment_spot(s, segment, surd_of(along)) == SPOT_FACE;
    }
    const Surd at_start = surd_fraction(exact_negate(along), rate);
    const Surd at_end = surd_fraction(exact_sub(s, segment->length2, along), rate);
    const bool has_end = segment->extent == EXTENT_SEGMENT;
    if (exact_sign(rate) > 0) {
        *time = later(s, *time, at_start);
        return !has_end || surd_compare(s, *time, at_end) <= 0;
    }
    *time = has_end ? later(s, *time, at_end) : *time;
    return surd_compare(s, *time, at_start) <= 0;
}

static void try_face(Hunt *hunt, const Segment *segment) {
    Scratch *s = hunt->s;
    const Course *course = hunt->course;
    const Exact drift = vec_cross(s, segment->ab, course->velocity);
    const int side = -exact_sign(drift);
    if (side == 0 || (course->one_sided && side != barrier_front(hunt->barrier, segment->index))) {
        return;
    }
    // The centre's height over the face, times the face's length, is height - closing * t.
    const Vec offset = vec_sub(s, course->origin, segment->a);
    const Exact height = exact_mul(s, vec_cross(s, segment->ab, offset), exact_int(side));
    const Exact closing = exact_abs(drift);
    const Surd through = surd_fraction(height, closing);
    // All that lies behind a lone one-sided line is in contact with it.
    const bool ends_through = !course->one_sided || hunt->barrier->wall != NULL;
    const int wait = surd_compare(s, through, course->from);
    if (ends_through && (wait < 0 || (wait == 0 && course->crossings_only))) {
        return;
    }
    const Surd touching = {height, exact_negate(course->radius), segment->length2, closing};
    Surd time = later(s, touching, course->from);
    if (come_abreast(s, segment, offset, course->velocity, &time) &&
        (!ends_through || surd_compare(s, time, through) <= 0) &&
        would_be_first(hunt, time, segment->index)) {
        hunt->best = (Impact){time, segment->index, SPOT_FACE};
    }
}

static bool meets_another_segment(const Hunt *hunt, const Segment *segment, Vec vertex) {
    Through through;
    through_begin(hunt->s, &through, hunt->barrier, surd_vec_of(vertex));
    while (through_next(hunt->s, &through)) {
        if (through.segment.index != segment->index) {
            return true;
        }
    }
    return false;
}

// A point meets most vertices by way of their faces. That leaves a lone point, and a free end
// that it reaches from straight ahead.
static bool point_hits_vertex(const Hunt *hunt, const Segment *segment, Spot spot, Surd time) {
    Scratch *s = hunt->s;
    const Vec velocity = hunt->course->velocity;
    const int delay = surd_compare(s, time, hunt->course->from);
    if (segment_is_point(segment)) {
        return delay >= 0;
    }
    return delay > 0 && exact_is_zero(vec_cross(s, segment->ab, velocity)) &&
           (exact_sign(vec_dot(s, segment->ab, velocity)) > 0) == (spot == SPOT_START) &&
           !meets_another_segment(hunt, segment, segment_vertex(s, segment, spot));
}

// The free end of a one-sided wall counts only once the centre is past it: while abreast, it is
// before the face or behind it. Delays *time until then. False if it is not so then or later.
static bool come_past(const Hunt *hunt, const Segment *segment, Spot spot, Vec offset, Surd *time) {
    Scratch *s = hunt->s;
    if (!hunt->course->one_sided || segment_is_point(segment) ||
        barrier_neighbour(hunt->barrier, segment->index, spot) != NO_SEGMENT) {
        return true;
    }
    const Vec beyond = spot == SPOT_END ? segment->ab : vec_negate(segment->ab);
    const Exact lead = vec_dot(s, beyond, offset);
    const Exact rate = vec_dot(s, beyond, hunt->course->velocity);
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

static void try_vertex(Hunt *hunt, const Segment *segment, Spot spot) {
    Scratch *s = hunt->s;
    const Course *course = hunt->course;
    const Vec offset = vec_sub(s, course->origin, segment_vertex(s, segment, spot));
    const Exact miss2 = exact_square(s, vec_cross(s, offset, course->velocity));
    const Exact room =
        exact_sub(s, exact_mul(s, hunt->speed2, exact_square(s, course->radius)), miss2);
    const bool is_point = exact_is_zero(course->radius);
    if (exact_sign(room) < (is_point ? 0 : 1)) {
        return;
    }
    const Surd closest =
        surd_fraction(exact_negate(vec_dot(s, offset, course->velocity)), hunt->speed2);
    if (is_point) {
        if (would_be_first(hunt, closest, segment->index) &&
            point_hits_vertex(hunt, segment, spot, closest)) {
            hunt->best = (Impact){closest, segment->index, spot};
        }
        return;
    }
    Surd time = later(s, (Surd){closest.a, exact_int(-1), room, closest.d}, course->from);
    if (come_past(hunt, segment, spot, offset, &time) && surd_compare(s, closest, time) > 0 &&
        would_be_first(hunt, time, segment->index)) {
        const SurdVec outward = surd_vec_along(s, offset, course->velocity, time);
        if (touch_vertex_is_place(s, hunt->barrier, segment, spot, &outward, course->one_sided)) {
            hunt->best = (Impact){time, segment->index, spot};
        }
    }
}

static void try_segment(Hunt *hunt, uint32_t index) {
    const Segment segment = barrier_segment(hunt->s, hunt->barrier, index);
    try_face(hunt, &segment);
    if (hunt->course->crossings_only) {
        return;
    }
    // A joint belongs to the earlier of its two segments.
    if (segment.extent != EXTENT_LINE &&
        barrier_neighbour(hunt->barrier, index, SPOT_START) > index) {
        try_vertex(hunt, &segment, SPOT_START);
    }
    if (segment.extent == EXTENT_SEGMENT && !segment_is_point(&segment) &&
        barrier_neighbour(hunt->barrier, index, SPOT_END) > index) {
        try_vertex(hunt, &segment, SPOT_END);
    }
}

static void look_no_further(const Hunt *hunt, Search *search, Surd time) {
    if (hunt->barrier->wall != NULL) {
        const Wide duration = surd_estimate(hunt->s, surd_sub(hunt->s, time, hunt->course->from));
        search_stop_at(search, wide_mul(duration, wide_sqrt(wide_from_exact(hunt->speed2))));
    }
}

bool impact_find(Scratch *s, const Barrier *barrier, const Course *course, const Surd *until,
                 Impact *impact) {
    if (vec_is_zero(course->velocity)) {
        return false;
    }
    Hunt hunt = {s,
                 barrier,
                 course,
                 until,
                 vec_dot(s, course->velocity, course->velocity),
                 {.index = NO_SEGMENT}};
    const SurdVec start = course_centre(s, course, course->from);
    Search search;
    search_along(s, &search, barrier, &start, course->velocity, course->radius);
    if (until != NULL) {
        look_no_further(&hunt, &search, *until);
    }
    const ScratchMark mark = scratch_mark(s);
    for (uint32_t index; (index = search_next(&search)) != NO_SEGMENT;) {
        try_segment(&hunt, index);
        if (hunt.best.index == index) {
            look_no_further(&hunt, &search, hunt.best.time);
        }
        EXACT_KEEP(s, mark, SURD_PARTS(hunt.best.time));
    }
    *impact = hunt.best;
    return impact->index != NO_SEGMENT;
}

SurdVec impact_normal(Scratch *s, const Barrier *barrier, const Course *course,
                      const Impact *impact) {
    const Segment segment = barrier_segment(s, barrier, impact->index);
    if (impact->spot == SPOT_FACE) {
        return surd_vec_of(touch_face_normal(s, barrier, &segment, course->velocity, false));
    }
    if (exact_is_zero(course->radius)) {
        return surd_vec_of(vec_negate(course->velocity));
    }
    const Vec offset = vec_sub(s, course->origin, segment_vertex(s, &segment, impact->spot));
    return surd_vec_along(s, offset, course->velocity, impact->time);
}
