#include "geometry/junction.h"

#include "geometry/inside.h"
#include "geometry/search.h"

// The wall as it leads away from a point.
typedef struct {
    Vec direction;
    uint32_t index; // NO_SEGMENT if there is no such arm
} Arm;

typedef struct {
    Arm left, right; // the two that the ball arrives between
    bool ahead, behind;
} Arms;

static void add_arm(Scratch *s, Arms *arms, Vec velocity, Arm arm) {
    const int side = exact_sign(vec_cross(s, velocity, arm.direction));
    if (side == 0) {
        const bool ahead = exact_sign(vec_dot(s, velocity, arm.direction)) > 0;
        arms->ahead |= ahead;
        arms->behind |= !ahead;
        return;
    }
    Arm *best = side > 0 ? &arms->left : &arms->right;
    const int further_back = side * exact_sign(vec_cross(s, best->direction, arm.direction));
    if (further_back > 0 || (further_back == 0 && arm.index < best->index)) {
        *best = arm;
    }
}

static Arms arms_at(Scratch *s, const Barrier *barrier, const SurdVec *point, Vec velocity) {
    Arms arms = {.left.index = NO_SEGMENT, .right.index = NO_SEGMENT};
    Search search;
    search_around(s, &search, barrier, point, exact_int(0));
    const ScratchMark mark = scratch_mark(s);
    for (uint32_t index; (index = search_next(&search)) != NO_SEGMENT;) {
        const Segment segment = barrier_segment(s, barrier, index);
        const SurdVec offset = surd_vec_offset(s, point, vec_negate(segment.a));
        const Surd along = surd_vec_dot_vec(s, &offset, segment.ab);
        if (surd_sign(s, surd_vec_dot_vec(s, &offset, vec_left(segment.ab))) == 0 &&
            segment_spot(s, &segment, along) == SPOT_FACE) {
            if (surd_sign(s, along) > 0) {
                add_arm(s, &arms, velocity, (Arm){vec_negate(segment.ab), index});
            }
            if (surd_sign(s, surd_less(s, along, segment.length2)) < 0) {
                add_arm(s, &arms, velocity, (Arm){segment.ab, index});
            }
        }
        EXACT_KEEP(s, mark, VEC_PARTS(arms.left.direction), VEC_PARTS(arms.right.direction));
    }
    return arms;
}

bool junction_blocks(Scratch *s, const Barrier *barrier, const SurdVec *point, Vec velocity,
                     SlidingSide *side, Obstacle *obstacle) {
    const Arms arms = arms_at(s, barrier, point, velocity);
    const bool has_left = arms.left.index != NO_SEGMENT;
    const bool has_right = arms.right.index != NO_SEGMENT;
    *side = arms.behind ? *side : 0;
    if (*side != 0 && (*side > 0 ? has_left : has_right)) {
        *obstacle = (Obstacle){vec_negate(velocity), (*side > 0 ? arms.left : arms.right).index, 1};
        return true;
    }
    if (*side == 0 && has_left && has_right) {
        const bool straight =
            exact_is_zero(vec_cross(s, arms.left.direction, arms.right.direction));
        *obstacle = (Obstacle){
            .normal = straight ? vec_left(arms.left.direction) : vec_negate(velocity),
            .index = arms.left.index < arms.right.index ? arms.left.index : arms.right.index,
            .walls = straight ? 1 : 2,
        };
        return true;
    }
    if (*side == 0) {
        *side = has_left ? -1 : 1;
    }
    *side = arms.ahead ? *side : 0;
    return false;
}

// The first segment that the point is on: of the given part, or of any closed one if NULL.
static uint32_t segment_under(Scratch *s, const Barrier *barrier, Vec point, const Part *wanted) {
    const SurdVec position = surd_vec_of(point);
    Search search;
    search_around(s, &search, barrier, &position, exact_int(0));
    const ScratchMark mark = scratch_mark(s);
    uint32_t first = NO_SEGMENT;
    for (uint32_t index; (index = search_next(&search)) != NO_SEGMENT;) {
        const Part *part = wall_part_of(barrier->wall, index);
        const Segment segment = barrier_segment(s, barrier, index);
        Foot foot;
        segment_foot(s, &segment, point, &foot);
        if (index < first && (wanted != NULL ? part == wanted : part_is_closed(part)) &&
            exact_is_zero(foot.height)) {
            first = index;
        }
        scratch_rewind(s, mark);
    }
    return first;
}

static bool is_enclosed_oddly(Scratch *s, const Barrier *barrier, Vec point) {
    const Wall *wall = barrier->wall;
    bool odd = false;
    for (const Part *part = wall->parts; part < wall->parts + wall->part_count; part++) {
        odd ^= part_is_closed(part) && inside_part(s, wall, part, point) &&
               segment_under(s, barrier, point, part) == NO_SEGMENT;
    }
    return odd;
}

bool berth_find(Scratch *s, const Barrier *barrier, Vec point, const Part *preferred,
                Berth *berth) {
    const Wall *wall = barrier->wall;
    uint32_t index = segment_under(s, barrier, point, preferred);
    index = index != NO_SEGMENT ? index : segment_under(s, barrier, point, NULL);
    if (index == NO_SEGMENT) {
        return false;
    }
    const Part *part = wall_part_of(wall, index);
    const bool inside = part == preferred || !is_enclosed_oddly(s, barrier, point);
    const bool at_start = vec_equal(s, point, wall->vertices[index].at);
    const bool at_end = vec_equal(s, point, wall->vertices[index + 1].at);
    *berth = (Berth){
        .before = at_start ? wall_neighbour(wall, index, SPOT_START) : index,
        .after = at_end ? wall_neighbour(wall, index, SPOT_END) : index,
        .free_side = inside == part->anticlockwise ? 1 : -1,
    };
    return true;
}

bool berth_blocks(Scratch *s, const Wall *wall, const Berth *berth, Vec velocity, SlidingSide *side,
                  Obstacle *obstacle) {
    const Vec before = wall_segment(s, wall, berth->before).ab;
    const Vec after = wall_segment(s, wall, berth->after).ab;
    const int off_before = berth->free_side * exact_sign(vec_cross(s, before, velocity));
    const int off_after = berth->free_side * exact_sign(vec_cross(s, after, velocity));
    const bool juts_out = berth->free_side * exact_sign(vec_cross(s, before, after)) < 0;
    *side = 0;
    if (juts_out && off_before < 0 && off_after < 0) {
        *obstacle = (Obstacle){vec_negate(velocity), berth->before, 2};
        return true;
    }
    if (!juts_out && (off_before < 0 || off_after < 0)) {
        const Vec along = off_before < 0 ? before : after;
        *obstacle = (Obstacle){vec_scale(s, vec_left(along), exact_int(berth->free_side)),
                               off_before < 0 ? berth->before : berth->after, 1};
        return true;
    }
    if (off_after == 0 && exact_sign(vec_dot(s, after, velocity)) > 0) {
        *side = berth->free_side;
    } else if (off_before == 0 && exact_sign(vec_dot(s, before, velocity)) < 0) {
        *side = -berth->free_side;
    }
    return false;
}
