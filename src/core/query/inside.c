#include "core/query/inside.h"

#include "core/index/wall_index.h"

typedef struct {
    Scratch *s;
    const Wall *wall;
    Vec p;
    Bounds near; // surely holds p, in the index's frame
} Ray;

static Ray ray_from(Scratch *s, const Wall *wall, Vec p) {
    const SurdVec position = surd_vec_of(p);
    const Point at = wall_index_point(s, wall->index, &position);
    const double margin = wall_index_margin(at);
    const Bounds near = {{at.x - margin, at.y - margin}, {at.x + margin, at.y + margin}};
    const Bounds anywhere = {{-INFINITY, -INFINITY}, {INFINITY, INFINITY}};
    return (Ray){s, wall, p, isinf(margin) ? anywhere : near};
}

static bool is_above(const Ray *ray, uint32_t vertex) {
    return exact_compare(ray->s, ray->wall->vertices[vertex].at.y, ray->p.y) > 0;
}

static bool crosses_edges(const Ray *ray, uint32_t first, uint32_t end) {
    Scratch *s = ray->s;
    const ScratchMark mark = scratch_mark(s);
    bool odd = false;
    for (uint32_t i = first; i < end; i++) {
        const uint32_t next = wall_next_vertex(ray->wall, i);
        const bool rises = is_above(ray, next);
        if (is_above(ray, i) != rises) {
            const Vec a = ray->wall->vertices[i].at;
            const Vec ab = vec_sub(s, ray->wall->vertices[next].at, a);
            odd ^= (exact_sign(vec_cross(s, ab, vec_sub(s, ray->p, a))) > 0) == rises;
            scratch_rewind(s, mark);
        }
    }
    return odd;
}

// Whether the edges of a ring up to this vertex pass the ray's height an odd number of times.
static bool has_changed_side(const Ray *ray, uint32_t vertex) {
    return is_above(ray, vertex) != is_above(ray, wall_part_of(ray->wall, vertex)->first);
}

// A run of edges wholly to the right of the point needs only its two ends looked at, so the cost
// does not grow with the number of crossings.
static bool crosses_outline(const Ray *ray, Polygon polygon, Branch branch) {
    const uint32_t last = polygon.first + polygon.count - 1;
    const uint32_t first = branch.first > polygon.first ? branch.first : polygon.first;
    const uint32_t end = branch.first + branch.count < last ? branch.first + branch.count : last;
    const Bounds *bounds = &ray->wall->index->outlines.bounds[branch.number];
    if (first >= end || bounds->high.x < ray->near.low.x || bounds->high.y < ray->near.low.y ||
        bounds->low.y > ray->near.high.y) {
        return false;
    }
    if (bounds->low.x > ray->near.high.x) {
        return has_changed_side(ray, first) != has_changed_side(ray, end);
    }
    if (branch_is_leaf(branch)) {
        return crosses_edges(ray, first, end);
    }
    return crosses_outline(ray, polygon, branch_low(branch)) !=
           crosses_outline(ray, polygon, branch_high(branch));
}

static bool starts_in_polygon(const Ray *ray, uint32_t polygon) {
    const Branch root = bvh_root(&ray->wall->index->outlines);
    return crosses_outline(ray, ray->wall->polygons[polygon], root);
}

static bool starts_in_branch(const Ray *ray, Branch branch) {
    const Bvh *tree = &ray->wall->index->polygons;
    const Bounds *bounds = &tree->bounds[branch.number];
    if (bounds->high.x < ray->near.low.x || bounds->low.x > ray->near.high.x ||
        bounds->high.y < ray->near.low.y || bounds->low.y > ray->near.high.y) {
        return false;
    }
    if (!branch_is_leaf(branch)) {
        return starts_in_branch(ray, branch_low(branch)) ||
               starts_in_branch(ray, branch_high(branch));
    }
    for (uint32_t i = 0; i < branch.count; i++) {
        if (starts_in_polygon(ray, tree->items[branch.first + i])) {
            return true;
        }
    }
    return false;
}

bool inside_polygon(Scratch *s, const Wall *wall, uint32_t polygon, Vec p) {
    const Ray ray = ray_from(s, wall, p);
    return starts_in_polygon(&ray, polygon);
}

bool inside_any_polygon(Scratch *s, const Wall *wall, Vec p) {
    if (wall->polygon_count == 0) {
        return false;
    }
    const Ray ray = ray_from(s, wall, p);
    return starts_in_branch(&ray, bvh_root(&wall->index->polygons));
}

bool inside_part(Scratch *s, const Wall *wall, const Part *part, Vec p) {
    const Ray ray = {.s = s, .wall = wall, .p = p};
    return crosses_edges(&ray, part->first, part->first + part->count);
}
