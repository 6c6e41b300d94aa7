#include "core/motion/obstacle.h"

static const double whole_turn = 6.283185307179586;

// At the very centre any way is outward.
static Obstacle around(const Body *body, Place place, Point centre) {
    const Point radial = point_sub(body->at, centre);
    const double distance = point_length(radial);
    const double least = body_grain(body) * NOISE_SHARE;
    return distance > least ? (Obstacle){place,
                                         distance,
                                         {radial.x / distance, radial.y / distance},
                                         1 / distance}
                            : (Obstacle){place, distance, {0, 1}, 1 / least};
}

// The height is that of the frame's origin, plus the change from there.
Obstacle obstacle_of_round_face(const Body *body, uint32_t edge, int side) {
    const FloatEdge *own = &body->wall->edges[edge];
    const Obstacle out = around(body, place_at(edge, FEATURE_FACE, side), own->centre);
    const double distances = out.gap + point_length(own->centre);
    const double squares = point_dot(body->at, point_along(body->at, own->centre, -2));
    const double height = own->height - (distances > 0 ? own->sense * squares / distances : 0);
    const int outward = -own->sense * side;
    return (Obstacle){out.place, side * height - body->radius, point_scale(out.normal, outward),
                      outward * out.bend};
}

Obstacle obstacle_of_vertex(const Body *body, uint32_t edge, int end) {
    Obstacle vertex = around(body, place_at(edge, end == 0 ? FEATURE_START : FEATURE_END, 1),
                             body->wall->edges[edge].ends[end]);
    vertex.gap -= body->radius;
    return vertex;
}

// Along the tangent at that end, and positive on the face's side of it.
static double short_of_end(const FloatEdge *edge, int end, Point centre) {
    const double past = point_dot(point_sub(centre, edge->ends[end]), edge->tangents[end]);
    return end == 0 ? past : -past;
}

double obstacle_cover(const Body *body, const Obstacle *obstacle, Point centre) {
    const FloatEdge *edge = &body->wall->edges[obstacle->place.edge];
    if (!obstacle_is_face(obstacle) || edge->face == FACE_CIRCLE) {
        return INFINITY;
    }
    const double start = short_of_end(edge, 0, centre);
    const double end = short_of_end(edge, 1, centre);
    return edge->face == FACE_MAJOR_ARC ? greater(start, end) : lesser(start, end);
}

double obstacle_run(const Body *body, const Obstacle *obstacle, Point heading) {
    const FloatEdge *edge = &body->wall->edges[obstacle->place.edge];
    if (!obstacle_is_face(obstacle)) {
        return INFINITY;
    }
    const Point forward = point_scale(point_left(obstacle->normal), -obstacle->place.side);
    const int end = point_dot(heading, forward) > 0;
    const double ahead = short_of_end(edge, end, body->at);
    if (obstacle->bend == 0) {
        return ahead;
    }
    const double curvature = fabs(obstacle->bend);
    const double run =
        atan2(ahead * curvature, point_dot(forward, edge->tangents[end])) / curvature;
    const double least = edge->face == FACE_CIRCLE ? body_grain(body) : -2 * body_grain(body);
    return run > least ? run : run + whole_turn / curvature;
}
