#include "core/number/vec3.h"

ExactVec3 exact_vec3_add(Scratch *s, ExactVec3 u, ExactVec3 v) {
    return exact_vec3(exact_vec_add(s, u.xy, v.xy), exact_add(s, u.z, v.z));
}

ExactVec3 exact_vec3_sub(Scratch *s, ExactVec3 u, ExactVec3 v) {
    return exact_vec3(exact_vec_sub(s, u.xy, v.xy), exact_sub(s, u.z, v.z));
}

ExactVec3 exact_vec3_scale(Scratch *s, ExactVec3 v, Exact factor) {
    return exact_vec3(exact_vec_scale(s, v.xy, factor), exact_mul(s, v.z, factor));
}

// Each component is the 2D cross product of the other two.
ExactVec3 exact_vec3_cross(Scratch *s, ExactVec3 u, ExactVec3 v) {
    ExactVec3 product;
    for (Axis axis = AXIS_X; axis < AXIS_COUNT; axis++) {
        const size_t i = (axis + 1) % AXIS_COUNT;
        const size_t j = (axis + 2) % AXIS_COUNT;
        product.at[axis] =
            exact_vec_cross(s, (ExactVec){u.at[i], u.at[j]}, (ExactVec){v.at[i], v.at[j]});
    }
    return product;
}

Exact exact_vec3_dot(Scratch *s, ExactVec3 u, ExactVec3 v) {
    return exact_add(s, exact_vec_dot(s, u.xy, v.xy), exact_mul(s, u.z, v.z));
}

SurdVec3 surd_vec3_from(Scratch *s, const Surd components[AXIS_COUNT]) {
    return (SurdVec3){surd_vec_from_xy(s, components[AXIS_X], components[AXIS_Y]),
                      components[AXIS_Z]};
}

SurdVec3 surd_vec3_along(Scratch *s, const SurdVec3 *origin, const SurdVec3 *direction,
                         Surd amount) {
    const SurdVec3 step = surd_vec3_scale(s, direction, amount);
    return surd_vec3_add(s, origin, &step);
}

SurdVec3 surd_vec3_add(Scratch *s, const SurdVec3 *u, const SurdVec3 *v) {
    return (SurdVec3){surd_vec_add(s, &u->xy, &v->xy), surd_add(s, u->z, v->z)};
}

SurdVec3 surd_vec3_sub(Scratch *s, const SurdVec3 *u, const SurdVec3 *v) {
    return (SurdVec3){surd_vec_sub(s, &u->xy, &v->xy), surd_sub(s, u->z, v->z)};
}

// Whether z is 0 and not marked as rounded, as it is in 2D. Its products then need no arithmetic.
static inline bool is_in_plane(const SurdVec3 *v) {
    return exact_is_zero(v->z.a) && exact_is_zero(v->z.b) && exact_is_inline(v->z.d);
}

SurdVec3 surd_vec3_scale(Scratch *s, const SurdVec3 *v, Surd factor) {
    const bool keeps_z = is_in_plane(v) && exact_is_inline(factor.d);
    return (SurdVec3){surd_vec_scale(s, &v->xy, factor),
                      keeps_z ? v->z : surd_mul(s, v->z, factor)};
}

Surd surd_vec3_dot(Scratch *s, const SurdVec3 *u, const SurdVec3 *v) {
    if (is_in_plane(u) && is_in_plane(v)) {
        return surd_vec_dot(s, &u->xy, &v->xy);
    }
    return surd_add(s, surd_vec_dot(s, &u->xy, &v->xy), surd_mul(s, u->z, v->z));
}
