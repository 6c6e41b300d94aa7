// Numbers that are boxed. The first limb holds the mark and the length of the top, which the bottom
// follows.
#include <string.h>

#include "core/number/whole.h"

#define ROUNDED_BIT (UINT64_C(1) << 32)

Ratio exact_unbox(Exact a) {
    if (!exact_is_boxed(a)) {
        return (Ratio){a, exact_int(1), false};
    }
    const Limb *limbs = exact_limbs(a);
    const Bignum top = {limbs + 1, limbs[0] % ROUNDED_BIT};
    const Bignum bottom = {top.limbs + top.length, exact_limb_count(a) - 1 - top.length};
    return (Ratio){exact_from_bignum(top, exact_sign(a) < 0, exact_exponent(a)),
                   exact_from_bignum(bottom, false, 0), limbs[0] >= ROUNDED_BIT};
}

Exact exact_box(Scratch *s, Ratio ratio) {
    if (exact_is_zero(ratio.top) || (whole_is_one(ratio.bottom) && !ratio.is_rounded)) {
        return ratio.top;
    }
    Limb spare[2];
    const Bignum top = exact_bignum(ratio.top, &spare[0]);
    const Bignum bottom = exact_bignum(ratio.bottom, &spare[1]);
    const size_t count = 1 + top.length + bottom.length;
    Limb *limbs = scratch_take(s, count);
    if (limbs == NULL || s->exhausted) {
        return exact_int(1);
    }
    limbs[0] = top.length + (ratio.is_rounded ? ROUNDED_BIT : 0);
    memcpy(limbs + 1, top.limbs, top.length * sizeof(Limb));
    memcpy(limbs + 1 + top.length, bottom.limbs, bottom.length * sizeof(Limb));
    return exact_pack((intptr_t)limbs, exact_exponent(ratio.top),
                      exact_sign(ratio.top) * (EXACT_BOXED + (int)count));
}

// Frees all else that was made since the mark.
static Exact box_alone(Scratch *s, ScratchMark mark, Ratio ratio) {
    Exact boxed = exact_box(s, ratio);
    EXACT_KEEP(s, mark, &boxed);
    return boxed;
}

// These two cancel before they multiply, which is quicker and leaves lowest terms.
Exact exact_add_boxed(Scratch *s, Exact a, Exact b) {
    const ScratchMark mark = scratch_mark(s);
    Ratio x = exact_unbox(a);
    Ratio y = exact_unbox(b);
    Exact shared = whole_cancel(s, &x.bottom, &y.bottom);
    Exact top = exact_add(s, exact_mul(s, x.top, y.bottom), exact_mul(s, y.top, x.bottom));
    whole_cancel(s, &top, &shared);
    const Exact bottom = exact_mul(s, exact_mul(s, x.bottom, y.bottom), shared);
    return box_alone(s, mark, (Ratio){top, bottom, x.is_rounded || y.is_rounded});
}

Exact exact_mul_boxed(Scratch *s, Exact a, Exact b) {
    const ScratchMark mark = scratch_mark(s);
    Ratio x = exact_unbox(a);
    Ratio y = exact_unbox(b);
    whole_cancel(s, &x.top, &y.bottom);
    whole_cancel(s, &y.top, &x.bottom);
    return box_alone(s, mark,
                     (Ratio){exact_mul(s, x.top, y.top), exact_mul(s, x.bottom, y.bottom),
                             x.is_rounded || y.is_rounded});
}

// Halves and fifths are decimals, so they go on top.
Exact exact_divide(Scratch *s, Exact a, Exact b) {
    assert(!exact_is_zero(b));
    const ScratchMark mark = scratch_mark(s);
    const Ratio divisor = exact_unbox(b);
    Ratio inverse = {
        exact_shift(exact_times_sign(divisor.bottom, exact_sign(b)), -exact_exponent(b)),
        exact_integer(divisor.top), divisor.is_rounded};
    const int twos = whole_strip(s, &inverse.bottom, 2);
    const int fives = whole_strip(s, &inverse.bottom, 5);
    inverse.top = exact_shift(inverse.top, twos < fives ? -twos : -fives);
    for (int excess = twos - fives; excess != 0; excess += excess > 0 ? -1 : 1) {
        inverse.top = exact_mul(s, inverse.top, exact_decimal(excess > 0 ? 5 : 2, -1));
        EXACT_KEEP(s, mark, &inverse.top, &inverse.bottom);
    }
    return exact_mul(s, a, exact_box(s, inverse));
}
