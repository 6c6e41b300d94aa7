#include "core/index/slabs.h"

#include "base/memory.h"

enum { CROWDED = 16 }; // leaves over a point, at which slabs pay

// The mean number of leaves over a point is the sum of their areas over that of the whole.
static double area_of_leaves(const Bvh *tree, Branch branch) {
    const Point size = point_sub(tree->bounds[branch.number].high, tree->bounds[branch.number].low);
    return branch_is_leaf(branch) ? size.x * size.y
                                  : area_of_leaves(tree, branch_low(branch)) +
                                        area_of_leaves(tree, branch_high(branch));
}

static Slab slab_along(const Wall *wall, const EdgeTree *tree, Branch branch, Point way) {
    Slab slab = {point_extent(way) > 0x1p-400 ? point_left(point_unit(way)) : (Point){1, 0},
                 INFINITY, -INFINITY};
    for (uint32_t i = branch.first; i < branch.first + branch.count; i++) {
        const Capsule capsule = wall_index_capsule(wall, tree->bvh.items[i]);
        const double a = point_dot(slab.normal, capsule.a);
        const double b = point_dot(slab.normal, capsule.b);
        const double pad = capsule.radius + capsule.slack + capsule_blur(&capsule);
        slab.low = lesser(slab.low, lesser(a, b) - pad);
        slab.high = greater(slab.high, greater(a, b) + pad);
    }
    return slab;
}

static Point longer(Point a, Point b) {
    return point_dot(a, a) >= point_dot(b, b) ? a : b;
}

// Returns the way along the longest edge.
static Point enclose(const Wall *wall, EdgeTree *tree, Branch branch) {
    Point way = {0, 0};
    if (branch_is_leaf(branch)) {
        for (uint32_t i = branch.first; i < branch.first + branch.count; i++) {
            const Capsule capsule = wall_index_capsule(wall, tree->bvh.items[i]);
            way = longer(way, point_sub(capsule.b, capsule.a));
        }
    } else {
        way = longer(enclose(wall, tree, branch_low(branch)),
                     enclose(wall, tree, branch_high(branch)));
    }
    tree->slabs[branch.number] = slab_along(wall, tree, branch, way);
    return way;
}

bool slabs_build(const Wall *wall, EdgeTree *tree) {
    const Branch root = bvh_root(&tree->bvh);
    if (root.count <= CROWDED ||
        area_of_leaves(&tree->bvh, root) <=
            CROWDED * area_of_leaves(&tree->bvh, (Branch){root.number, 0, 1})) {
        return true;
    }
    tree->slabs = memory_resize(NULL, bvh_branch_room(&tree->bvh), sizeof *tree->slabs);
    if (tree->slabs != NULL) {
        enclose(wall, tree, root);
    }
    return tree->slabs != NULL;
}
