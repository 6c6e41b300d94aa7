// Where long numbers live: a stack of limbs, one a thread, rewound for each row or candidate.
#ifndef CAROM_NUMBER_SCRATCH_H
#define CAROM_NUMBER_SCRATCH_H

#include <stdbool.h>

#include "number/natural.h"

// Several times what the longest numbers within the limits need. Pages that are never touched
// cost nothing.
enum { SCRATCH_LIMBS = 1 << 19 };

typedef struct {
    Limb *limbs;
    size_t used;
    size_t capacity;
    bool exhausted; // once set, results mean nothing: check it before using them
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

static inline void scratch_reset(Scratch *s) {
    s->used = 0;
    s->exhausted = false;
}

#endif
