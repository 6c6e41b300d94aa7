#include "core/motion/touches.h"

#include <string.h>

#include "base/array.h"

enum { MOST_LIFTS = 8 };

static bool comes_before(const Obstacle *a, const Obstacle *b) {
    return a->place.edge != b->place.edge ? a->place.edge < b->place.edge
                                          : a->place.feature < b->place.feature;
}

static Obstacle *extreme(Touches *touches, int sign) {
    Obstacle *found = touches->all;
    for (Obstacle *other = found + 1; other < touches->all + touches->count; other++) {
        found = sign * other->gap > sign * found->gap ? other : found;
    }
    return found;
}

static void add(Touches *touches, const Obstacle *obstacle) {
    if (touches->count == MOST_TOUCHES) {
        Obstacle *farthest = extreme(touches, 1);
        if (farthest->gap <= obstacle->gap) {
            return;
        }
        touches->count--;
        memmove(farthest, farthest + 1,
                (size_t)(touches->all + touches->count - farthest) * sizeof *farthest);
    }
    size_t i = touches->count++;
    for (; i > 0 && comes_before(obstacle, &touches->all[i - 1]); i--) {
        touches->all[i] = touches->all[i - 1];
    }
    touches->all[i] = *obstacle;
}

// A hollow of the ball's own radius touches it all along. The places that count are straight ahead,
// behind and below.
static void add_snug_hollow(const Body *body, Obstacle hollow, Touches *touches) {
    const Point ways[] = {body->velocity, point_scale(body->velocity, -1), body->gravity};
    hollow.bend = 0;
    for (size_t i = 0; i < COUNT_OF(ways); i++) {
        if (point_extent(ways[i]) > 0) {
            hollow.normal = point_scale(point_unit(ways[i]), -1);
            if (obstacle_cover(body, &hollow, point_along(body->at, hollow.normal, -body->radius)) >
                0) {
                add(touches, &hollow);
            }
        }
    }
}

static void add_face(const Body *body, uint32_t index, double reach, Touches *touches) {
    Obstacle face;
    obstacle_set_face(&face, body, index, 1);
    if (face.gap < -body->radius) {
        obstacle_set_face(&face, body, index, -1);
    }
    if (face.gap > reach) {
        return;
    }
    if (face.bend * reach <= -1 && face.gap > -reach) {
        add_snug_hollow(body, face, touches);
    } else if (obstacle_cover(body, &face, body->at) >= -body_grain(body)) {
        add(touches, &face);
    }
}

static void add_edge(const Body *body, uint32_t index, const Bounds *near, Touches *touches) {
    const FloatEdge *edge = &body->wall->edges[index];
    const double reach = body_touch_gap(body);
    if (edge->face != FACE_NONE) {
        add_face(body, index, reach, touches);
    }
    for (int end = 0; end < 2; end++) {
        if (edge->owns_vertex[end] &&
            bounds_overlap(*near, (Bounds){edge->ends[end], edge->ends[end]})) {
            const Obstacle vertex = obstacle_of_vertex(body, index, end);
            if (vertex.gap <= reach) {
                add(touches, &vertex);
            }
        }
    }
}

static void add_all(const Body *body, const Bounds *near, Touches *touches) {
    const FloatWall *wall = body->wall;
    BvhSearch search;
    bvh_search_start(&search, &wall->tree);
    for (Branch leaf; bvh_search_next(&search, &wall->tree, near, &leaf);) {
        for (uint32_t i = 0; i < leaf.count; i++) {
            const uint32_t index = wall->tree.items[leaf.first + i];
            if (bounds_overlap(*near, wall->edges[index].bounds)) {
                add_edge(body, index, near, touches);
            }
        }
    }
}

// Along the normal of the deepest, but never so far that another would be deeper.
static void lift(Body *body, Touches *touches, const Obstacle *deepest) {
    double height = -deepest->gap;
    for (const Obstacle *other = touches->all; other < touches->all + touches->count; other++) {
        const double agreement = point_dot(other->normal, deepest->normal);
        if (agreement < 0) {
            height = lesser(height, (other->gap - deepest->gap) / (1 - agreement));
        }
    }
    const Point move = point_scale(deepest->normal, height);
    body->at = point_add(body->at, move);
    for (Obstacle *other = touches->all; other < touches->all + touches->count; other++) {
        *other = obstacle_after(other, move);
    }
}

// A vertex that lies in a face, or behind it, adds no direction of its own.
static void hide_vertex(const Body *body, Obstacle *vertex, const Obstacle *face) {
    const Point to_vertex = point_scale(vertex->normal, -1 / vertex->bend);
    if (obstacle_after(face, to_vertex).gap + body->radius <= 2 * body_grain(body)) {
        vertex->normal = face->normal;
    }
}

// Two places that are all but opposite, with just room for the ball between them, are a slot.
static void straighten_slot(const Body *body, Obstacle *a, Obstacle *b) {
    const double angle = fabs(point_cross(a->normal, b->normal));
    const double room = greater(a->gap + b->gap + 4 * body_grain(body), 0);
    if (point_dot(a->normal, b->normal) < 0 && angle < SLOT_SHARE &&
        (angle <= NOISE_SHARE || angle * angle <= 2 * (a->bend + b->bend) * room)) {
        const double bends = fabs(a->bend) + fabs(b->bend);
        const double share = bends > 0 ? fabs(a->bend) / bends : 0;
        a->normal = point_unit(point_between(a->normal, point_scale(b->normal, -1), share));
        b->normal = point_scale(a->normal, -1);
    }
}

static void reconcile(const Body *body, Touches *touches) {
    Obstacle *const end = touches->all + touches->count;
    for (Obstacle *a = touches->all; a < end; a++) {
        for (Obstacle *b = a + 1; b < end; b++) {
            straighten_slot(body, a, b);
        }
    }
    for (Obstacle *vertex = touches->all; vertex < end; vertex++) {
        for (const Obstacle *face = touches->all; face < end; face++) {
            if (!obstacle_is_face(vertex) && obstacle_is_face(face)) {
                hide_vertex(body, vertex, face);
            }
        }
    }
}

bool touches_find(Body *body, Touches *touches) {
    const double grain = body_grain(body);
    const Bounds near =
        bounds_pad((Bounds){body->at, body->at}, body->radius + body_touch_gap(body));
    touches->count = 0;
    add_all(body, &near, touches);
    if (touches->count == 0) {
        return true;
    }
    for (int i = 0; i < MOST_LIFTS && extreme(touches, -1)->gap < -grain / 2; i++) {
        lift(body, touches, extreme(touches, -1));
    }
    reconcile(body, touches);
    return extreme(touches, -1)->gap + body->radius > grain;
}
