// A static bounding volume hierarchy (BVH): a binary tree of axis-aligned bounding boxes, in
// doubles, over items that are known by number.
//
// The tree is implicit, like a binary heap. The root is node 1, node n has children 2n and 2n + 1,
// and each child takes half of its parent's items. So it is always balanced, and nothing is stored
// but the order of the items and a box for each node.
#ifndef CAROM_CORE_INDEX_BVH_H
#define CAROM_CORE_INDEX_BVH_H

#include <assert.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/compiler.h"
#include "base/vec2d.h"

enum { BVH_LEAF_ITEMS = 6, BVH_MAX_DEPTH = 32 };

typedef struct {
    Bounds *bounds; // by node number
    uint32_t *items;
    uint32_t count;
} Bvh;

// A node is worked out on the way down from the root.
typedef struct {
    uint32_t number;
    uint32_t first, count; // its range of the tree's items
} BvhNode;

typedef enum {
    BVH_MEDIAN_SPLIT, // reorder the items so that each node holds ones that are close together
    BVH_KEEP_ORDER,
} BvhOrder;

typedef Bounds (*BoundsOf)(const void *context, uint32_t item);

// Builds the tree over `items` and `count`, which the caller sets first. The tree then owns the
// items. Returns false when out of memory.
bool bvh_build(Bvh *tree, BvhOrder order, BoundsOf bounds_of, const void *context);
void bvh_free(Bvh *tree);

// Returns the length that an array needs to be indexed by node number.
size_t bvh_node_capacity(const Bvh *tree);

static inline BvhNode bvh_root(const Bvh *tree) {
    return (BvhNode){1, 0, tree->count};
}

static inline bool bvh_is_leaf(BvhNode node) {
    return node.count <= BVH_LEAF_ITEMS;
}

static inline BvhNode bvh_left_child(BvhNode node) {
    return (BvhNode){2 * node.number, node.first, node.count / 2};
}

static inline BvhNode bvh_right_child(BvhNode node) {
    const uint32_t half = node.count / 2;
    return (BvhNode){2 * node.number + 1, node.first + half, node.count - half};
}

// Returns either child, without a branch.
static inline BvhNode bvh_child(BvhNode node, bool is_right) {
    return (BvhNode){2 * node.number + is_right, node.first + is_right * (node.count / 2),
                     (node.count + is_right) / 2};
}

// A depth-first search for the leaves that overlap a box.
typedef struct {
    BvhNode stack[BVH_MAX_DEPTH];
    size_t count;
} BvhSearch;

static inline void bvh_search_start(BvhSearch *search, const Bvh *tree) {
    search->stack[0] = bvh_root(tree);
    search->count = 1;
}

// Finds the next leaf, or returns false if there are no more. The root's own box is not tested, so
// a tree of one leaf always yields it.
ALWAYS_INLINE bool bvh_search_next(BvhSearch *search, const Bvh *tree, const Bounds *box,
                                   BvhNode *leaf) {
    bool overlaps = false;
    while (!overlaps && search->count > 0) {
        *leaf = search->stack[--search->count];
        overlaps = true;
        while (overlaps && !bvh_is_leaf(*leaf)) {
            const Bounds *children = &tree->bounds[(size_t)leaf->number * 2];
            const bool overlaps_left = bounds_overlap(*box, children[0]);
            const bool overlaps_right = bounds_overlap(*box, children[1]);
            if (overlaps_left && overlaps_right) {
                assert(search->count < BVH_MAX_DEPTH);
                search->stack[search->count++] = bvh_right_child(*leaf);
            }
            *leaf = overlaps_left ? bvh_left_child(*leaf) : bvh_right_child(*leaf);
            overlaps = overlaps_left || overlaps_right;
        }
    }
    return overlaps;
}

#endif
