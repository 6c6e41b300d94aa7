// No vector is normalised. Each distance is a product of vectors over the length of `outward`, so
// it has one square root.
#include "core/space/shape3.h"

Shape3 shape3_between(Scratch *s, ExactVec3 a, ExactVec3 b, Extent extent) {
    const ExactVec3 ab = exact_vec3_sub(s, b, a);
    return (Shape3){SHAPE3_STRAIGHT, a, ab, exact_vec3_dot(s, ab, ab), extent};
}

Shape3 shape3_plane(Scratch *s, ExactVec3 normal, Exact constant) {
    assert(!exact_vec3_is_zero(normal));
    return (Shape3){.kind = SHAPE3_PLANE,
                    .direction = normal,
                    .length2 = exact_vec3_dot(s, normal, normal),
                    .constant = constant};
}

Shape3 shape3_sphere(ExactVec3 centre, Exact radius) {
    assert(exact_sign(radius) >= 0);
    return (Shape3){.kind = exact_is_zero(radius) ? SHAPE3_STRAIGHT : SHAPE3_SPHERE,
                    .origin = centre,
                    .extent = EXTENT_SEGMENT,
                    .radius = radius};
}

static Side side_of_sign(int sign, Side negative, Side positive) {
    if (sign == 0) {
        return SIDE_ON;
    }
    return sign < 0 ? negative : positive;
}

// The distance is |n · P + c| / |n|.
static void project_on_plane(Scratch *s, Nearest3 *nearest) {
    const Shape3 *plane = nearest->shape;
    const Exact value = shape3_plane_value(s, plane, nearest->p);
    nearest->side = side_of_sign(exact_sign(value), SIDE_BACK, SIDE_FRONT);
    nearest->outward =
        nearest->side == SIDE_BACK ? exact_vec3_negate(plane->direction) : plane->direction;
    nearest->outward2 = plane->length2;
    nearest->distance = surd_over_root(exact_abs(value), plane->length2);
}

// The distance is that of |CP| from the radius.
static void project_on_sphere(Scratch *s, Nearest3 *nearest) {
    const Shape3 *sphere = nearest->shape;
    nearest->outward = exact_vec3_sub(s, nearest->p, sphere->origin);
    nearest->outward2 = exact_vec3_dot(s, nearest->outward, nearest->outward);
    nearest->distance = surd_sub_exact(s, surd_root(nearest->outward2), sphere->radius);
    nearest->side = side_of_sign(surd_sign(s, nearest->distance), SIDE_INSIDE, SIDE_OUTSIDE);
    if (exact_is_zero(nearest->outward2)) {
        nearest->outward.at[AXIS_X] = nearest->outward2 = exact_int(1);
    }
    if (nearest->side == SIDE_INSIDE) {
        nearest->outward = exact_vec3_negate(nearest->outward);
        nearest->distance = surd_negate(nearest->distance);
    }
}

// AB · AP says which feature is nearest. The distance from the face is |AB × AP| / |AB|.
static void project_on_straight(Scratch *s, Nearest3 *nearest) {
    const Shape3 *line = nearest->shape;
    const ExactVec3 ap = exact_vec3_sub(s, nearest->p, line->origin);
    nearest->along = exact_vec3_dot(s, line->direction, ap);
    nearest->outward = ap;
    if (exact_is_zero(line->length2) ||
        (line->extent != EXTENT_LINE && exact_sign(nearest->along) < 0)) {
        nearest->feature = FEATURE_START;
        nearest->along = exact_int(0);
    } else if (line->extent == EXTENT_SEGMENT &&
               exact_compare(s, nearest->along, line->length2) > 0) {
        nearest->feature = FEATURE_END;
        nearest->along = line->length2;
        nearest->outward = exact_vec3_sub(s, ap, line->direction);
    } else {
        nearest->outward = shape3_perpendicular(s, line, ap);
    }
    nearest->outward2 = exact_vec3_dot(s, nearest->outward, nearest->outward);
    nearest->distance = surd_root(nearest->outward2);
    if (nearest->feature == FEATURE_FACE) {
        nearest->distance.d = line->length2;
    }
    nearest->side = exact_is_zero(nearest->outward2) ? SIDE_ON : SIDE_NONE;
}

Nearest3 nearest3_find(Scratch *s, const Shape3 *shape, ExactVec3 p) {
    Nearest3 nearest = {.shape = shape, .p = p, .feature = FEATURE_FACE};
    if (shape->kind == SHAPE3_PLANE) {
        project_on_plane(s, &nearest);
    } else if (shape->kind == SHAPE3_SPHERE) {
        project_on_sphere(s, &nearest);
    } else {
        project_on_straight(s, &nearest);
    }
    return nearest;
}

SurdVec3 nearest3_point(Scratch *s, const Nearest3 *nearest) {
    const SurdVec3 p = surd_vec3_of(nearest->p);
    if (nearest->side == SIDE_ON) {
        return p;
    }
    const SurdVec3 outward = surd_vec3_of(nearest->outward);
    const Surd back = surd_over_root(exact_int(-1), nearest->outward2);
    return surd_vec3_along(s, &p, &outward, surd_mul(s, nearest->distance, back));
}

Surd nearest3_fraction(const Nearest3 *nearest) {
    assert(nearest->shape->kind == SHAPE3_STRAIGHT);
    return exact_is_zero(nearest->along) ? surd_of(nearest->along)
                                         : surd_fraction(nearest->along, nearest->shape->length2);
}

Surd nearest3_along(const Nearest3 *nearest) {
    assert(nearest->shape->kind == SHAPE3_STRAIGHT);
    return exact_is_zero(nearest->along) ? surd_of(nearest->along)
                                         : surd_over_root(nearest->along, nearest->shape->length2);
}
