#include "geometry/touch.h"

#include "geometry/search.h"

// A circle that is still moving into a place after this many bounces is jammed. Each bounce
// lengthens the exact velocity, so with the very longest numbers room runs short sooner.
enum { MOST_BOUNCES = 64, MOST_VELOCITY_LIMBS = SCRATCH_LIMBS / 64 };

typedef enum { OUTCOME_UNTURNED, OUTCOME_BOUNCED, OUTCOME_JAMMED } Outcome;

// Whether the segment passes through the vertex, with the centre squarely behind it there.
static bool shows_back(Scratch *s, const Barrier *barrier, const Segment *segment, Vec vertex,
                       const SurdVec *outward) {
    Foot foot;
    segment_foot(s, segment, vertex, &foot);
    return exact_is_zero(foot.height) &&
           surd_sign(s, surd_vec_dot_vec(s, outward, segment->ab)) == 0 &&
           surd_sign(s, surd_vec_dot_vec(s, outward, barrier_front_normal(barrier, segment))) < 0;
}

// Whether the segment passes through the vertex and leads from it toward the centre.
static bool leads_nearer(Scratch *s, const Segment *segment, Vec vertex, const SurdVec *outward) {
    const Vec offset = vec_sub(s, vertex, segment->a);
    if (!exact_is_zero(vec_cross(s, segment->ab, offset))) {
        return false;
    }
    const Exact along = vec_dot(s, segment->ab, offset);
    const int from_start = exact_sign(along);
    const int to_end =
        segment->extent == EXTENT_SEGMENT ? exact_compare(s, segment->length2, along) : 1;
    const int pull = surd_sign(s, surd_vec_dot_vec(s, outward, segment->ab));
    return from_start >= 0 && to_end >= 0 && pull != 0 && (pull > 0 ? to_end : from_start) > 0;
}

bool touch_vertex_is_place(Scratch *s, const Barrier *barrier, const Segment *segment, Spot spot,
                           const SurdVec *outward, bool one_sided) {
    const Vec vertex = segment_vertex(s, segment, spot);
    const int front = barrier_front(barrier, segment->index);
    if (leads_nearer(s, segment, vertex, outward) ||
        (one_sided && barrier_joint_side(s, barrier, segment, spot) == -front)) {
        return false;
    }
    // Other parts can meet here too, as the tiles of a floor do.
    const SurdVec position = surd_vec_of(vertex);
    Search search;
    search_around(s, &search, barrier, &position, exact_int(0));
    const ScratchMark mark = scratch_mark(s);
    for (uint32_t index; (index = search_next(&search)) != NO_SEGMENT;) {
        const Segment other = barrier_segment(s, barrier, index);
        if (leads_nearer(s, &other, vertex, outward) ||
            (one_sided && index != segment->index &&
             shows_back(s, barrier, &other, vertex, outward))) {
            return false;
        }
        scratch_rewind(s, mark);
    }
    return true;
}

Vec touch_face_normal(Scratch *s, const Barrier *barrier, const Segment *segment, Vec approach,
                      bool one_sided) {
    const Vec left = vec_left(segment->ab);
    const bool faces_right = one_sided ? barrier_front(barrier, segment->index) < 0
                                       : exact_sign(vec_dot(s, left, approach)) > 0;
    return faces_right ? vec_negate(left) : left;
}

static bool face_is_touched(Scratch *s, const Touch *touch, const Segment *segment,
                            const SurdVec *offset, SurdVec *normal) {
    const Vec left = vec_left(segment->ab);
    const Surd across = surd_vec_dot_vec(s, offset, left);
    const int side = surd_sign(s, across);
    *normal = surd_vec_of(
        side == 0 ? touch_face_normal(s, touch->barrier, segment, touch->approach, touch->one_sided)
                  : vec_scale(s, left, exact_int(side)));
    const Exact limit = exact_mul(s, exact_square(s, touch->reach), segment->length2);
    return !(touch->one_sided && side == -barrier_front(touch->barrier, segment->index)) &&
           surd_sign(s, surd_less(s, surd_mul(s, across, across), limit)) <= 0;
}

static bool passes_through(Scratch *s, const Segment *segment, Spot spot, const SurdVec *offset) {
    const Surd miss = spot == SPOT_FACE ? surd_vec_dot_vec(s, offset, vec_left(segment->ab))
                                        : surd_vec_dot(s, offset, offset);
    return surd_sign(s, miss) == 0;
}

static bool is_met(const Meeting *meeting, uint32_t index, SurdVec *normal) {
    for (int i = 0; i < meeting->count; i++) {
        if (meeting->index[i] == index) {
            *normal = surd_vec_of(meeting->normal[i]);
            return true;
        }
    }
    return false;
}

// Whether the circle touches a place on this segment, and that place's normal.
static bool find_place(Scratch *s, const Touch *touch, uint32_t index, SurdVec *normal) {
    const Segment segment = barrier_segment(s, touch->barrier, index);
    const SurdVec offset = surd_vec_offset(s, &touch->centre, vec_negate(segment.a));
    const Spot spot = segment_spot(s, &segment, surd_vec_dot_vec(s, &offset, segment.ab));
    if (touch->meeting != NULL && passes_through(s, &segment, spot, &offset)) {
        return is_met(touch->meeting, index, normal);
    }
    if (spot == SPOT_FACE) {
        return face_is_touched(s, touch, &segment, &offset, normal);
    }
    *normal = spot == SPOT_END ? surd_vec_offset(s, &offset, vec_negate(segment.ab)) : offset;
    const Surd distance2 = surd_vec_dot(s, normal, normal);
    if (surd_sign(s, distance2) == 0) {
        *normal = surd_vec_of(vec_negate(touch->approach));
    }
    normal->d = exact_int(1); // its length does not matter, and this keeps the digits down
    return surd_sign(s, surd_less(s, distance2, exact_square(s, touch->reach))) <= 0 &&
           touch_vertex_is_place(s, touch->barrier, &segment, spot, normal, touch->one_sided);
}

// The first segment from `first` on with a place that both velocities move into.
static uint32_t first_place_met(Scratch *s, const Touch *touch, const Surface *surface,
                                uint32_t first, const SurdVec *velocity, const SurdVec *also) {
    Search search;
    search_around(s, &search, touch->barrier, &touch->centre, touch->reach);
    const ScratchMark mark = scratch_mark(s);
    uint32_t best = NO_SEGMENT;
    for (uint32_t index; (index = search_next(&search)) != NO_SEGMENT;) {
        SurdVec normal;
        if (index >= first && index < best && find_place(s, touch, index, &normal) &&
            moves_into(s, velocity, &normal, surface) && moves_into(s, also, &normal, surface)) {
            best = index;
        }
        scratch_rewind(s, mark);
    }
    return best;
}

// A single pass visits each place once, and only those that the velocity was moving into to begin
// with.
static Outcome bounce_in_turn(Scratch *s, const Touch *touch, const Surface *surface,
                              bool single_pass, SurdVec *velocity) {
    const SurdVec arrival = *velocity;
    const ScratchMark mark = scratch_mark(s);
    uint32_t first = 0;
    for (int count = 0;; count++) {
        const size_t limbs = scratch_mark(s).used - mark.used;
        const uint32_t index =
            first_place_met(s, touch, surface, first, velocity, single_pass ? &arrival : velocity);
        SurdVec normal;
        if (index == NO_SEGMENT || !find_place(s, touch, index, &normal)) {
            return count > 0 ? OUTCOME_BOUNCED : OUTCOME_UNTURNED;
        }
        if (count == MOST_BOUNCES || limbs > MOST_VELOCITY_LIMBS || s->exhausted) {
            return OUTCOME_JAMMED;
        }
        *velocity = reflect(s, velocity, &normal, surface);
        EXACT_KEEP(s, mark, SURD_VEC_PARTS(*velocity));
        first = single_pass ? index + 1 : 0;
    }
}

bool touch_bounce(Scratch *s, const Touch *touch, const Surface *surface, SurdVec *velocity) {
    const SurdVec arrival = *velocity;
    const ScratchMark mark = scratch_mark(s);
    const Outcome outcome = bounce_in_turn(s, touch, surface, false, velocity);
    if (outcome == OUTCOME_JAMMED) {
        scratch_rewind(s, mark);
        *velocity = arrival;
        bounce_in_turn(s, touch, surface, true, velocity);
    }
    return outcome != OUTCOME_UNTURNED;
}
