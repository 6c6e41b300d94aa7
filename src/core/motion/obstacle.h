// A place of the wall, grown by the ball's radius, as seen from the ball's centre: a line or a
// circle. Only here is it known which, or whether it comes from a face or a vertex.
#ifndef CAROM_CORE_MOTION_OBSTACLE_H
#define CAROM_CORE_MOTION_OBSTACLE_H

#include "core/collide/place.h"
#include "core/motion/body.h"

typedef struct {
    Place place;
    double gap;
    Point normal; // of length 1, toward the side that the ball belongs on
    double bend;  // 1 over the distance to its centre; negative in a hollow, and 0 if it is flat
} Obstacle;

Obstacle obstacle_of_round_face(const Body *body, uint32_t edge, int side);

// `side` is 1 for the left of the edge, and -1 for its right. It is set in place, as a copy of what
// was just written would stall the processor.
ALWAYS_INLINE void obstacle_set_face(Obstacle *face, const Body *body, uint32_t edge, int side) {
    const FloatEdge *own = &body->wall->edges[edge];
    if (own->face != FACE_FLAT) {
        *face = obstacle_of_round_face(body, edge, side);
        return;
    }
    const Point left = point_left(own->tangents[0]);
    face->place = place_at(edge, FEATURE_FACE, side);
    face->gap = side * (own->height + point_dot(left, body->at)) - body->radius;
    face->normal = point_scale(left, side);
    face->bend = 0;
}

// `end` is 0 or 1.
Obstacle obstacle_of_vertex(const Body *body, uint32_t edge, int end);

// As seen once the centre has moved. The change of the gap is good to the rounding of the move,
// however far or small the obstacle is, so the least hop is resolved.
static inline Obstacle obstacle_after(const Obstacle *obstacle, Point move) {
    Obstacle after = *obstacle;
    if (obstacle->bend == 0) {
        after.gap += point_dot(obstacle->normal, move);
        return after;
    }
    const Point radial = point_along(obstacle->normal, move, obstacle->bend);
    const double stretch = greater(point_length(radial), NOISE_SHARE * NOISE_SHARE);
    after.gap += point_dot(point_add(obstacle->normal, radial), move) / (1 + stretch);
    after.normal = point_scale(radial, 1 / stretch);
    after.bend /= stretch;
    return after;
}

// How far within the ends of a face a centre is, or else minus how far beyond. Infinite for what
// has no ends.
double obstacle_cover(const Body *body, const Obstacle *obstacle, Point centre);

// How far the centre can slide on it this way before a face ends, or a whole circle starts again.
double obstacle_run(const Body *body, const Obstacle *obstacle, Point heading);

// The force, for each unit of mass, that would keep the ball on it: gravity's, and the bend's.
static inline double obstacle_pressure(const Body *body, const Obstacle *obstacle) {
    const double along = point_cross(obstacle->normal, body->velocity);
    return -point_dot(body->gravity, obstacle->normal) - obstacle->bend * along * along;
}

static inline bool obstacle_is_face(const Obstacle *obstacle) {
    return obstacle->place.feature == FEATURE_FACE;
}

static inline bool obstacles_are_one(const Obstacle *a, const Obstacle *b) {
    return a->place.edge == b->place.edge && a->place.feature == b->place.feature &&
           a->place.side == b->place.side;
}

#endif
