// A wall and a ball in doubles, for runs whose exact digits would grow without bound.
//
// The wall is inflated by the ball's radius (their Minkowski sum), so the ball is a point among
// lines and circles. Each of those, as seen from the ball's centre, is an Obstacle.
#ifndef CAROM_CORE_MOTION_FLOAT_WALL_H
#define CAROM_CORE_MOTION_FLOAT_WALL_H

#include "core/collide/manifold.h"
#include "core/index/bvh.h"
#include "core/number/round.h"
#include "core/shape/wall.h"

#define PI 3.141592653589793

typedef enum { FACE_NONE, FACE_FLAT, FACE_ARC, FACE_MAJOR_ARC, FACE_CIRCLE } FaceKind;

// Each number is rounded once from the exact edge. The face is placed by its distance from the
// frame's origin, so a far end or a far centre costs no accuracy in the part that is near.
typedef struct {
    Bounds bounds;
    Vec2d ends[2];     // a line has both at infinity, and a ray the second
    Vec2d tangents[2]; // at the ends, of length 1
    Vec2d centre;      // if it is round
    double height;     // the signed distance of the frame's origin, positive on the face's left
    FaceKind face;
    int8_t sense;        // 1 if it is round and runs anticlockwise, -1 if clockwise, else 0
    bool owns_vertex[2]; // a joint belongs to the first of its edges in the file
} FloatEdge;

// A position p is (p - origin) * 2^-length_exponent in the wall's frame. The origin and the
// exponent are 0 unless the wall is remote, huge or tiny.
typedef struct {
    const Wall *exact;
    ExactVec origin;
    int length_exponent;
    double size;      // of the wall, within a power of ten; 0 for a lone point, which has no scale
    FloatEdge *edges; // numbered as in the exact wall
    Bvh tree;
    uint32_t endless_count; // lines and rays, which are listed after the tree's own items
} FloatWall;

// Borrows a finished wall. Returns false when out of memory; the result must be freed either way.
bool float_wall_build(Scratch *s, FloatWall *floats, const Wall *wall);
void float_wall_free(FloatWall *floats);

// Brings a position into the wall's frame, in units of 2^length_exponent.
Vec2d float_wall_point(Scratch *s, const FloatWall *floats, const SurdVec *position,
                       int length_exponent);

// A direction of any length but zero, as a vector whose length is about 1.
Vec2d surd_vec_direction(Scratch *s, const SurdVec *v);

// Goes through the edges whose bounding boxes overlap a given one.
typedef struct {
    const FloatWall *wall;
    Bounds bounds;
    BvhSearch search;
    BvhNode leaf; // what is left of it
} NearEdges;

static inline void near_edges_begin(NearEdges *edges, const FloatWall *wall, Bounds bounds) {
    edges->wall = wall;
    edges->bounds = bounds;
    edges->leaf = (BvhNode){.first = wall->tree.count, .count = wall->endless_count};
    bvh_search_start(&edges->search, &wall->tree);
    edges->search.count = wall->tree.count > 0; // a wall may have nothing but lines and rays
}

// Returns NO_EDGE after the last.
ALWAYS_INLINE uint32_t near_edges_next(NearEdges *edges) {
    const FloatWall *wall = edges->wall;
    while (edges->leaf.count > 0 ||
           bvh_search_next(&edges->search, &wall->tree, &edges->bounds, &edges->leaf)) {
        edges->leaf.count--;
        const uint32_t index = wall->tree.items[edges->leaf.first++];
        if (bounds_overlap(edges->bounds, wall->edges[index].bounds)) {
            return index;
        }
    }
    return NO_EDGE;
}

// The tolerances that rounding forces on a run, all relative. carom-bounce-box(1) states what they
// mean to a user.

// Fractions of the scene's size.
#define SLOP_FRACTION 0x1p-49   // the linear slop: more than any one rounding of a position
#define DRIFT_FRACTION 0x1p-44  // what such roundings may have added up to
#define MIN_HOP_FRACTION 1e-12  // a lower hop, graze or climb out of a groove is no event
#define MIN_CURVE_FRACTION 1e-4 // in judging a graze, a tighter curve counts as having this radius

// Multiples of the slop.
enum {
    GRAZE_SLOPS = 8,       // a point that dips no deeper into a face only grazes it
    TOUCH_SLOPS = 64,      // a wall this near is touched, and a smaller ball is a point
    ENCLOSURE_SLOPS = 256, // a point this far from a wall is surely on the side that it seems to be
};

// Fractions of a speed or of a force, and so also angles in radians.
#define NOISE_FRACTION 0x1p-48   // a smaller component may be rounding
#define TANGENT_FRACTION 0x1p-40 // with a smaller normal speed, a ball runs along a wall
#define MIN_BOUNCE_FRACTION 1e-9 // of the hardest bounce; slower ones that are dying out are summed
#define SMOOTH_FRACTION 1e-5     // an unlisted hit at a smaller angle is a smooth joint
#define SLOT_FRACTION 1e-3       // two normals this near to opposite may be the sides of a slot

// The ball, with all that acts on it.
typedef struct {
    const FloatWall *wall;
    Vec2d position, velocity, gravity;
    double radius;
    double restitution, friction;
    double scene; // the farthest that it has been from the frame's origin, or its radius
} Body;

static inline double body_slop(const Body *body) {
    return body->scene * SLOP_FRACTION;
}

static inline double body_touch_gap(const Body *body) {
    return TOUCH_SLOPS * body_slop(body);
}

static inline bool body_is_point(const Body *body) {
    return body->radius == 0;
}

static inline bool body_has_gravity(const Body *body) {
    return vec2d_max_norm(body->gravity) > 0;
}

// Sets *hash to a hash of the closed parts that enclose a position of the ball's centre. No run may
// change it. Returns false, and no hash, if the position is too near one of them to tell.
bool body_enclosure(const Body *body, Vec2d p, uint64_t *hash);

// One side of a face, or a vertex, inflated by the ball's radius. The gap, normal and curvature at
// the ball's centre describe the whole line or circle, so other code need not ask which it is.
typedef struct {
    ContactPoint contact;
    double gap;
    Vec2d normal;     // of length 1, toward the side that the ball belongs on
    double curvature; // 1 over the distance to its centre; negative if concave, and 0 if flat
} Obstacle;

static inline bool obstacle_is_face(const Obstacle *obstacle) {
    return obstacle->contact.feature == FEATURE_FACE;
}

// `side` is 1 for the left of the edge, and -1 for its right.
Obstacle obstacle_of_round_face(const Body *body, uint32_t edge, int side);

// The same for any face. It is set in place, since copying what was just written would stall the
// processor.
ALWAYS_INLINE void obstacle_set_face(Obstacle *face, const Body *body, uint32_t edge, int side) {
    const FloatEdge *own = &body->wall->edges[edge];
    assert(own->face != FACE_NONE && (side == 1 || side == -1));
    if (own->face != FACE_FLAT) {
        *face = obstacle_of_round_face(body, edge, side);
        return;
    }
    const Vec2d left = vec2d_perp(own->tangents[0]);
    face->contact = contact_point_at(edge, FEATURE_FACE, side);
    face->gap = side * (own->height + vec2d_dot(left, body->position)) - body->radius;
    face->normal = vec2d_scale(left, side);
    face->curvature = 0;
}

// The direction in which a face's edge runs, at the point that is nearest to the ball.
static inline Vec2d obstacle_forward(const Obstacle *face) {
    return vec2d_scale(vec2d_perp(face->normal), -face->contact.side);
}

// The other side of a face, for a point.
static inline Obstacle obstacle_other_side(Obstacle face) {
    face.contact.side = -face.contact.side;
    return (Obstacle){face.contact, -face.gap, vec2d_scale(face.normal, -1), -face.curvature};
}

// `end` is 0 for the edge's start, and 1 for its end.
Obstacle obstacle_of_vertex(const Body *body, uint32_t edge, int end);

// The obstacle as seen once the centre has moved. For a circle, the change of distance is written
// as (d′² - d²) / (d′ + d), in which nothing cancels. It is then good to the rounding of the move,
// however far or small the obstacle is, so the least hop is resolved.
static inline Obstacle obstacle_after(const Obstacle *obstacle, Vec2d move) {
    Obstacle after = *obstacle;
    if (obstacle->curvature == 0) {
        after.gap += vec2d_dot(obstacle->normal, move);
        return after;
    }
    const Vec2d radial = vec2d_mul_add(obstacle->normal, move, obstacle->curvature);
    const double ratio = max_double(vec2d_length(radial), NOISE_FRACTION * NOISE_FRACTION);
    after.gap += vec2d_dot(vec2d_add(obstacle->normal, radial), move) / (1 + ratio);
    after.normal = vec2d_scale(radial, 1 / ratio);
    after.curvature /= ratio;
    return after;
}

// How far a centre is from one end of an edge, along the tangent there. It is positive on the
// face's side of that end.
static inline double margin_at_end(const FloatEdge *edge, int end, Vec2d centre) {
    const double along = vec2d_dot(vec2d_sub(centre, edge->ends[end]), edge->tangents[end]);
    return end == 0 ? along : -along;
}

// How far within the ends of a face a centre is, or else minus how far beyond them. It is infinite
// for a vertex and for a whole circle. A segment or a minor arc is abreast of the points that are
// within both ends, and a major arc of those that are within either.
ALWAYS_INLINE double obstacle_end_margin(const Body *body, const Obstacle *obstacle, Vec2d centre) {
    const FloatEdge *edge = &body->wall->edges[obstacle->contact.edge];
    if (!obstacle_is_face(obstacle) || edge->face == FACE_CIRCLE) {
        return INFINITY;
    }
    const double start = margin_at_end(edge, 0, centre);
    const double end = margin_at_end(edge, 1, centre);
    return edge->face == FACE_MAJOR_ARC ? max_double(start, end) : min_double(start, end);
}

// How far the centre can slide in this direction before the face ends, or a whole circle starts
// again.
double obstacle_distance_to_end(const Body *body, const Obstacle *obstacle, Vec2d direction);

// The normal force, for each unit of mass, that would keep the ball on the obstacle: gravity's
// part, less the centripetal acceleration. It is negative if the ball would fly off.
static inline double obstacle_normal_force(const Body *body, const Obstacle *obstacle) {
    const double along = vec2d_cross(obstacle->normal, body->velocity);
    return -vec2d_dot(body->gravity, obstacle->normal) - obstacle->curvature * along * along;
}

// A tip turns a ball straight back, and has no width to slide on. It is the end of a cusp or a
// pocket, or for a point also a lone point or a free end that it meets head on.
static inline bool obstacle_is_tip(const Obstacle *obstacle) {
    return !obstacle_is_face(obstacle) && obstacle->curvature == 0;
}

static inline bool obstacle_is_same(const Obstacle *a, const Obstacle *b) {
    return a->contact.edge == b->contact.edge && a->contact.feature == b->contact.feature &&
           a->contact.side == b->contact.side;
}

#endif
