// Each touched edge's side is found by looking back along the path for the last time that the point
// was plainly off that edge. If there was none, as in a slide or a tiny hop, the side is the one
// from the instant before. Rounding can therefore move a point slightly into a wall, but never
// change which side of it the point is on.
#include "core/motion/float_junction.h"

// How near a face has to be, in slops, to be touched. A vertex is touched from further away, at
// TOUCH_SLOPS, so that two faces that meet in a sharp tip are not taken for two that cross.
enum { FACE_SLOPS = 2 * GRAZE_SLOPS };

// Angles, in radians. Curves that meet at under CUSP_ANGLE may be tangent, and a point that is as
// near to the axis of a cusp runs along it. A direction is in a sector unless it is further outside
// than SECTOR_MARGIN, which is far more than rounding.
#define CUSP_ANGLE 1e-3
#define SECTOR_MARGIN 1e-3

// A path that has been this many slops from the junction arrives along its own velocity.
static const double far_slops = 0x1p26;

static bool is_at(const Body *body, Vec2d vertex) {
    const Vec2d offset = vec2d_sub(body->position, vertex);
    return vec2d_dot(offset, offset) <= body_touch_gap(body) * body_touch_gap(body);
}

// Twice the touch gap takes in every face that moving onto a vertex could cross.
ALWAYS_INLINE void near_edges_around(NearEdges *edges, const Body *body) {
    const Bounds point = {body->position, body->position};
    near_edges_begin(edges, body->wall, bounds_inflate(point, 2 * body_touch_gap(body)));
}

// Sets *face to the left of an edge, and returns whether the point is within reach of it.
ALWAYS_INLINE bool is_near_face(const Body *body, uint32_t edge, Obstacle *face) {
    if (body->wall->edges[edge].face == FACE_NONE) {
        return false;
    }
    const double reach = 2 * body_touch_gap(body);
    obstacle_set_face(face, body, edge, 1);
    return fabs(face->gap) <= reach && obstacle_end_margin(body, face, body->position) >= -reach;
}

// Sides

static void sides_set(Sides *sides, uint32_t edge, int side) {
    assert(side == 1 || side == -1);
    size_t i = 0;
    while (i < sides->count && sides->list[i].edge != edge) {
        i++;
    }
    if (i < SIDES_MAX_EDGES) {
        sides->list[i] = (EdgeSide){edge, side};
        sides->count += i == sides->count;
    }
}

void sides_start(Scratch *s, Sides *sides, const Body *body, const SurdVec *centre,
                 const Perturbation *perturbation) {
    assert(body_is_point(body));
    *sides = (Sides){.sector_direction = surd_vec_direction(s, &perturbation->heading.direction)};
    const ScratchMark mark = scratch_mark(s);
    NearEdges near;
    near_edges_around(&near, body);
    for (uint32_t index; (index = near_edges_next(&near)) != NO_EDGE; scratch_rewind(s, mark)) {
        const Edge edge = wall_edge(s, body->wall->exact, index);
        for (int end = 0; end < 2; end++) {
            const ExactVec vertex = edge_vertex(s, &edge, end == 0 ? FEATURE_START : FEATURE_END);
            const SurdVec offset = surd_vec_offset(s, centre, exact_vec_negate(vertex));
            if (body->wall->edges[index].owns_vertex[end] &&
                is_at(body, body->wall->edges[index].ends[end]) && !surd_vec_is_zero(s, &offset)) {
                sides->sector_direction = surd_vec_direction(s, &offset);
            }
        }
        Obstacle face;
        if (is_near_face(body, index, &face)) {
            sides_set(sides, index, perturbation_side(s, perturbation, centre, &edge));
        }
    }
}

static bool is_face_of(const Obstacle *obstacle, uint32_t edge) {
    return obstacle != NULL && obstacle->contact.edge == edge && obstacle_is_face(obstacle);
}

// Looks back along the path for the point's side of an edge. It was plainly off the edge's curve
// when it was further than `tolerance`.
NOT_INLINE static int side_along_path(const Body *body, const Sides *sides, const Arrival *arrival,
                                      uint32_t edge, double tolerance) {
    if (arrival->path == NULL) {
        return sides_find(sides, edge);
    }
    Body at_start = *body;
    at_start.position = arrival->start;
    Obstacle left;
    obstacle_set_face(&left, &at_start, edge, 1);
    int side = path_last_side(arrival->path, &left, arrival->t, tolerance);
    if (side == 0) {
        side = sides_find(sides, edge);
    }
    if (side == 0 && fabs(left.gap) > GRAZE_SLOPS * body_slop(body)) {
        side = left.gap > 0 ? 1 : -1;
    }
    return side;
}

// The side of an edge that the point has come from, or 0 if it has run along the edge's curve all
// the way with no side recorded.
ALWAYS_INLINE int side_on_arrival(const Body *body, const Sides *sides, const Arrival *arrival,
                                  uint32_t edge, double tolerance) {
    if (is_face_of(arrival->support, edge)) {
        return arrival->support->contact.side;
    }
    if (is_face_of(arrival->struck, edge)) {
        return arrival->struck->contact.side;
    }
    return side_along_path(body, sides, arrival, edge, tolerance);
}

// Whether the velocity on a parabola has fallen to no more than its rounding.
static bool is_at_apex(const Arrival *arrival) {
    const Path *path = arrival->path;
    return path != NULL && vec2d_max_norm(path_velocity(path, arrival->t)) <=
                               NOISE_FRACTION * vec2d_max_norm(path->velocity);
}

static Vec2d offset_to_farthest(const Body *body, const Arrival *arrival) {
    if (arrival->path == NULL) {
        return (Vec2d){0, 0};
    }
    const Vec2d to_start = vec2d_sub(arrival->start, body->position);
    const Vec2d to_middle = vec2d_add(to_start, path_offset(arrival->path, arrival->t / 2));
    return vec2d_max_norm(to_start) > vec2d_max_norm(to_middle) ? to_start : to_middle;
}

// A direction from the junction, at the body's position, into the sector that the point came from.
static Vec2d direction_back(const Body *body, const Sides *sides, const Arrival *arrival,
                            Vec2d farthest) {
    if (arrival->path == NULL || vec2d_length(farthest) <= body_touch_gap(body)) {
        return sides->sector_direction;
    }
    if (vec2d_max_norm(farthest) <= far_slops * body_slop(body)) {
        return farthest;
    }
    // At a halt or an apex, the point has come from where its acceleration leads.
    const Path *path = arrival->path;
    return is_at_apex(arrival) ? path->acceleration
                               : vec2d_scale(path_velocity(path, arrival->t), -1);
}

// Gathering half-edges

// The angle anticlockwise from `back` to a direction, taken within half a turn of `middle`.
static double angle_from_back(const FloatJunction *junction, Vec2d direction, double middle) {
    const double angle =
        atan2(vec2d_cross(junction->back, direction), vec2d_dot(junction->back, direction));
    return angle + 2 * PI * round((middle - angle) / (2 * PI));
}

// A half-edge that has the point on its right is within half a turn anticlockwise of `back`, and
// any other is within half a turn clockwise. So the known side, and not rounding, decides whether
// one that runs along `back` comes first or last.
static void add_half_edge(FloatJunction *junction, const Obstacle *face, int sense, bool is_end) {
    const Vec2d direction = vec2d_scale(obstacle_forward(face), sense);
    const double middle = face->contact.side * sense < 0 ? PI / 2 : 3 * PI / 2;
    const FloatHalfEdge added = {*face, direction, sense, is_end,
                                 angle_from_back(junction, direction, middle)};
    FloatHalfEdge *list = junction->half_edges;
    if (junction->count == SIDES_MAX_EDGES) { // the middle one is the furthest from the sector
        junction->count--;
        for (size_t i = SIDES_MAX_EDGES / 2; i < junction->count; i++) {
            list[i] = list[i + 1];
        }
    }
    size_t i = junction->count++;
    for (; i > 0 && list[i - 1].angle > added.angle; i--) {
        list[i] = list[i - 1];
    }
    list[i] = added;
}

// The side of an edge whose curve the point has stayed on, with no side recorded. `sense` is that
// of the edge's one half-edge, or 0 if it runs through. There are three cases:
//
// - The point has barely moved, and `back` leads off the edge. That direction gives the side.
// - It has come in line with the edge, from beyond its end. Either side will do.
// - It has run along the edge, which is one of more coincident edges than a Sides holds. A sliding
//   point is on the same side as it is of its support. Otherwise the result is 0, and the edge is
//   ignored, since the others stand for it.
static int side_by_direction(const FloatJunction *junction, const Body *body,
                             const Arrival *arrival, const Obstacle *left, int sense) {
    double across = vec2d_dot(left->normal, junction->back);
    const bool is_beyond_end = sense * vec2d_dot(obstacle_forward(left), junction->back) < 0;
    if (fabs(across) <= TANGENT_FRACTION && !is_beyond_end) {
        if (arrival->support == NULL) {
            return 0;
        }
        const Vec2d move = vec2d_sub(body->position, arrival->start);
        across = vec2d_dot(left->normal, obstacle_after(arrival->support, move).normal);
    }
    return across < 0 ? -1 : 1;
}

// Adds the half-edges that an edge has at the body's position. Its side is taken at `arrived`,
// which is the body before it was moved onto a vertex.
static void add_edge(FloatJunction *junction, const Body *body, const Body *arrived,
                     const Sides *sides, const Arrival *arrival, uint32_t index) {
    const FloatEdge *edge = &body->wall->edges[index];
    const bool starts_here = edge->face != FACE_CIRCLE && is_at(body, edge->ends[0]);
    const bool ends_here = edge->face != FACE_CIRCLE && is_at(body, edge->ends[1]);
    if (starts_here && ends_here && edge->face != FACE_MAJOR_ARC) {
        junction->lone_point = index < junction->lone_point ? index : junction->lone_point;
        return;
    }
    Obstacle face;
    if (!is_near_face(body, index, &face)) {
        return;
    }
    const bool is_end = starts_here || ends_here;
    const double face_reach = FACE_SLOPS * body_slop(body);
    int side =
        side_on_arrival(arrived, sides, arrival, index, is_end ? body_touch_gap(body) : face_reach);
    if (side == 0) {
        side = side_by_direction(junction, body, arrival, &face, starts_here - ends_here);
    }
    if (side == 0) {
        return;
    }
    if (side < 0) {
        face = obstacle_other_side(face);
    }
    const bool runs_through =
        !is_end && face.gap <= face_reach && obstacle_end_margin(body, &face, body->position) >= 0;
    if (starts_here || runs_through) {
        add_half_edge(junction, &face, 1, is_end);
    }
    if (ends_here || runs_through) {
        add_half_edge(junction, &face, -1, is_end);
    }
}

// The sector

typedef enum { SECTOR_LEFT, SECTOR_RIGHT } SectorSide;

// The nth half-edge beyond one side of the sector, where the 0th is that side itself.
static const FloatHalfEdge *half_edge_beside(const FloatJunction *junction, SectorSide which,
                                             size_t n) {
    assert(n < junction->count);
    return &junction->half_edges[which == SECTOR_LEFT ? n : junction->count - 1 - n];
}

// The face of a half-edge that looks into the sector. Both sides of an edge that ends here may.
static Obstacle facing_sector(const FloatHalfEdge *half_edge, SectorSide which) {
    const int side = which == SECTOR_LEFT ? -half_edge->sense : half_edge->sense;
    const bool is_turned = half_edge->is_end && half_edge->face.contact.side != side;
    return is_turned ? obstacle_other_side(half_edge->face) : half_edge->face;
}

// Two curves that are tangent stay within the touch gap g of each other for as far as √(2g/k),
// where k is their relative curvature. By then their directions differ by √(2gk).
static double tangent_tolerance(const Body *body, const FloatHalfEdge *a, const FloatHalfEdge *b) {
    const double curvature = fabs(a->face.curvature) + fabs(b->face.curvature);
    return min_double(TANGENT_FRACTION + sqrt(2 * body_touch_gap(body) * curvature), CUSP_ANGLE);
}

// Compares the angle of the sector with another: -1 if it is less, 1 if more, or else 0.
static int compare_sector(const FloatJunction *junction, const Body *body, double angle) {
    const FloatHalfEdge *left = half_edge_beside(junction, SECTOR_LEFT, 0);
    const FloatHalfEdge *right = half_edge_beside(junction, SECTOR_RIGHT, 0);
    const double excess = left->angle + (2 * PI - right->angle) - angle;
    const double tolerance = tangent_tolerance(body, left, right);
    return (excess > tolerance) - (excess < -tolerance);
}

static bool manifold_has(const FloatManifold *manifold, const Obstacle *face) {
    for (size_t i = 0; i < manifold->count; i++) {
        if (obstacle_is_same(&manifold->points[i], face)) {
            return true;
        }
    }
    return false;
}

// Adds one side of the sector, with the edges that are tangent to it. Rounding cannot order those,
// and whichever curves in furthest will be the one that presses on the point. Of edges that
// coincide, the first in the file stands for all.
static void add_sector_side(const FloatJunction *junction, const Body *body, SectorSide which,
                            FloatManifold *manifold) {
    const FloatHalfEdge *first = half_edge_beside(junction, which, 0);
    Obstacle faces[SIDES_MAX_EDGES];
    size_t count = 0;
    for (size_t n = 0; n < junction->count; n++) {
        const FloatHalfEdge *next = half_edge_beside(junction, which, n);
        if (fabs(next->angle - first->angle) > tangent_tolerance(body, first, next)) {
            break;
        }
        const Obstacle face = facing_sector(next, which);
        size_t i = 0;
        while (i < count && faces[i].curvature != face.curvature) {
            i++;
        }
        if (i == count) {
            faces[count++] = face;
        } else if (face.contact.edge < faces[i].contact.edge) {
            faces[i] = face;
        }
    }
    for (size_t i = 0; i < count; i++) {
        if (!manifold_has(manifold, &faces[i])) {
            float_manifold_add(manifold, &faces[i]);
        }
    }
}

// Turns the velocity onto a line, and keeps its speed.
static void align_velocity(Body *body, Vec2d axis) {
    const double speed = vec2d_length(body->velocity);
    body->velocity = vec2d_scale(axis, copysign(speed, vec2d_dot(body->velocity, axis)));
}

// Moves the point, and changes its speed so that its energy is the same.
static void move_keeping_energy(Body *body, Vec2d move) {
    const double speed2 = vec2d_dot(body->velocity, body->velocity);
    body->position = vec2d_add(body->position, move);
    if (speed2 > 0) {
        const double gain = 2 * vec2d_dot(body->gravity, move) / speed2;
        body->velocity = vec2d_scale(body->velocity, sqrt(max_double(1 + gain, 0)));
    }
}

// In a cusp the two sides are tangent, so their own normals would not stop the point. They are made
// exactly opposite, and a tip closes the end. A point that runs along the cusp is kept on its axis.
static void close_cusp(const FloatJunction *junction, Body *body, FloatManifold *manifold) {
    const Obstacle left = facing_sector(half_edge_beside(junction, SECTOR_LEFT, 0), SECTOR_LEFT);
    const Obstacle right = facing_sector(half_edge_beside(junction, SECTOR_RIGHT, 0), SECTOR_RIGHT);
    const Vec2d across = fabs(left.curvature) < fabs(right.curvature) ? left.normal : right.normal;
    const double curvature = left.curvature + right.curvature;
    if (curvature <= 0) { // two walls that are too close to tell apart, with no end
        return;
    }
    // Short of the tangent point, both normals tilt toward the open end.
    Vec2d opening = vec2d_add(left.normal, right.normal);
    const double noise =
        NOISE_FRACTION + body_touch_gap(body) / 2 * (fabs(left.curvature) + fabs(right.curvature));
    const double angle = vec2d_length(opening);
    if (angle <= noise) {
        opening = junction->back;
    } else if (vec2d_dot(junction->to_farthest, opening) * curvature < -angle * (angle + noise)) {
        // It has come from beyond the tangent point, by sinking into a side no deeper than a graze.
        move_keeping_energy(body, vec2d_scale(opening, -1 / curvature));
        opening = vec2d_scale(opening, -1);
    }
    const Vec2d axis = vec2d_scale(vec2d_perp(across), copysign(1, vec2d_cross(across, opening)));
    for (size_t i = 0; i < manifold->count; i++) {
        Obstacle *face = &manifold->points[i];
        face->normal = vec2d_scale(across, copysign(1, vec2d_dot(face->normal, across)));
    }
    float_manifold_add_tip(manifold, manifold->points[0].contact.edge, axis);
    if (fabs(vec2d_dot(body->velocity, across)) < CUSP_ANGLE * vec2d_length(body->velocity)) {
        align_velocity(body, axis);
    }
}

// Whether a velocity or a force leads into a face by more than rounding.
static bool leads_into(Vec2d motion, Vec2d normal) {
    return vec2d_dot(motion, normal) < -TANGENT_FRACTION * vec2d_max_norm(motion);
}

// Whether a velocity or a force has the direction of a unit vector, to within rounding.
static bool leads_along(Vec2d motion, Vec2d direction) {
    return vec2d_dot(motion, direction) > 0 &&
           fabs(vec2d_cross(motion, direction)) <= TANGENT_FRACTION * vec2d_max_norm(motion);
}

// Whether the point has come from beyond a free end, and is heading on into it.
static bool is_head_on(const FloatJunction *junction, Vec2d motion) {
    const Vec2d along = junction->half_edges[0].direction;
    return !junction->is_start && leads_along(motion, along) &&
           vec2d_dot(junction->back, along) < 0;
}

// At rest on a convex corner or a free end, the point lies on the faces that bear it. At the lip of
// a concave arc that may be a face that is vertical there. If one of two leads downhill and the
// other does not, the point takes the first; on a peak between two that do, it is balanced. A point
// that has only just reached the corner from below goes back the way that it came.
static void add_corner_at_rest(const FloatJunction *junction, const Body *body,
                               FloatManifold *manifold) {
    const bool is_from_below = !junction->is_start && vec2d_dot(junction->back, body->gravity) > 0;
    bool bears[2];
    bool leads_down[2];
    for (SectorSide which = SECTOR_LEFT; which <= SECTOR_RIGHT; which++) {
        const FloatHalfEdge *half_edge = half_edge_beside(junction, which, 0);
        const Obstacle face = facing_sector(half_edge, which);
        leads_down[which] = !leads_into(body->gravity, half_edge->direction);
        const bool is_lip = face.curvature < 0 && leads_down[which] &&
                            !leads_into(body->gravity, vec2d_scale(face.normal, -1));
        bears[which] = !body_has_gravity(body) || is_lip || leads_into(body->gravity, face.normal);
        if (is_from_below && vec2d_dot(junction->back, half_edge->direction) < 1 - CUSP_ANGLE) {
            bears[which] = false;
        }
    }
    for (SectorSide which = SECTOR_LEFT; which <= SECTOR_RIGHT; which++) {
        const SectorSide other = which == SECTOR_LEFT ? SECTOR_RIGHT : SECTOR_LEFT;
        const bool takes_other = leads_down[other] && (bears[other] || junction->is_start);
        if (bears[which] && (leads_down[which] || !takes_other)) {
            add_sector_side(junction, body, which, manifold);
        }
    }
}

// A sector of over half a turn is the union of two half-planes. So a moving point hits a convex
// corner only if it is heading into both faces, and otherwise misses it, or goes on along one.
static void add_corner_in_motion(const FloatJunction *junction, const Body *body,
                                 FloatManifold *manifold) {
    bool is_entered[2];
    for (SectorSide which = SECTOR_LEFT; which <= SECTOR_RIGHT; which++) {
        const Obstacle face = facing_sector(half_edge_beside(junction, which, 0), which);
        is_entered[which] = leads_into(body->velocity, face.normal);
    }
    for (SectorSide which = SECTOR_LEFT; which <= SECTOR_RIGHT; which++) {
        const bool is_ahead =
            vec2d_dot(body->velocity, half_edge_beside(junction, which, 0)->direction) > 0;
        if ((is_entered[SECTOR_LEFT] && is_entered[SECTOR_RIGHT]) ||
            (is_ahead && !is_entered[which])) {
            add_sector_side(junction, body, which, manifold);
        }
    }
}

static void add_reflex_sector(const FloatJunction *junction, Body *body, FloatManifold *manifold) {
    const bool is_moving = vec2d_max_norm(body->velocity) > 0;
    const bool is_free_end = compare_sector(junction, body, 2 * PI) >= 0;
    const FloatHalfEdge *first = &junction->half_edges[0];
    if (is_free_end && is_head_on(junction, is_moving ? body->velocity : body->gravity)) {
        uint32_t edge = NO_EDGE;
        for (size_t i = 0; i < junction->count; i++) {
            const uint32_t own = junction->half_edges[i].face.contact.edge;
            edge = own < edge ? own : edge;
        }
        float_manifold_add_tip(manifold, edge, vec2d_scale(first->direction, -1));
        align_velocity(body, first->direction);
    } else if (!is_moving) {
        add_corner_at_rest(junction, body, manifold);
    } else if (is_free_end) { // the face that the point is in front of acts as if it ran on
        add_sector_side(junction, body, first->angle <= PI ? SECTOR_LEFT : SECTOR_RIGHT, manifold);
    } else {
        add_corner_in_motion(junction, body, manifold);
    }
}

static void list_contacts(const FloatJunction *junction, Body *body, FloatManifold *manifold) {
    manifold->count = 0;
    if (junction->count > 0 && compare_sector(junction, body, PI) > 0) {
        add_reflex_sector(junction, body, manifold);
    } else if (junction->count > 0) {
        add_sector_side(junction, body, SECTOR_LEFT, manifold);
        add_sector_side(junction, body, SECTOR_RIGHT, manifold);
        if (compare_sector(junction, body, 0) <= 0) {
            close_cusp(junction, body, manifold);
        }
    }
    // A lone point turns the point straight back, unless a wall stops it first.
    if (junction->lone_point != NO_EDGE && !(junction->is_start && junction->count > 0)) {
        bool is_stopped = false;
        for (size_t i = 0; i < manifold->count; i++) {
            is_stopped = is_stopped || leads_into(body->velocity, manifold->points[i].normal);
        }
        if (!is_stopped) {
            float_manifold_add_tip(manifold, junction->lone_point, junction->back);
        }
    }
}

// One instant

// What a first look at the near edges shows.
typedef struct {
    size_t face_count;
    uint32_t edge;       // of the last of those
    const Vec2d *vertex; // one that is touched, or NULL
} NearFeatures;

static void gather_near_features(const Body *body, NearFeatures *near) {
    NearEdges edges;
    near_edges_around(&edges, body);
    *near = (NearFeatures){0};
    for (uint32_t index; (index = near_edges_next(&edges)) != NO_EDGE;) {
        const FloatEdge *edge = &body->wall->edges[index];
        for (int end = 0; end < 2; end++) {
            if (edge->owns_vertex[end] && is_at(body, edge->ends[end])) {
                near->vertex = &edge->ends[end];
            }
        }
        Obstacle face;
        if (is_near_face(body, index, &face)) {
            near->edge = index;
            near->face_count++;
        }
    }
}

// An edge too short to have a direction counts as a lone point, unless other edges are here. A
// point that falls straight onto one is kept vertical, so that rounding does not tip it off.
static void approach_lone_point(FloatJunction *junction, Body *body) {
    if (junction->count > 0 && body->wall->edges[junction->lone_point].face != FACE_NONE) {
        junction->lone_point = NO_EDGE;
    } else if (body_has_gravity(body) && !junction->is_start) {
        const Vec2d down = vec2d_normalize(body->gravity);
        if (leads_along(body->velocity, down)) {
            align_velocity(body, down);
            junction->back = vec2d_scale(down, -1);
        }
    }
}

NOT_INLINE static void find_in_sector(FloatJunction *junction, Body *body, Sides *sides,
                                      const Arrival *arrival, const Vec2d *vertex,
                                      FloatManifold *manifold) {
    const Body arrived = *body;
    if (vertex != NULL) {
        body->position = *vertex;
    }
    if (is_at_apex(arrival)) {
        body->velocity = (Vec2d){0, 0};
    }
    junction->to_farthest = offset_to_farthest(body, arrival);
    const Vec2d back = direction_back(body, sides, arrival, junction->to_farthest);
    junction->back = vec2d_normalize(vec2d_scale(back, 1 / vec2d_max_norm(back)));
    NearEdges edges;
    near_edges_around(&edges, body);
    for (uint32_t index; (index = near_edges_next(&edges)) != NO_EDGE;) {
        add_edge(junction, body, &arrived, sides, arrival, index);
    }
    if (junction->lone_point != NO_EDGE) {
        approach_lone_point(junction, body);
    }
    sides->sector_direction = junction->back;
    sides->count = 0;
    for (size_t i = 0; i < junction->count; i++) {
        const ContactPoint contact = junction->half_edges[i].face.contact;
        sides_set(sides, contact.edge, contact.side);
    }
    list_contacts(junction, body, manifold);
}

// The fast path, for the face of one edge.
static void find_on_face(const Body *body, Sides *sides, const Arrival *arrival, uint32_t edge,
                         FloatManifold *manifold) {
    const double reach = FACE_SLOPS * body_slop(body);
    const int side = side_on_arrival(body, sides, arrival, edge, reach);
    sides->count = 0;
    if (side == 0) {
        return;
    }
    Obstacle *face = &manifold->points[0];
    obstacle_set_face(face, body, edge, side);
    if (face->gap <= reach && obstacle_end_margin(body, face, body->position) >= 0) {
        sides_set(sides, edge, side);
        manifold->count = 1;
    }
}

bool float_junction_find(FloatJunction *junction, Body *body, Sides *sides, const Arrival *arrival,
                         FloatManifold *manifold) {
    assert(body_is_point(body));
    junction->count = 0;
    junction->lone_point = NO_EDGE;
    junction->is_start = arrival->path == NULL;
    manifold->count = 0;
    NearFeatures near;
    gather_near_features(body, &near);
    if (near.vertex != NULL || near.face_count > 1) {
        find_in_sector(junction, body, sides, arrival, near.vertex, manifold);
    } else if (near.face_count == 1) {
        find_on_face(body, sides, arrival, near.edge, manifold);
    } else {
        sides->count = 0;
    }
    return float_manifold_lift(body, manifold) >= -body_touch_gap(body);
}

void float_junction_update(const FloatJunction *junction, Body *body, FloatManifold *manifold) {
    if (junction->count > 0 && compare_sector(junction, body, PI) > 0) {
        list_contacts(junction, body, manifold);
    }
}

// Measured from `back`, within the sector. At a free end, a direction along the edge is at both
// ends of the sector, and the point stays at the one that it came by.
static double angle_in_sector(const FloatJunction *junction, Vec2d direction) {
    const double low = half_edge_beside(junction, SECTOR_RIGHT, 0)->angle - 2 * PI;
    const double high = half_edge_beside(junction, SECTOR_LEFT, 0)->angle;
    const double nearest = angle_from_back(junction, direction, 0);
    if (nearest >= low - SECTOR_MARGIN && nearest <= high + SECTOR_MARGIN) {
        return nearest;
    }
    return angle_from_back(junction, direction, (low + high) / 2);
}

void float_junction_leave(const FloatJunction *junction, const Body *body,
                          const FloatManifold *manifold, const Support *support, Sides *sides) {
    if (support->mode == MODE_STUCK) {
        return;
    }
    if (support->mode == MODE_SLIDING) {
        sides->sector_direction = support->direction;
    } else {
        sides->sector_direction =
            vec2d_max_norm(body->velocity) > 0 ? body->velocity : body->gravity;
    }
    if (junction->count == 0) {
        return;
    }
    // Going round the end of an edge changes the point's side of it. Going straight on past a free
    // end, in line with its edge, could be on either side, and keeps the one that the point has.
    const bool keeps_sides =
        compare_sector(junction, body, 2 * PI) >= 0 &&
        leads_along(sides->sector_direction, junction->half_edges[0].direction) &&
        leads_along(sides->sector_direction, vec2d_scale(junction->back, -1));
    const double angle = angle_in_sector(junction, sides->sector_direction);
    for (size_t i = 0; i < junction->count && !keeps_sides; i++) {
        const FloatHalfEdge *half_edge = &junction->half_edges[i];
        if (half_edge->is_end) {
            const bool is_on_left = half_edge->angle - angle > PI;
            sides_set(sides, half_edge->face.contact.edge,
                      is_on_left ? half_edge->sense : -half_edge->sense);
        }
    }
    for (size_t i = 0; i < manifold->count; i++) {
        if (obstacle_is_face(&manifold->points[i])) {
            sides_set(sides, manifold->points[i].contact.edge, manifold->points[i].contact.side);
        }
    }
}
