// The scratch is the stack allocator in which long numbers live, one for each thread. A caller
// takes a mark, does its arithmetic, and rewinds to the mark to free it all at once, typically for
// each row or each candidate edge.
//
// Running out is not reported by each operation. It sets `exhausted`, after which operations return
// harmless but meaningless values, so the flag need only be checked before a result is used.
#ifndef CAROM_CORE_NUMBER_SCRATCH_H
#define CAROM_CORE_NUMBER_SCRATCH_H

#include <assert.h>
#include <stdbool.h>

#include "base/error.h"
#include "core/number/bignum.h"

// The usual capacity: several times what the longest numbers within the input limits need. Pages
// that are never touched cost nothing.
enum { SCRATCH_LIMBS = 1 << 19 };

// (high + low) * 2^exponent, where high is high + low rounded to a double. The type is here
// because the scratch caches values of it; its arithmetic is in double_double.h.
typedef struct {
    double high;
    double low;
    int exponent;
} DoubleDouble;

// A one-entry cache for a slow step of surd_estimate, keyed by a coefficient and a power of ten.
// It pays because, against a fixed wall, every row takes the same square root and divides by the
// same length.
typedef struct {
    int64_t coefficient; // zero while the cache is empty
    int places;
    DoubleDouble result;
} EstimateCache;

// A one-entry cache for symbolic.c's search for the square factor of a radicand of up to 4 limbs.
typedef struct {
    Limb radicand[4]; // all zeros while the cache is empty
    Limb root[2];     // the square root of the factor
} SquareFactorCache;

typedef struct {
    Limb *limbs;
    size_t used;
    size_t capacity;
    bool exhausted;       // once set, results mean nothing: check it before using them
    bool symbolic_output; // results will be written in exact form, where they have one
    // If an irrational number was typed, the most that its rounding can add to a length; else 0.
    double input_error;
    EstimateCache root_cache, scale_cache;
    SquareFactorCache square_factor_cache;
} Scratch;

typedef struct {
    size_t used;
} ScratchMark;

// With assertions on, freed limbs are filled with this, so that a use after a rewind is caught.
#define SCRATCH_POISON UINT64_C(0xDEAD5C7A7C4DEAD5)

// Returns an empty scratch that allocates from the caller's array.
static inline Scratch scratch_over(Limb *limbs, size_t capacity) {
    return (Scratch){.limbs = limbs, .capacity = capacity};
}

// Gives a new scratch the settings of another.
static inline void scratch_inherit(Scratch *s, const Scratch *model) {
    s->symbolic_output = model->symbolic_output;
    s->input_error = model->input_error;
}

// Allocates `count` limbs. If they do not fit, sets `exhausted` and returns NULL.
static inline Limb *scratch_take(Scratch *s, size_t count) {
    if (count > s->capacity - s->used) {
        s->exhausted = true;
        return NULL;
    }
    s->used += count;
    return s->limbs + s->used - count;
}

// Returns the present top of the stack, to rewind to later.
static inline ScratchMark scratch_mark(const Scratch *s) {
    return (ScratchMark){s->used};
}

// Frees every long number made since the mark. To keep some of them, use EXACT_KEEP instead.
static inline void scratch_rewind(Scratch *s, ScratchMark mark) {
    assert(mark.used <= s->used || s->exhausted);
#ifndef NDEBUG
    for (size_t i = mark.used; i < s->used; i++) {
        s->limbs[i] = SCRATCH_POISON;
    }
#endif
    s->used = mark.used;
}

// Rewinds and clears `exhausted`, to start afresh whatever became of the work since the mark.
static inline void scratch_recover(Scratch *s, ScratchMark mark) {
    scratch_rewind(s, mark);
    s->exhausted = false;
}

// Fails, with a message for the user, if the scratch ran out and so left every result in doubt.
static inline bool scratch_check(const Scratch *s, Error *error) {
    if (s->exhausted) {
        return error_set(error, "the exact answer needs too many digits; use shorter numbers, or "
                                "numbers closer in size");
    }
    return true;
}

// The scratch can also hold a growing array, whose items are no larger than a limb. The array stays
// contiguous because each addition first frees whatever was allocated above it.

// The attributes that the item type of such a list needs.
#define SCRATCH_ITEM __attribute__((may_alias, aligned(sizeof(Limb))))

// Starts an empty list at the top of the stack.
static inline void *scratch_list(const Scratch *s) {
    return s->limbs + s->used;
}

// Frees everything above the first `count` items of the list.
static inline void scratch_rewind_to_list(Scratch *s, const void *list, size_t count) {
    assert((const Limb *)list >= s->limbs && (const Limb *)list <= s->limbs + s->capacity);
    scratch_rewind(s, (ScratchMark){(size_t)((const Limb *)list - s->limbs) + count});
}

// Frees everything above the first `count` items, and allocates one more. Returns false if it does
// not fit.
static inline bool scratch_extend_list(Scratch *s, const void *list, size_t count) {
    scratch_rewind_to_list(s, list, count);
    return scratch_take(s, 1) != NULL;
}

#endif
