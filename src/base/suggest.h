// Finds the name that a misspelt word was probably meant to be.
#ifndef CAROM_BASE_SUGGEST_H
#define CAROM_BASE_SUGGEST_H

#include "base/text.h"

// Start with only `typed` set, then offer every name. `best` stays NULL if none is close.
typedef struct {
    Text typed;
    const char *best;
    size_t distance;
} Suggestion;

void suggestion_offer(Suggestion *suggestion, const char *name);

#endif
