#include "core/number/surd_vec.h"

#define assert_one_root(s, u, c_of_other)                                                          \
    assert(vec_is_zero((u)->b) || exact_equal(s, (u)->c, c_of_other) || (s)->exhausted)

SurdVec surd_vec_unit(Scratch *s, Vec v) {
    const Exact square = vec_dot(s, v, v);
    return (SurdVec){.b = v, .c = square, .d = square};
}

SurdVec surd_vec_along(Scratch *s, Vec origin, Vec direction, Surd amount) {
    if (surd_is_fraction(amount)) {
        return (SurdVec){
            .a = vec_add(s, vec_scale(s, direction, amount.a), vec_scale(s, origin, amount.d)),
            .d = amount.d};
    }
    const SurdVec unscaled = surd_vec_of(direction);
    const SurdVec step = surd_vec_scale(s, &unscaled, amount);
    return surd_vec_offset(s, &step, origin);
}

SurdVec surd_vec_offset(Scratch *s, const SurdVec *v, Vec by) {
    if (vec_is_zero(by)) {
        return *v;
    }
    return (SurdVec){vec_add(s, v->a, vec_scale(s, by, v->d)), v->b, v->c, v->d};
}

SurdVec surd_vec_add(Scratch *s, const SurdVec *u, const SurdVec *v) {
    const Surd x = surd_add(s, surd_vec_x(u), surd_vec_x(v));
    const Surd y = surd_add(s, surd_vec_y(u), surd_vec_y(v));
    return (SurdVec){{x.a, y.a}, {x.b, y.b}, exact_is_zero(x.c) ? y.c : x.c, x.d};
}

SurdVec surd_vec_scale(Scratch *s, const SurdVec *v, Surd factor) {
    SurdVec scaled = {.a = vec_scale(s, v->a, factor.a), .d = exact_mul(s, v->d, factor.d)};
    if (surd_vec_has_root(v)) {
        scaled.b = vec_scale(s, v->b, factor.a);
        scaled.c = v->c;
    }
    if (!surd_is_fraction(factor)) {
        assert_one_root(s, v, factor.c);
        scaled.a = vec_add(s, scaled.a, vec_scale(s, v->b, exact_mul(s, factor.b, factor.c)));
        scaled.b = vec_add(s, scaled.b, vec_scale(s, v->a, factor.b));
        scaled.c = factor.c;
    }
    return scaled;
}

Surd surd_vec_dot_vec(Scratch *s, const SurdVec *u, Vec v) {
    const Exact b = surd_vec_has_root(u) ? vec_dot(s, u->b, v) : exact_int(0);
    return (Surd){vec_dot(s, u->a, v), b, u->c, u->d};
}

Surd surd_vec_dot(Scratch *s, const SurdVec *u, const SurdVec *v) {
    Surd dot = surd_vec_dot_vec(s, u, v->a);
    dot.d = exact_mul(s, u->d, v->d);
    if (surd_vec_has_root(v)) {
        assert_one_root(s, u, v->c);
        dot.a = exact_add(s, dot.a, exact_mul(s, vec_dot(s, u->b, v->b), v->c));
        dot.b = exact_add(s, dot.b, vec_dot(s, u->a, v->b));
        dot.c = v->c;
    }
    return dot;
}

Surd surd_vec_length(Scratch *s, const SurdVec *v) {
    assert(!surd_vec_has_root(v));
    return (Surd){.b = exact_int(1), .c = vec_dot(s, v->a, v->a), .d = v->d};
}

SurdVec surd_vec_from(Scratch *s, Surd x, Surd y) {
    const SurdVec across = surd_vec_along(s, (Vec){0}, (Vec){exact_int(1), exact_int(0)}, x);
    const SurdVec up = surd_vec_along(s, (Vec){0}, (Vec){exact_int(0), exact_int(1)}, y);
    return surd_vec_add(s, &across, &up);
}
