#include "base/suggest.h"

enum { LONGEST_WORD = 32 };

static size_t smaller(size_t a, size_t b) {
    return a < b ? a : b;
}

// Insertions, deletions, changes and swaps of neighbours each count one.
static size_t edit_distance(Text a, Text b) {
    size_t cost[LONGEST_WORD + 1][LONGEST_WORD + 1];
    for (size_t i = 0; i <= a.length; i++) {
        for (size_t j = 0; j <= b.length; j++) {
            if (i == 0 || j == 0) {
                cost[i][j] = i + j;
                continue;
            }
            const size_t change = to_lower(a.data[i - 1]) != b.data[j - 1];
            cost[i][j] =
                smaller(cost[i - 1][j - 1] + change, smaller(cost[i - 1][j], cost[i][j - 1]) + 1);
            if (i > 1 && j > 1 && a.data[i - 1] == b.data[j - 2] &&
                a.data[i - 2] == b.data[j - 1]) {
                cost[i][j] = smaller(cost[i][j], cost[i - 2][j - 2] + 1);
            }
        }
    }
    return cost[a.length][b.length];
}

void suggestion_offer(Suggestion *suggestion, const char *name) {
    const Text typed = suggestion->typed;
    const Text offered = text_of(name);
    if (typed.length == 0 || typed.length > LONGEST_WORD || offered.length > LONGEST_WORD) {
        return;
    }
    const size_t distance = text_starts_with(offered, typed) ? 0 : edit_distance(typed, offered);
    const bool close = distance <= (typed.length + 2) / 3;
    if (close && (suggestion->best == NULL || distance < suggestion->distance)) {
        suggestion->best = name;
        suggestion->distance = distance;
    }
}
