#include "core/number/whole.h"

static Exact whole_of(const Limb *limbs, size_t length) {
    return exact_from_bignum(bignum_trimmed(limbs, length), false, 0);
}

// Both are scaled up until the divisor's top bit is set, and the remainder back down.
static Exact divide_long(Scratch *s, Bignum a, Bignum b, Exact *rest) {
    Limb *limbs = scratch_take(s, 2 * a.length + 4);
    if (limbs == NULL) {
        return *rest = exact_int(1);
    }
    Limb *divisor = limbs + a.length + 2;
    Limb *quotient = divisor + b.length + 1;
    const Limb scale = UINT64_C(1) << __builtin_clzll(b.limbs[b.length - 1]);
    bignum_multiply_add(limbs, a, scale, 0);
    bignum_multiply_add(divisor, b, scale, 0);
    bignum_divide_long(quotient, limbs, a.length, (Bignum){divisor, b.length});
    *rest = whole_of(limbs, bignum_divide(limbs, (Bignum){limbs, b.length}, scale, &(Limb){0}));
    return whole_of(quotient, a.length - b.length + 1);
}

Exact whole_divide(Scratch *s, Exact a, Exact b, Exact *rest) {
    Exact ignored;
    rest = rest != NULL ? rest : &ignored;
    if (exact_both_inline(a, b)) {
        *rest = exact_int(exact_small(a) % exact_small(b));
        return exact_int(exact_small(a) / exact_small(b));
    }
    Limb spare[2];
    const Bignum x = exact_bignum(a, &spare[0]);
    const Bignum y = exact_bignum(b, &spare[1]);
    if (x.length < y.length) {
        *rest = a;
        return exact_int(0);
    }
    if (y.length > 1) {
        return divide_long(s, x, y, rest);
    }
    Limb *limbs = scratch_take(s, x.length + 1);
    if (limbs == NULL) {
        return *rest = exact_int(1);
    }
    const size_t length = bignum_divide(limbs + 1, x, y.limbs[0], limbs);
    *rest = whole_of(limbs, 1);
    return whole_of(limbs + 1, length);
}

static int64_t small_gcd(int64_t a, int64_t b) {
    return b == 0 ? a : small_gcd(b, a % b);
}

// They are not both zero.
static Exact gcd(Scratch *s, Exact a, Exact b) {
    const ScratchMark mark = scratch_mark(s);
    while (!exact_is_zero(b) && !exact_both_inline(a, b) && !s->exhausted) {
        const Exact divisor = b;
        whole_divide(s, a, divisor, &b);
        a = divisor;
        EXACT_KEEP(s, mark, &a, &b);
    }
    return exact_both_inline(a, b) ? exact_int(small_gcd(exact_small(a), exact_small(b))) : a;
}

Exact whole_cancel(Scratch *s, Exact *top, Exact *bottom) {
    const Exact size = exact_integer(*top);
    const Exact common =
        whole_is_one(*bottom) || exact_is_zero(size) ? exact_int(1) : gcd(s, size, *bottom);
    if (!whole_is_one(common)) {
        const Exact rest = whole_divide(s, size, common, NULL);
        *top = exact_shift(exact_times_sign(rest, exact_sign(*top)), exact_exponent(*top));
        *bottom = whole_divide(s, *bottom, common, NULL);
    }
    return common;
}

int whole_strip(Scratch *s, Exact *a, Limb factor) {
    const ScratchMark mark = scratch_mark(s);
    for (int count = 0;; count++) {
        Exact rest;
        const Exact quotient = whole_divide(s, *a, exact_int((int64_t)factor), &rest);
        if (!exact_is_zero(rest) || s->exhausted) {
            return count;
        }
        *a = quotient;
        EXACT_KEEP(s, mark, a);
    }
}
