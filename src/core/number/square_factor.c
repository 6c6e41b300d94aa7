#include "core/number/square_factor.h"

#include <string.h>

#include "core/number/square_root.h"
#include "core/number/whole.h"

enum { PRIMES_BELOW = 1000000 };

static Limb remainder_of(Exact a, Limb divisor) {
    Limb spare = 0;
    const Bignum integer = exact_bignum(a, &spare);
    Limb rest = integer.limbs[integer.length - 1] % divisor;
    for (size_t i = integer.length - 1; i-- > 0;) {
        rest = (Limb)(((Uint128)rest << LIMB_BITS | integer.limbs[i]) % divisor);
    }
    return rest;
}

// 2, 3, and then the neighbours of each multiple of 6.
static Limb next_candidate(Limb p) {
    return p + (p == 2 ? 1 : p % 6 == 1 ? 4 : 2);
}

// Past the cube root, what is left has at most two primes, so it is a square or has none in it.
static Exact search(Scratch *s, Exact rest) {
    const ScratchMark mark = scratch_mark(s);
    Exact root = exact_int(1);
    for (Limb p = 2;
         p < PRIMES_BELOW && (!exact_is_inline(rest) || p * p * p <= (Limb)exact_small(rest));
         p = next_candidate(p)) {
        if (remainder_of(rest, p) == 0) {
            for (int count = whole_strip(s, &rest, p); count >= 2; count -= 2) {
                root = exact_mul(s, root, exact_int((int64_t)p));
            }
            EXACT_KEEP(s, mark, &root, &rest);
        }
    }
    Exact last;
    return exact_sqrt(s, rest, &last) ? exact_mul(s, root, last) : root;
}

Exact square_factor_root(Scratch *s, Exact radicand) {
    SquareMemo memo = {0};
    Limb spare = 0;
    const Bignum key = exact_bignum(radicand, &spare);
    if (key.length * sizeof(Limb) > sizeof memo.radicand) {
        return search(s, radicand);
    }
    memcpy(memo.radicand, key.limbs, key.length * sizeof(Limb));
    if (memcmp(memo.radicand, s->square.radicand, sizeof memo.radicand) != 0) {
        const Bignum root = exact_bignum(search(s, radicand), &spare);
        if (s->exhausted) {
            return exact_int(1);
        }
        memcpy(memo.root, root.limbs, root.length * sizeof(Limb));
        s->square = memo;
    }
    return exact_copy(s, exact_from_bignum(bignum_trimmed(s->square.root, 2), false, 0));
}
