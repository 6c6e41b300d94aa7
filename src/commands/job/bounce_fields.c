#include "commands/job/bounce_fields.h"

static const SurdVec3 *velocity_out(Scratch *s, void *result) {
    return ((const BounceResult *)result)->get_velocity(s, result);
}

const SurdVec3 *bounce_get_wall_velocity(Scratch *s, void *result) {
    return velocity_out(s, result) != NULL ? &((const BounceResult *)result)->wall_velocity : NULL;
}

static Value length_of(Scratch *s, const SurdVec3 *v) {
    if (v == NULL) {
        return value_empty();
    }
    return value_if_in_range(value_of_surd(s, surd_vec3_length(s, v)));
}

static Value heading_of(Scratch *s, const SurdVec3 *v) {
    return v != NULL
               ? value_of_angle(s, angle_from_vector(s, surd_vec_x(&v->xy), surd_vec_y(&v->xy)))
               : value_empty();
}

Value bounce_get_speed_out(Scratch *s, void *result) {
    return length_of(s, velocity_out(s, result));
}

Value bounce_get_heading_out(Scratch *s, void *result) {
    return heading_of(s, velocity_out(s, result));
}

Value bounce_get_wall_speed_out(Scratch *s, void *result) {
    return length_of(s, bounce_get_wall_velocity(s, result));
}

Value bounce_get_wall_heading_out(Scratch *s, void *result) {
    return heading_of(s, bounce_get_wall_velocity(s, result));
}

Value bounce_get_impulse(Scratch *s, void *result) {
    const BounceResult *r = result;
    const SurdVec3 *out = velocity_out(s, result);
    if (out == NULL) {
        return value_empty();
    }
    const SurdVec3 impulse = bounce_impulse(s, &r->job->masses, *r->velocity_in, out);
    return length_of(s, &impulse);
}

Value bounce_get_energy_lost(Scratch *s, void *result) {
    const BounceResult *r = result;
    const SurdVec3 *out = velocity_out(s, result);
    if (out == NULL) {
        return value_empty();
    }
    return value_if_in_range(value_of_surd(
        s, bounce_energy_lost(s, &r->job->masses, *r->velocity_in, out, &r->job->rules.surface)));
}
