#include "core/query/matches.h"

#include "base/vec2d.h"

ALWAYS_INLINE bool comes_after(const Matches *matches, Match *a, Match *b) {
    const bool is_farther = a->low > b->high;
    if (LIKELY(is_farther != (b->low > a->high))) {
        return is_farther;
    }
    const bool are_known = a->low == a->high && b->low == b->high;
    assert(are_known || matches->compare != NULL);
    const int order = are_known ? 0 : matches->compare(matches->context, a, b);
    return order != 0 ? order > 0 : a->feature > b->feature;
}

// Fills the hole at an index with the match, moving it up past any parents that come before it.
static inline void sift_up(const Matches *matches, size_t hole, Match match) {
    Match *items = matches->items;
    for (; hole > 0 && comes_after(matches, &match, &items[(hole - 1) / 2]);
         hole = (hole - 1) / 2) {
        items[hole] = items[(hole - 1) / 2];
    }
    items[hole] = match;
}

// Replaces the root of a heap of `count` items. As in bottom-up heapsort, the hole first sinks to a
// leaf, which takes one comparison a level and not two.
static void replace_root(const Matches *matches, size_t count, Match match) {
    Match *items = matches->items;
    size_t hole = 0;
    for (size_t child = 1; child < count; child = 2 * hole + 1) {
        child += child + 1 < count && comes_after(matches, &items[child + 1], &items[child]);
        items[hole] = items[child];
        hole = child;
    }
    sift_up(matches, hole, match);
}

void matches_offer(Matches *matches, Match match) {
    Scratch *s = matches->s;
    if (matches->count < matches->max_count) {
        assert(scratch_list(s) == matches->items + matches->count);
        if (scratch_take(s, MATCH_LIMBS) != NULL) {
            sift_up(matches, matches->count++, match);
        }
    } else if (comes_after(matches, &matches->items[0], &match)) {
        replace_root(matches, matches->count, match);
    }
    if (matches->count == matches->max_count) {
        matches->reach = min_double(matches->reach, matches->items[0].high);
    }
}

void matches_sort(Matches *matches) {
    for (size_t count = matches->count; count > 1; count--) {
        const Match last = matches->items[count - 1];
        matches->items[count - 1] = matches->items[0];
        replace_root(matches, count - 1, last);
    }
}
