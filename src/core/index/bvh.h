// A balanced tree of bounding rectangles over numbered items, in doubles.
#ifndef CAROM_CORE_INDEX_BVH_H
#define CAROM_CORE_INDEX_BVH_H

#include <stdbool.h>
#include <stdint.h>

#include "base/bounds.h"

// Branch n has children 2n and 2n + 1, and each takes half of its items.
typedef struct {
    uint32_t number;
    uint32_t first, count; // its stretch of the tree's items
} Branch;

typedef struct {
    Bounds *bounds; // by branch number
    uint32_t *items;
    uint32_t count;
} Bvh;

typedef Bounds (*BoundsOf)(const void *context, uint32_t item);

typedef enum { BVH_BY_PLACE, BVH_IN_ORDER } BvhOrder;

enum { BVH_LEAF_ITEMS = 6, BVH_MAX_DEPTH = 32 };

// Builds over `items` and `count`, which the caller sets and the tree then owns. False when out
// of memory.
bool bvh_build(Bvh *tree, BvhOrder order, BoundsOf bounds_of, const void *context);
void bvh_free(Bvh *tree);

static inline Branch bvh_root(const Bvh *tree) {
    return (Branch){1, 0, tree->count};
}

static inline bool branch_is_leaf(Branch branch) {
    return branch.count <= BVH_LEAF_ITEMS;
}

static inline Branch branch_low(Branch branch) {
    return (Branch){2 * branch.number, branch.first, branch.count / 2};
}

static inline Branch branch_high(Branch branch) {
    const uint32_t half = branch.count / 2;
    return (Branch){2 * branch.number + 1, branch.first + half, branch.count - half};
}

#endif
