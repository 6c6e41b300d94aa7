#include "core/motion/bounce.h"

#include "core/number/round.h"

enum { MOST_QUICK_BOUNCES = 4096 };

// Dividing by the normal's square keeps its rounding from adding up in the energy.
static Point reflect_quickly(Point velocity, Point normal, double restitution, double friction) {
    const double push = -(1 + restitution) * point_dot(velocity, normal);
    const double along = point_cross(normal, velocity);
    const double grip = copysign(lesser(friction * push, fabs(along)), along);
    const Point change = point_along(point_scale(normal, push), point_left(normal), -grip);
    const double square = point_dot(normal, normal);
    return (Point){velocity.x + change.x / square, velocity.y + change.y / square};
}

static Vec vec_of_point(Scratch *s, Point p) {
    return (Vec){exact_near_double(s, p.x), exact_near_double(s, p.y)};
}

NOT_INLINE static Bounces resolve_exactly(Scratch *s, Body *body, Touches *touches,
                                          double restitution) {
    const ScratchMark mark = scratch_mark(s);
    Place places[MOST_TOUCHES];
    Vec normals[MOST_TOUCHES];
    for (size_t i = 0; i < touches->count; i++) {
        places[i] = touches->all[i].place;
        normals[i] = vec_of_point(s, touches->all[i].normal);
    }
    Manifold manifold = {.places = places, .count = (uint32_t)touches->count, .normals = normals};
    const Surface surface = {exact_near_double(s, restitution),
                             exact_near_double(s, body->friction)};
    const Resolution out = resolve(s, &manifold, vec_of_point(s, body->velocity), &surface);
    for (size_t i = 0; i < touches->count; i++) {
        touches->all[i].place = places[i];
    }
    body->velocity = scaled_point(s, &out.velocity, 0);
    scratch_rewind(s, mark);
    return (Bounces){out.bounces, out.is_jammed};
}

// Bounces that shrink until they are lost in rounding are a jam.
Bounces bounce(Scratch *s, Body *body, Touches *touches, double restitution) {
    const double speed = point_extent(body->velocity);
    Point velocity = body->velocity;
    double last = speed;
    for (int count = 0; count <= MOST_QUICK_BOUNCES; count++) {
        Obstacle *met = bounce_first_met(touches, velocity, speed);
        if (met == NULL) {
            const bool is_jammed = count > 2 && last <= LEVEL_SHARE * speed;
            const bool is_spent =
                (is_jammed || restitution == 0) && point_extent(velocity) <= LEVEL_SHARE * speed;
            body->velocity = is_spent ? (Point){0, 0} : velocity;
            return (Bounces){is_jammed ? COUNTLESS : count, is_jammed};
        }
        met->place.is_struck = true;
        last = -point_dot(velocity, met->normal);
        velocity = reflect_quickly(velocity, met->normal, restitution, body->friction);
    }
    return resolve_exactly(s, body, touches, restitution);
}
