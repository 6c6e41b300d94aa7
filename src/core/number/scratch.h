// Where long numbers live: a stack of limbs, one a thread, rewound for each row or candidate.
#ifndef CAROM_CORE_NUMBER_SCRATCH_H
#define CAROM_CORE_NUMBER_SCRATCH_H

#include <stdbool.h>

#include "base/error.h"
#include "core/number/bignum.h"

// Several times what the longest numbers within the limits need. Pages that are never touched
// cost nothing.
enum { SCRATCH_LIMBS = 1 << 19 };

// (high + low) * 2^exponent, where high is high + low rounded to a double. See double_double.h.
typedef struct {
    double high;
    double low;
    int exponent;
} DoubleDouble;

// The latest result of a slow step, and what it was for. Against a fixed wall, every row takes the
// same root and divides by the same length.
typedef struct {
    int64_t integer; // zero while there is none
    int places;
    DoubleDouble result;
} Memo;

// About bits * 2^exponent. See factor.h.
typedef struct {
    int64_t bits;
    int exponent;
} Factor;

// A factor 10^places * √c / d that has come up lately. Its bits are zero until it comes up again.
typedef struct {
    int64_t c[2], d[2]; // the words of each
    int places;
    Factor factor;
} FactorMemo;

enum { FACTORS_KEPT = 8 };

typedef struct {
    Limb *limbs;
    size_t used;
    size_t capacity;
    bool exhausted; // once set, results mean nothing: check it before using them
    Memo root, scale;
    FactorMemo factors[FACTORS_KEPT];
} Scratch;

typedef struct {
    size_t used;
} ScratchMark;

static inline Scratch scratch_over(Limb *limbs, size_t capacity) {
    return (Scratch){.limbs = limbs, .capacity = capacity};
}

// NULL when there is no room.
static inline Limb *scratch_take(Scratch *s, size_t count) {
    if (count > s->capacity - s->used) {
        s->exhausted = true;
        return NULL;
    }
    s->used += count;
    return s->limbs + s->used - count;
}

static inline ScratchMark scratch_mark(const Scratch *s) {
    return (ScratchMark){s->used};
}

// Ends the life of every long number made since the mark.
static inline void scratch_rewind(Scratch *s, ScratchMark mark) {
    s->used = mark.used;
}

// Rewinds for a fresh start, whatever became of the work since the mark.
static inline void scratch_recover(Scratch *s, ScratchMark mark) {
    scratch_rewind(s, mark);
    s->exhausted = false;
}

// Fails if the scratch ran out, which leaves every result in doubt.
static inline bool scratch_check(const Scratch *s, Error *error) {
    return !s->exhausted ||
           error_set(error, "the exact answer needs too many digits; use shorter numbers, or "
                            "numbers closer in size");
}

#endif
