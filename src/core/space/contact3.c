#include "core/space/contact3.h"

SurdVec3 contact_point3_unit_normal(Scratch *s, const ContactPoint3 *point) {
    assert(contact_point3_has_normal(s, point));
    return surd_vec3_scale(s, &point->normal,
                           surd_div(s, surd_of(exact_int(1)), point->normal_length));
}

// Returns the centre moved this far along the unit normal.
static SurdVec3 move_centre(Scratch *s, const ContactPoint3 *point, Surd distance) {
    if (surd_sign(s, distance) == 0) {
        return point->centre;
    }
    return surd_vec3_along(s, &point->centre, &point->normal,
                           surd_div(s, distance, point->normal_length));
}

SurdVec3 contact_point3_position(Scratch *s, const ContactPoint3 *point) {
    return move_centre(s, point, surd_negate(point->height));
}

static ExactVec3 relative_velocity(Scratch *s, const Ball *ball, const ContactRules *rules) {
    return exact_vec3_sub(s, ball->velocity, surface_velocity3(&rules->surface));
}

// The static test

// A centre that is on a two-sided wall takes the normal that opposes its velocity. If none does, it
// takes what would be the left in the plane: the front of a plane, the inside of a sphere, and the
// left of a line as seen from above. A vertical line has the x axis.
static ExactVec3 normal_on_wall(Scratch *s, const Nearest3 *nearest, ExactVec3 velocity) {
    const Shape3 *shape = nearest->shape;
    const ExactVec3 back = exact_vec3_negate(velocity);
    if (shape->kind != SHAPE3_STRAIGHT) {
        const int sign = exact_sign(exact_vec3_dot(s, nearest->outward, back));
        const bool is_outward = sign > 0 || (sign == 0 && shape->kind == SHAPE3_PLANE);
        return is_outward ? nearest->outward : exact_vec3_negate(nearest->outward);
    }
    if (exact_is_zero(shape->length2)) {
        return back;
    }
    const ExactVec3 across = shape3_perpendicular(s, shape, back);
    if (!exact_vec3_is_zero(across)) {
        return across;
    }
    const ExactVec left = exact_vec_perp(shape->direction.xy);
    return exact_vec3(exact_vec_is_zero(left) ? (ExactVec){exact_int(1)} : left, exact_int(0));
}

void contact3_find(Scratch *s, const Shape3 *shape, const Ball *ball, const ContactRules *rules,
                   Contact3 *contact) {
    const bool is_one_sided = rules->one_sided && shape->kind != SHAPE3_STRAIGHT;
    const Nearest3 nearest = nearest3_find(s, shape, ball->centre);
    ExactVec3 normal = nearest.outward;
    Exact normal2 = nearest.outward2;
    Surd height = nearest.distance;
    if (is_one_sided && side_is_negative(nearest.side)) {
        normal = exact_vec3_negate(normal);
        height = surd_negate(height);
    } else if (!is_one_sided && nearest.side == SIDE_ON) {
        normal = normal_on_wall(s, &nearest, relative_velocity(s, ball, rules));
        normal2 = exact_vec3_dot(s, normal, normal);
        height = surd_of(exact_int(0));
    }
    const Surd gap = surd_sub_exact(s, height, ball->radius);
    *contact = (Contact3){
        ball,    rules,
        nearest, {surd_vec3_of(ball->centre), surd_vec3_of(normal), surd_root(normal2), height},
        gap,     contact_state_of(s, gap, rules->tolerance)};
}

// Whether the wall is a hollow sphere, and the ball meets it from the inside.
static bool is_in_hollow(Scratch *s, const Contact3 *contact) {
    const Shape3 *shape = contact->nearest.shape;
    if (shape->kind != SHAPE3_SPHERE || contact->rules->one_sided) {
        return false;
    }
    const SurdVec3 radial = surd_vec3_of(exact_vec3_sub(s, contact->ball->centre, shape->origin));
    return surd_sign(s, surd_vec3_dot(s, &radial, &contact->point.normal)) <= 0;
}

bool contact3_push_out(Scratch *s, const Contact3 *contact, SurdVec3 *centre) {
    *centre = contact->point.centre;
    if (surd_sign(s, contact->gap) >= 0) {
        return true;
    }
    const bool is_too_large =
        is_in_hollow(s, contact) &&
        exact_compare(s, contact->ball->radius, contact->nearest.shape->radius) > 0;
    if (is_too_large || !contact_point3_has_normal(s, &contact->point)) {
        return false;
    }
    *centre = move_centre(s, &contact->point, surd_negate(contact->gap));
    return true;
}

// From the very centre of a hollow sphere, a ball meets the point that it is heading for.
bool contact3_is_approaching(Scratch *s, const Contact3 *contact, SurdVec3 *normal) {
    const ExactVec3 relative = relative_velocity(s, contact->ball, contact->rules);
    const bool is_at_centre =
        is_in_hollow(s, contact) &&
        surd_compare_exact(s, contact->point.height, contact->nearest.shape->radius) == 0;
    const SurdVec3 velocity = surd_vec3_of(relative);
    *normal = is_at_centre ? surd_vec3_of(exact_vec3_negate(relative)) : contact->point.normal;
    return contact->state != CONTACT_CLEAR && surd_sign(s, surd_vec3_dot(s, &velocity, normal)) < 0;
}

// The swept test, in the frame of the wall

// Ray-sphere intersection, which for a cylinder is the same across its axis: the discriminant and
// the roots of |start + rate * t|² = length².
typedef struct {
    int crossings;       // the sign of the discriminant
    bool is_approaching; // the ray starts outside, and is getting nearer
    Surd entry, exit;    // with no crossing, both are the closest approach
} RaySphere;

static RaySphere intersect(Scratch *s, Offset offset, Exact length) {
    const Exact a = exact_vec3_dot(s, offset.rate, offset.rate);
    const Exact half_b = exact_vec3_dot(s, offset.start, offset.rate);
    const Exact c =
        exact_sub(s, exact_vec3_dot(s, offset.start, offset.start), exact_square(s, length));
    const Exact discriminant = exact_sub(s, exact_square(s, half_b), exact_mul(s, a, c));
    const Exact radicand = exact_sign(discriminant) > 0 ? discriminant : exact_int(0);
    return (RaySphere){exact_sign(discriminant),
                       exact_sign(c) > 0 && exact_sign(half_b) < 0,
                       {exact_negate(half_b), exact_int(-1), radicand, a},
                       {exact_negate(half_b), exact_int(1), radicand, a}};
}

// Finds when the offset shrinks to this length. A graze does not count, unless the length is 0 and
// the centre goes right through.
static bool find_entry(Scratch *s, Offset offset, Exact length, Surd *time) {
    const RaySphere ray = intersect(s, offset, length);
    *time = ray.entry;
    return ray.is_approaching && ray.crossings >= (exact_is_zero(length) ? 0 : 1);
}

// Takes the hit if it is no later than the one so far.
static void offer_hit(Scratch *s, Sweep3 *sweep, Surd time, Feature feature, Offset offset,
                      Surd length) {
    if (surd_compare(s, time, sweep->time) <= 0) {
        sweep->hit = true;
        sweep->time = time;
        sweep->feature = feature;
        sweep->offset = offset;
        sweep->point.normal_length = length;
    }
}

// The height over a plane, times |n|, falls steadily until it is the radius times |n|.
static void sweep_plane(Scratch *s, const Nearest3 *start, Sweep3 *sweep) {
    const Ball *ball = &sweep->relative;
    const Exact closing = exact_negate(exact_vec3_dot(s, start->outward, ball->velocity));
    if (exact_sign(closing) > 0) {
        const Exact height = exact_abs(shape3_plane_value(s, start->shape, ball->centre));
        const Surd time = {height, exact_negate(ball->radius), start->outward2, closing};
        offer_hit(s, sweep, time, FEATURE_FACE, (Offset){start->outward},
                  surd_root(start->outward2));
    }
}

// From outside, the centre is stopped at the sum of the radii from that of a sphere or an end.
static void sweep_sphere(Scratch *s, const Shape3 *shape, Feature feature, Sweep3 *sweep) {
    const Ball *ball = &sweep->relative;
    const Offset offset = {exact_vec3_sub(s, ball->centre, shape3_vertex(s, shape, feature)),
                           ball->velocity};
    const Exact length = exact_add(s, ball->radius, shape->radius);
    Surd time;
    if (find_entry(s, offset, length, &time)) {
        offer_hit(s, sweep, time, feature, offset, surd_of(length));
    }
}

// From inside, it is stopped at their difference. A ball that never leaves the wall starts to move
// into it at its closest approach to the middle.
static void sweep_hollow(Scratch *s, const Shape3 *sphere, Sweep3 *sweep) {
    const Ball *ball = &sweep->relative;
    const Offset inward = {exact_vec3_sub(s, sphere->origin, ball->centre),
                           exact_vec3_negate(ball->velocity)};
    const Exact room = exact_sub(s, sphere->radius, ball->radius);
    const Exact length = exact_sign(room) > 0 ? room : exact_int(0);
    offer_hit(s, sweep, intersect(s, inward, length).exit, FEATURE_FACE, inward, surd_of(length));
}

// A straight shape that is grown by the radius is a capsule: a sphere round each end, and the part
// of a cylinder that is abreast of the face.
static void sweep_straight(Scratch *s, const Shape3 *line, Sweep3 *sweep) {
    const Ball *ball = &sweep->relative;
    if (line->extent != EXTENT_LINE) {
        sweep_sphere(s, line, FEATURE_START, sweep);
    }
    if (line->extent == EXTENT_SEGMENT) {
        sweep_sphere(s, line, FEATURE_END, sweep);
    }
    const ExactVec3 ap = exact_vec3_sub(s, ball->centre, line->origin);
    const Offset offset = {shape3_perpendicular(s, line, ap),
                           shape3_perpendicular(s, line, ball->velocity)};
    const Exact length = exact_mul(s, ball->radius, line->length2);
    Surd time;
    if (!find_entry(s, offset, length, &time)) {
        return;
    }
    const Surd along =
        surd_add_exact(s, surd_scale(s, time, exact_vec3_dot(s, line->direction, ball->velocity)),
                       exact_vec3_dot(s, line->direction, ap));
    if ((line->extent == EXTENT_LINE || surd_sign(s, along) >= 0) &&
        (line->extent != EXTENT_SEGMENT || surd_compare_exact(s, along, line->length2) <= 0)) {
        offer_hit(s, sweep, time, FEATURE_FACE, offset, surd_of(length));
    }
}

// The distance from a convex shape is a convex function of time. So a ball that starts in contact
// and is not moving in never will be, unless it is inside a hollow sphere.
static void find_hit(Scratch *s, const Contact3 *start, Sweep3 *sweep) {
    const Shape3 *shape = start->nearest.shape;
    SurdVec3 normal;
    if (contact3_is_approaching(s, start, &normal)) {
        sweep->hit = true;
        sweep->time = surd_of(exact_int(0));
    } else if (is_in_hollow(s, start)) {
        sweep_hollow(s, shape, sweep);
    } else if (start->state != CONTACT_CLEAR) {
        return;
    } else if (shape->kind == SHAPE3_PLANE) {
        sweep_plane(s, &start->nearest, sweep);
    } else if (shape->kind == SHAPE3_SPHERE) {
        sweep_sphere(s, shape, FEATURE_FACE, sweep);
    } else {
        sweep_straight(s, shape, sweep);
    }
}

// At a rational time the static test applies. It covers a ball that starts in contact and a centre
// that is on the wall, and leaves the bounce its one square root for friction.
static ContactPoint3 contact_at(Scratch *s, const Shape3 *shape, Ball ball,
                                const ContactRules *rules, Exact time) {
    Contact3 contact;
    ball.centre = exact_vec3_add(s, ball.centre, exact_vec3_scale(s, ball.velocity, time));
    contact3_find(s, shape, &ball, rules, &contact);
    ContactPoint3 point = contact.point;
    if (!contact3_is_approaching(s, &contact, &point.normal) && shape->kind == SHAPE3_STRAIGHT) {
        point.normal = VEC3(exact_vec3_negate(ball.velocity)); // along the line, into its end
    }
    point.normal_length = surd_vec3_length(s, &point.normal);
    return point;
}

static SurdVec3 offset_at(Scratch *s, Offset offset, Surd time) {
    const SurdVec3 start = VEC3(offset.start);
    const SurdVec3 rate = VEC3(offset.rate);
    return surd_vec3_along(s, &start, &rate, time);
}

Sweep3 sweep3_find(Scratch *s, const Shape3 *shape, const Ball *ball, const ContactRules *rules,
                   Surd duration) {
    const ContactRules still = {.one_sided = rules->one_sided};
    Sweep3 sweep = {.time = duration,
                    .relative = {ball->centre, contact_reach(s, ball->radius, rules),
                                 relative_velocity(s, ball, rules)}};
    if (!exact_vec3_is_zero(sweep.relative.velocity)) {
        Contact3 start;
        contact3_find(s, shape, &sweep.relative, &still, &start);
        find_hit(s, &start, &sweep);
    }
    Exact time;
    if (sweep.hit && surd_to_exact(s, sweep.time, &time)) {
        sweep.time = surd_of(time);
        sweep.point = contact_at(s, shape, sweep.relative, &still, time);
    } else if (sweep.hit) {
        sweep.point.normal = offset_at(s, sweep.offset, sweep.time);
        sweep.point.height = surd_of(sweep.relative.radius);
    }
    sweep.point.centre = offset_at(s, (Offset){ball->centre, ball->velocity}, sweep.time);
    return sweep;
}
