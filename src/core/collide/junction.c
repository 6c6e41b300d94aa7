#include "core/collide/junction.h"

#include "core/query/incident_edges.h"
#include "core/query/inside.h"

// The wall as it leads away from a point.
typedef struct {
    Vec direction;
    uint32_t index; // NO_EDGE if there is no such arm
    bool faces;     // it is one-sided, and the ball is moving into its front
} Arm;

typedef struct {
    Arm left, right; // the two that the ball arrives between
    bool ahead, behind;
    bool fans_out;  // two arms on one side differ in direction
    uint32_t track; // the first edge that leads straight back
    uint32_t lone;  // the first lone point here
} Arms;

// Of arms that coincide, the first in file order counts, but a front comes before a back.
static bool wins_tie(const Arm *arm, const Arm *rival) {
    return arm->faces != rival->faces ? arm->faces : arm->index < rival->index;
}

static void add_arm(Scratch *s, Arms *arms, Vec velocity, Arm arm) {
    const int side = exact_sign(vec_cross(s, velocity, arm.direction));
    if (side == 0) {
        const bool ahead = exact_sign(vec_dot(s, velocity, arm.direction)) > 0;
        arms->ahead |= ahead;
        arms->behind |= !ahead;
        arms->track = !ahead && arm.index < arms->track ? arm.index : arms->track;
        return;
    }
    Arm *best = side > 0 ? &arms->left : &arms->right;
    const int further_back = side * exact_sign(vec_cross(s, best->direction, arm.direction));
    arms->fans_out |= further_back != 0;
    if (best->index == NO_EDGE || further_back > 0 || (further_back == 0 && wins_tie(&arm, best))) {
        *best = arm;
    }
}

// An arm faces the ball if `push` leads into its front, so none does if that is zero.
static Arms arms_at(Scratch *s, const Shape *shape, const SurdVec *point, Vec velocity, Vec push) {
    Arms arms = {.left.index = NO_EDGE, .right.index = NO_EDGE, .track = NO_EDGE, .lone = NO_EDGE};
    IncidentEdges through;
    incident_edges_begin(s, &through, shape, *point);
    const ScratchMark mark = scratch_mark(s);
    while (incident_edges_next(s, &through)) {
        const Edge *edge = &through.edge;
        const bool faces = exact_sign(vec_dot(s, shape_front_normal(shape, edge), push)) < 0;
        if (through.runs_back) {
            add_arm(s, &arms, velocity, (Arm){vec_negate(edge->ab), edge->index, faces});
        }
        if (through.runs_on) {
            add_arm(s, &arms, velocity, (Arm){edge->ab, edge->index, faces});
        }
        if (edge_is_point(edge) && edge->index < arms.lone) {
            arms.lone = edge->index;
        }
        EXACT_KEEP(s, mark, VEC_PARTS(arms.left.direction), VEC_PARTS(arms.right.direction));
        through.mark = scratch_mark(s);
    }
    return arms;
}

bool junction_blocks(Scratch *s, const Shape *shape, const SurdVec *point, Vec velocity,
                     SlidingSide *side, Obstacle *obstacle) {
    const Arms arms = arms_at(s, shape, point, velocity, (Vec){0});
    const bool has_left = arms.left.index != NO_EDGE;
    const bool has_right = arms.right.index != NO_EDGE;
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

// The first edge that the point is on: of the given part, or of any closed one if NULL.
static uint32_t edge_under(Scratch *s, const Shape *shape, Vec point, const Part *wanted) {
    IncidentEdges through;
    incident_edges_begin(s, &through, shape, surd_vec_of(point));
    uint32_t first = NO_EDGE;
    while (incident_edges_next(s, &through)) {
        const uint32_t index = through.edge.index;
        const Part *part = wall_part_of(shape->wall, index);
        if (index < first && (wanted != NULL ? part == wanted : part_is_closed(part))) {
            first = index;
        }
    }
    return first;
}

static bool is_enclosed_oddly(Scratch *s, const Shape *shape, Vec point) {
    const Wall *wall = shape->wall;
    bool odd = false;
    for (const Part *part = wall->parts; part < wall->parts + wall->part_count; part++) {
        odd ^= part_is_closed(part) && inside_part(s, wall, part, point) &&
               edge_under(s, shape, point, part) == NO_EDGE;
    }
    return odd;
}

static Vec middle_of(Scratch *s, const Edge *edge) {
    return vec_add(s, edge->a, vec_scale(s, edge->ab, exact_decimal(5, -1)));
}

// Whether another polygon lies against the outside of this edge.
static bool is_seam(Scratch *s, const Shape *shape, uint32_t index) {
    const Edge edge = shape_edge(s, shape, index);
    const SurdVec middle = surd_vec_of(middle_of(s, &edge));
    const Vec outward = shape_front_normal(shape, &edge);
    const Arm across = arms_at(s, shape, &middle, outward, outward).left;
    return across.faces && shape_is_ring(shape, across.index);
}

static bool is_tile(Scratch *s, const Shape *shape, const Part *part) {
    const ScratchMark mark = scratch_mark(s);
    bool found = false;
    for (uint32_t i = 0; part_is_ring(part) && !found && i + 1 < part->count; i++) {
        found = is_seam(s, shape, part->first + i);
        scratch_rewind(s, mark);
    }
    return found;
}

// A ball that has slid along this edge from the start counts as in front of it. But a closed
// part without a back is a room or an obstacle, as for a berth, unless it is a tile.
static SlidingSide presumed_side(Scratch *s, const Shape *shape, const Arrival *arrival,
                                 uint32_t index) {
    const Edge track = shape_edge(s, shape, index);
    const Part *part = wall_part_of(shape->wall, index);
    int side = shape_front(shape, index);
    if (!arrival->one_sided && part_is_closed(part) && !is_tile(s, shape, part)) {
        const bool inside = !is_enclosed_oddly(s, shape, middle_of(s, &track));
        side = inside == part->anticlockwise ? 1 : -1;
    }
    return side * exact_sign(vec_dot(s, track.ab, arrival->velocity));
}

static void meet(Meeting *meeting, uint32_t index, Vec normal) {
    int at = meeting->count++;
    if (at == 1 && index < meeting->index[0]) {
        meeting->index[1] = meeting->index[0];
        meeting->normal[1] = meeting->normal[0];
        at = 0;
    }
    meeting->index[at] = index;
    meeting->normal[at] = normal;
}

static void meet_arm(Scratch *s, Meeting *meeting, const Arrival *arrival, const Arm *arm) {
    if (arm->index != NO_EDGE && (!arrival->one_sided || arm->faces)) {
        const Vec left = vec_left(arm->direction);
        const bool opposes = exact_sign(vec_dot(s, left, arrival->velocity)) < 0;
        meet(meeting, arm->index, opposes ? left : vec_negate(left));
    }
}

// Only an arm on the ball's own side stops it, and makes a corner with the wall it slides along.
static Meeting meet_sliding(Scratch *s, const Arms *arms, const Arrival *arrival,
                            SlidingSide side) {
    Meeting meeting = {0};
    meet_arm(s, &meeting, arrival, side > 0 ? &arms->left : &arms->right);
    if (meeting.count > 0) {
        meet(&meeting, arms->track, vec_scale(s, vec_left(arrival->velocity), exact_int(side)));
    }
    return meeting;
}

// A ball that starts on a one-sided wall is stopped if it would leave behind the wall. The arms
// that it leaves between are those it would arrive between in reverse.
static Meeting meet_leaving(Scratch *s, const Shape *shape, const Arrival *arrival) {
    const Vec velocity = arrival->velocity;
    const Arms arms = arms_at(s, shape, &arrival->point, vec_negate(velocity), velocity);
    Meeting meeting = {0};
    if (arms.behind) {
        return meeting;
    }
    // A seam lies within the solid, so it yields to an arm that is a true face.
    const bool left_open = arms.left.faces && !is_seam(s, shape, arms.left.index);
    const bool right_open = arms.right.faces && !is_seam(s, shape, arms.right.index);
    if (left_open || !right_open) {
        meet_arm(s, &meeting, arrival, &arms.left);
    }
    if (right_open || !left_open) {
        meet_arm(s, &meeting, arrival, &arms.right);
    }
    return meeting;
}

// A ball that is not sliding grazes a joint whose arms are all on one side of its trajectory.
static Meeting meet_in_flight(Scratch *s, const Shape *shape, const Arms *arms,
                              const Arrival *arrival) {
    const bool crosses = arms->left.index != NO_EDGE && arms->right.index != NO_EDGE;
    const bool free_end = !crosses && !arms->fans_out && !arms->ahead;
    if (arrival->one_sided && arrival->starts_here && !free_end) {
        const Meeting leaving = meet_leaving(s, shape, arrival);
        const bool from_front = arms->left.faces && arms->right.faces;
        if (!from_front || (leaving.count == 0 && !arms->ahead)) {
            return leaving;
        }
    }
    Meeting meeting = {0};
    if (crosses || free_end) {
        meet_arm(s, &meeting, arrival, &arms->left);
        meet_arm(s, &meeting, arrival, &arms->right);
    }
    return meeting;
}

Meeting junction_meet(Scratch *s, const Shape *shape, const Arrival *arrival, SlidingSide *side) {
    const Vec push = arrival->one_sided ? arrival->velocity : (Vec){0};
    const Arms arms = arms_at(s, shape, &arrival->point, arrival->velocity, push);
    Meeting meeting;
    if (arms.behind) {
        const bool branches = arms.left.index != NO_EDGE || arms.right.index != NO_EDGE;
        if (branches && (*side == 0 || arrival->one_sided)) {
            *side = presumed_side(s, shape, arrival, arms.track);
        }
        meeting = meet_sliding(s, &arms, arrival, *side);
    } else {
        const SlidingSide open_side = arms.left.index != NO_EDGE ? -1 : 1;
        *side = arrival->starts_here ? 0 : open_side;
        meeting = meet_in_flight(s, shape, &arms, arrival);
    }
    if (meeting.count == 0 && arms.lone != NO_EDGE) {
        meet(&meeting, arms.lone, vec_negate(arrival->velocity));
    }
    return meeting;
}

bool berth_find(Scratch *s, const Shape *shape, Vec point, const Part *preferred, Berth *berth) {
    const Wall *wall = shape->wall;
    uint32_t index = edge_under(s, shape, point, preferred);
    index = index != NO_EDGE ? index : edge_under(s, shape, point, NULL);
    if (index == NO_EDGE) {
        return false;
    }
    const Part *part = wall_part_of(wall, index);
    const bool inside = part == preferred || !is_enclosed_oddly(s, shape, point);
    const bool at_start = vec_equal(s, point, wall->vertices[index].at);
    const bool at_end = vec_equal(s, point, wall->vertices[index + 1].at);
    *berth = (Berth){
        .before = at_start ? wall_neighbour(wall, index, FEATURE_START) : index,
        .after = at_end ? wall_neighbour(wall, index, FEATURE_END) : index,
        .free_side = inside == part->anticlockwise ? 1 : -1,
    };
    return true;
}

bool berth_blocks(Scratch *s, const Wall *wall, const Berth *berth, Vec velocity, SlidingSide *side,
                  Obstacle *obstacle) {
    const Vec before = wall_edge(s, wall, berth->before).ab;
    const Vec after = wall_edge(s, wall, berth->after).ab;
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
