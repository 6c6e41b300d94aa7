#include "core/motion/float_contact.h"

#include "base/memory.h"
#include "core/collide/resolve.h"

#include <string.h>

enum {
    MAX_LIFTS = 8,
    MAX_FLOAT_BOUNCES = 4096, // at one instant, before resolve_contacts takes over
};

// The manifold

static bool comes_before(const Obstacle *a, const Obstacle *b) {
    if (a->contact.edge != b->contact.edge) {
        return a->contact.edge < b->contact.edge;
    }
    return a->contact.feature < b->contact.feature;
}

// The first obstacle whose gap is the greatest, for a sign of 1, or the least, for -1.
static Obstacle *extreme_gap(FloatManifold *manifold, int sign) {
    assert(manifold->count > 0);
    Obstacle *found = manifold->points;
    for (size_t i = 1; i < manifold->count; i++) {
        if (sign * manifold->points[i].gap > sign * found->gap) {
            found = &manifold->points[i];
        }
    }
    return found;
}

void float_manifold_add(FloatManifold *manifold, const Obstacle *obstacle) {
    if (manifold->count == FLOAT_MANIFOLD_MAX_POINTS) {
        Obstacle *farthest = extreme_gap(manifold, 1);
        if (farthest->gap <= obstacle->gap) {
            return;
        }
        manifold->count--;
        memmove(farthest, farthest + 1,
                (size_t)(manifold->points + manifold->count - farthest) * sizeof *farthest);
    }
    size_t i = manifold->count++;
    for (; i > 0 && comes_before(obstacle, &manifold->points[i - 1]); i--) {
        manifold->points[i] = manifold->points[i - 1];
    }
    manifold->points[i] = *obstacle;
}

void float_manifold_add_tip(FloatManifold *manifold, uint32_t edge, Vec2d normal) {
    float_manifold_add(manifold, &(Obstacle){contact_point_at(edge, FEATURE_START, 1), 0, normal});
}

// A concave arc of the ball's own radius touches it all along. The contact points that can act on
// the ball are those straight ahead of it, behind it and below it.
static void add_fitting_arc(const Body *body, Obstacle arc, FloatManifold *manifold) {
    const Vec2d directions[] = {body->velocity, vec2d_scale(body->velocity, -1), body->gravity};
    arc.curvature = 0;
    for (size_t i = 0; i < COUNT_OF(directions); i++) {
        if (vec2d_max_norm(directions[i]) == 0) {
            continue;
        }
        arc.normal = vec2d_scale(vec2d_normalize(directions[i]), -1);
        const Vec2d touched = vec2d_mul_add(body->position, arc.normal, -body->radius);
        if (obstacle_end_margin(body, &arc, touched) > 0) {
            float_manifold_add(manifold, &arc);
        }
    }
}

ALWAYS_INLINE void add_face(const Body *body, uint32_t index, double reach,
                            FloatManifold *manifold) {
    Obstacle face;
    obstacle_set_face(&face, body, index, 1);
    if (face.gap < -body->radius) {
        obstacle_set_face(&face, body, index, -1);
    }
    if (face.gap > reach) {
        return;
    }
    const bool is_at_arc_centre = face.curvature * reach <= -1;
    if (is_at_arc_centre && face.gap > -reach) {
        add_fitting_arc(body, face, manifold);
    } else if (obstacle_end_margin(body, &face, body->position) >= -body_slop(body)) {
        float_manifold_add(manifold, &face);
    }
}

static void add_edge(const Body *body, uint32_t index, const Bounds *near,
                     FloatManifold *manifold) {
    const FloatEdge *edge = &body->wall->edges[index];
    const double reach = body_touch_gap(body);
    if (edge->face != FACE_NONE) {
        add_face(body, index, reach, manifold);
    }
    for (int end = 0; end < 2; end++) {
        if (edge->owns_vertex[end] &&
            bounds_overlap(*near, (Bounds){edge->ends[end], edge->ends[end]})) {
            const Obstacle vertex = obstacle_of_vertex(body, index, end);
            if (vertex.gap <= reach) {
                float_manifold_add(manifold, &vertex);
            }
        }
    }
}

// Position correction. The ball moves out along the normal of the deepest obstacle, but never so
// far that another would then be deeper.
NOT_INLINE static void lift(Body *body, FloatManifold *manifold, const Obstacle *deepest) {
    double height = -deepest->gap;
    for (size_t i = 0; i < manifold->count; i++) {
        const Obstacle *other = &manifold->points[i];
        const double cosine = vec2d_dot(other->normal, deepest->normal);
        if (cosine < 0) {
            height = min_double(height, (other->gap - deepest->gap) / (1 - cosine));
        }
    }
    const Vec2d move = vec2d_scale(deepest->normal, height);
    body->position = vec2d_add(body->position, move);
    for (size_t i = 0; i < manifold->count; i++) {
        manifold->points[i] = obstacle_after(&manifold->points[i], move);
    }
}

double float_manifold_lift(Body *body, FloatManifold *manifold) {
    if (manifold->count == 0) {
        return 0;
    }
    const double min_gap = -body_slop(body) / 2;
    for (int lifts = 0;; lifts++) {
        const Obstacle *deepest = extreme_gap(manifold, -1);
        if (lifts == MAX_LIFTS || !(deepest->gap < min_gap)) {
            return deepest->gap;
        }
        lift(body, manifold, deepest);
    }
}

// A vertex that lies in a face, or behind it, adds no direction of its own. Giving it the face's
// normal prevents a ghost collision at a flat joint.
static void hide_vertex(const Body *body, Obstacle *vertex, const Obstacle *face) {
    const Vec2d to_vertex = vec2d_scale(vertex->normal, -1 / vertex->curvature);
    if (obstacle_after(face, to_vertex).gap + body->radius <= 2 * body_slop(body)) {
        vertex->normal = face->normal;
    }
}

// Two obstacles whose normals are nearly opposite, and that leave just room for the ball where they
// are closest, are a slot. The width there is less than here by angle² / (2 × their curvatures).
// The normals of a slot are made exactly opposite, and the flatter obstacle's changes the less.
static void straighten_slot(const Body *body, Obstacle *a, Obstacle *b) {
    const double angle = fabs(vec2d_cross(a->normal, b->normal));
    if (vec2d_dot(a->normal, b->normal) >= 0 || angle >= SLOT_FRACTION) {
        return;
    }
    const double width = max_double(a->gap + b->gap + 4 * body_slop(body), 0);
    if (angle <= NOISE_FRACTION || angle * angle <= 2 * (a->curvature + b->curvature) * width) {
        const double curvatures = fabs(a->curvature) + fabs(b->curvature);
        const double weight = curvatures > 0 ? fabs(a->curvature) / curvatures : 0;
        a->normal = vec2d_normalize(vec2d_lerp(a->normal, vec2d_scale(b->normal, -1), weight));
        b->normal = vec2d_scale(a->normal, -1);
    }
}

// A slot that narrows in both directions leaves the ball no room to move, though neither side is in
// its way to first order. A tip at each end holds it.
static void close_pocket(const Body *body, FloatManifold *manifold) {
    for (size_t i = 0; i < manifold->count; i++) {
        for (size_t j = 0; j < i; j++) {
            const Obstacle a = manifold->points[j];
            const Obstacle b = manifold->points[i];
            const double narrowing = -(a.curvature + b.curvature);
            const double angle = vec2d_length(vec2d_add(a.normal, b.normal));
            if (narrowing > 0 && angle * angle <= 2 * narrowing * body_touch_gap(body)) {
                float_manifold_add_tip(manifold, a.contact.edge, vec2d_perp(a.normal));
                float_manifold_add_tip(manifold, a.contact.edge, vec2d_perp(b.normal));
                return;
            }
        }
    }
}

static void reconcile_normals(const Body *body, FloatManifold *manifold) {
    Obstacle *const end = manifold->points + manifold->count;
    for (Obstacle *a = manifold->points; a < end; a++) {
        for (Obstacle *b = a + 1; b < end; b++) {
            straighten_slot(body, a, b);
        }
    }
    for (Obstacle *vertex = manifold->points; vertex < end; vertex++) {
        for (const Obstacle *face = manifold->points; face < end; face++) {
            if (!obstacle_is_face(vertex) && obstacle_is_face(face)) {
                hide_vertex(body, vertex, face);
            }
        }
    }
}

bool float_manifold_find(Body *body, FloatManifold *manifold) {
    assert(!body_is_point(body));
    const Bounds centre = {body->position, body->position};
    NearEdges edges;
    near_edges_begin(&edges, body->wall,
                     bounds_inflate(centre, body->radius + body_touch_gap(body)));
    manifold->count = 0;
    for (uint32_t index; (index = near_edges_next(&edges)) != NO_EDGE;) {
        add_edge(body, index, &edges.bounds, manifold);
    }
    const double least_gap = float_manifold_lift(body, manifold);
    if (manifold->count > 1) {
        reconcile_normals(body, manifold);
        close_pocket(body, manifold);
    }
    return least_gap > -body->radius / 2;
}

// Bounces

// One impulse, with restitution and Coulomb friction. Dividing by the normal's square keeps the
// normal's rounding from adding up in the energy.
static Vec2d apply_impulse(Vec2d velocity, Vec2d normal, double restitution, double friction) {
    const double normal_impulse = -(1 + restitution) * vec2d_dot(velocity, normal);
    const double along = vec2d_cross(normal, velocity);
    const double friction_impulse =
        copysign(min_double(friction * normal_impulse, fabs(along)), along);
    const Vec2d change =
        vec2d_mul_add(vec2d_scale(normal, normal_impulse), vec2d_perp(normal), -friction_impulse);
    const double square = vec2d_dot(normal, normal);
    return (Vec2d){velocity.x + change.x / square, velocity.y + change.y / square};
}

static ExactVec to_exact_vec(Scratch *s, Vec2d v) {
    return (ExactVec){exact_from_double(s, v.x), exact_from_double(s, v.y)};
}

// Hands the bounces to the exact solver, which can skip the millions that a narrow wedge takes.
NOT_INLINE static Bounces resolve_exactly(Scratch *s, Body *body, FloatManifold *manifold,
                                          double restitution) {
    const ScratchMark mark = scratch_mark(s);
    ContactPoint contacts[FLOAT_MANIFOLD_MAX_POINTS];
    ExactVec normals[FLOAT_MANIFOLD_MAX_POINTS];
    for (size_t i = 0; i < manifold->count; i++) {
        contacts[i] = manifold->points[i].contact;
        normals[i] = to_exact_vec(s, manifold->points[i].normal);
    }
    Manifold exact = {.points = contacts, .count = (uint32_t)manifold->count, .normals = normals};
    const Surface surface = {exact_from_double(s, restitution),
                             exact_from_double(s, body->friction)};
    const Resolution out = resolve_contacts(s, &exact, to_exact_vec(s, body->velocity), &surface);
    for (size_t i = 0; i < manifold->count; i++) {
        manifold->points[i].contact = contacts[i];
    }
    body->velocity = surd_vec_to_vec2d(s, &out.velocity, 0);
    scratch_rewind(s, mark);
    return (Bounces){out.bounces, out.is_jammed, MAX_FLOAT_BOUNCES};
}

// Sequential impulses. Bounces that shrink until they are lost in rounding would have gone on for
// ever, so they are a jam.
Bounces float_manifold_resolve(Scratch *s, Body *body, FloatManifold *manifold,
                               double restitution) {
    const double speed = vec2d_max_norm(body->velocity);
    Vec2d velocity = body->velocity;
    double last_approach = speed;
    for (int count = 0; count <= MAX_FLOAT_BOUNCES; count++) {
        Obstacle *met = float_manifold_first_approached(manifold, velocity, speed);
        if (met == NULL) {
            const bool is_jammed = count > 2 && last_approach <= TANGENT_FRACTION * speed;
            const bool has_stopped = (is_jammed || restitution == 0) &&
                                     vec2d_max_norm(velocity) <= TANGENT_FRACTION * speed;
            body->velocity = has_stopped ? (Vec2d){0, 0} : velocity;
            return (Bounces){is_jammed ? INFINITE_BOUNCES : count, is_jammed, count};
        }
        met->contact.is_struck = true;
        last_approach = -vec2d_dot(velocity, met->normal);
        velocity = apply_impulse(velocity, met->normal, restitution, body->friction);
    }
    return resolve_exactly(s, body, manifold, restitution);
}

// Support

static const Support flying = {MODE_FLYING, {.contact.edge = NO_EDGE}};

// Of the obstacle's two unit tangents, the one that is nearer to this direction.
static Vec2d tangent_toward(const Obstacle *obstacle, Vec2d direction) {
    return vec2d_scale(vec2d_perp(obstacle->normal),
                       copysign(1, vec2d_cross(obstacle->normal, direction)));
}

static bool is_blocked(const FloatManifold *manifold, Vec2d direction) {
    for (size_t i = 0; i < manifold->count; i++) {
        if (vec2d_dot(direction, manifold->points[i].normal) < -TANGENT_FRACTION) {
            return true;
        }
    }
    return false;
}

static double downhill_force(const Body *body, const Obstacle *obstacle) {
    return fabs(vec2d_cross(obstacle->normal, body->gravity));
}

// Static friction holds a ball on a slope whose gradient is at most the coefficient. Within the
// touch gap of the bottom of a bowl, the slope counts as level.
static bool friction_holds(const Body *body, const Obstacle *obstacle) {
    const double normal_force = obstacle_normal_force(body, obstacle);
    const double level = NOISE_FRACTION - min_double(obstacle->curvature, 0) * body_touch_gap(body);
    return normal_force > 0 && downhill_force(body, obstacle) - body->friction * normal_force <=
                                   level * vec2d_max_norm(body->gravity);
}

static bool is_pressed(const Body *body, const Obstacle *obstacle, bool was_supported) {
    const double noise = NOISE_FRACTION * vec2d_max_norm(body->gravity);
    const double normal_force = obstacle_normal_force(body, obstacle);
    if (was_supported && obstacle->curvature == 0) {
        return normal_force >= -noise;
    }
    return normal_force > noise;
}

// Of two obstacles that the ball could slide on, the one that presses harder keeps it off the
// other.
static void consider_slide(const Body *body, const Obstacle *obstacle, Vec2d direction,
                           Support *best) {
    if (obstacle_distance_to_end(body, obstacle, direction) <= body_slop(body)) {
        return;
    }
    bool is_better = best->mode != MODE_SLIDING;
    if (!is_better) {
        const double lead =
            obstacle_normal_force(body, obstacle) - obstacle_normal_force(body, &best->obstacle);
        is_better = lead > 0 || (lead == 0 && obstacle->curvature < best->obstacle.curvature);
    }
    if (is_better) {
        *best = (Support){MODE_SLIDING, *obstacle, direction};
    }
}

static Support support_at_rest(const Body *body, const FloatManifold *manifold,
                               bool was_supported) {
    if (!body_has_gravity(body)) {
        return manifold->count > 0 ? (Support){MODE_STUCK, manifold->points[0]}
                                   : (Support){MODE_STUCK, flying.obstacle};
    }
    Support best = flying;
    for (size_t i = 0; i < manifold->count; i++) {
        const Obstacle *obstacle = &manifold->points[i];
        if (friction_holds(body, obstacle)) {
            return (Support){MODE_STUCK, *obstacle};
        }
        if (!is_pressed(body, obstacle, was_supported)) {
            continue;
        }
        const Vec2d downhill = tangent_toward(obstacle, body->gravity);
        if (!is_blocked(manifold, downhill)) {
            consider_slide(body, obstacle, downhill, &best);
        } else if (best.mode == MODE_FLYING) {
            best = (Support){MODE_STUCK, *obstacle};
        }
    }
    return best;
}

static void support_in_motion(Support *best, const Body *body, const FloatManifold *manifold,
                              bool was_supported, const Obstacle *released) {
    const double speed = vec2d_max_norm(body->velocity);
    *best = flying;
    for (size_t i = 0; i < manifold->count; i++) {
        const Obstacle *obstacle = &manifold->points[i];
        const bool runs_along =
            vec2d_dot(body->velocity, obstacle->normal) <= TANGENT_FRACTION * speed;
        if (runs_along && is_pressed(body, obstacle, was_supported) &&
            (released == NULL || !obstacle_is_same(obstacle, released))) {
            consider_slide(body, obstacle, tangent_toward(obstacle, body->velocity), best);
        }
    }
}

void support_find(Support *support, const Body *body, const FloatManifold *manifold,
                  bool was_supported, const Obstacle *released) {
    if (vec2d_max_norm(body->velocity) == 0) {
        *support = support_at_rest(body, manifold, was_supported);
    } else {
        support_in_motion(support, body, manifold, was_supported, released);
    }
    // A slide keeps to the true curve, though the manifold may have changed its normal.
    if (support->mode == MODE_SLIDING && support->obstacle.curvature != 0 && manifold->count > 1) {
        const ContactPoint contact = support->obstacle.contact;
        support->obstacle =
            contact.feature == FEATURE_FACE
                ? obstacle_of_round_face(body, contact.edge, contact.side)
                : obstacle_of_vertex(body, contact.edge, contact.feature == FEATURE_END);
        support->direction = tangent_toward(&support->obstacle, support->direction);
    }
}

bool is_caught_in_groove(const Body *body, const FloatManifold *manifold) {
    const double gravity = vec2d_length(body->gravity);
    const double kinetic_energy = vec2d_dot(body->velocity, body->velocity) / 2;
    if (kinetic_energy > gravity * MIN_HOP_FRACTION * body->scene) {
        return false;
    }
    bool is_pressed_in = false;
    for (size_t i = 0; i < manifold->count; i++) {
        const Obstacle *obstacle = &manifold->points[i];
        if (vec2d_dot(body->gravity, obstacle->normal) >= 0) {
            continue;
        }
        const bool is_level = downhill_force(body, obstacle) <= TANGENT_FRACTION * gravity;
        if (is_level || !is_blocked(manifold, tangent_toward(obstacle, body->gravity))) {
            return false;
        }
        is_pressed_in = true;
    }
    return is_pressed_in;
}
