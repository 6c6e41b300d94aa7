// The matches of a join: the nearest features so far, in a bounded binary max-heap that is sorted
// at the end. Nearer features come first, and of those that tie, the earlier in the file.
#ifndef CAROM_CORE_QUERY_MATCHES_H
#define CAROM_CORE_QUERY_MATCHES_H

#include <math.h>

#include "core/number/scratch.h"

typedef struct SCRATCH_ITEM {
    double low, high; // bounds on its distance; if they are equal, the distance is known
    uint32_t feature;
    uint32_t edge; // in the plane: its nearest, or NO_EDGE until that is needed
} Match;

enum { MATCH_LIMBS = sizeof(Match) / sizeof(Limb) };

_Static_assert(sizeof(Match) % sizeof(Limb) == 0, "matches lie end to end in the scratch");

// Returns the sign of a's distance less b's. It is called only if their bounds cannot tell.
typedef int (*MatchComparison)(void *context, Match *a, Match *b);

// The items grow at the top of the scratch, so anything else that is allocated must be freed before
// the next offer.
typedef struct {
    Scratch *s;
    Match *items;
    size_t count, max_count;
    double reach; // no feature that is farther can be a match; it falls as the heap fills
    MatchComparison compare; // may be NULL if every distance is known
    void *context;
} Matches;

static inline Matches matches_begin(Scratch *s, size_t max_count, double reach) {
    assert(max_count > 0);
    return (Matches){s, scratch_list(s), 0, max_count, reach};
}

// Keeps the match if it is among the nearest so far. Each feature may be offered once.
void matches_offer(Matches *matches, Match match);

// Sorts the items, nearest first. No more may be offered.
void matches_sort(Matches *matches);

#endif
