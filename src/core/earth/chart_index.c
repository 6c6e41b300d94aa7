#include "core/earth/chart_index.h"

#include "base/memory.h"
#include "core/earth/region.h"

static Bounds bounds_of_stroke(const void *chart, uint32_t index) {
    return course_bounds(&((const Chart *)chart)->strokes[index].course);
}

static Bounds bounds_of_region(const void *chart, uint32_t index) {
    return ((const Chart *)chart)->regions[index].bounds;
}

static bool build_tree(Bvh *tree, uint32_t count, BoundsOf bounds_of, const Chart *chart) {
    *tree =
        (Bvh){.items = memory_resize(NULL, (size_t)count + 1, sizeof(uint32_t)), .count = count};
    for (uint32_t i = 0; tree->items != NULL && i < count; i++) {
        tree->items[i] = i;
    }
    return tree->items != NULL && bvh_build(tree, BVH_BY_PLACE, bounds_of, chart);
}

static const Cuboid *enclose(Chart *chart, Branch branch) {
    Cuboid *cuboid = &chart->cuboids[branch.number];
    if (!branch_is_leaf(branch)) {
        *cuboid =
            cuboid_join(enclose(chart, branch_low(branch)), enclose(chart, branch_high(branch)));
        return cuboid;
    }
    for (uint32_t i = branch.first; i < branch.first + branch.count; i++) {
        chart->chords[i] = chord_of(&chart->strokes[chart->stroke_tree.items[i]].course);
        const Cuboid own = chord_cuboid(&chart->chords[i]);
        *cuboid = i > branch.first ? cuboid_join(cuboid, &own) : own;
    }
    return cuboid;
}

bool chart_index_build(Chart *chart) {
    if (!build_tree(&chart->stroke_tree, chart->stroke_count, bounds_of_stroke, chart) ||
        !build_tree(&chart->region_tree, chart->region_count, bounds_of_region, chart)) {
        return false;
    }
    chart->cuboids = memory_resize(NULL, bvh_branch_room(&chart->stroke_tree), sizeof(Cuboid));
    chart->chords = memory_resize(NULL, chart->stroke_count, sizeof(Chord));
    if (chart->cuboids == NULL || chart->chords == NULL) {
        return false;
    }
    enclose(chart, bvh_root(&chart->stroke_tree));
    return true;
}
