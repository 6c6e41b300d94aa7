#include "core/query/inside.h"

#include "core/index/wall_index.h"

typedef struct {
    Scratch *s;
    const Wall *wall;
    const SurdVec *p;
    Bounds near; // surely holds p, in the index's frame
    bool is_on;  // an edge that has been looked at passes through p
} Ray;

static Ray ray_from(Scratch *s, const Wall *wall, const SurdVec *p) {
    const Point at = wall_index_point(s, wall->index, p);
    const double margin = wall_index_margin(at);
    const Bounds near = {{at.x - margin, at.y - margin}, {at.x + margin, at.y + margin}};
    const Bounds anywhere = {{-INFINITY, -INFINITY}, {INFINITY, INFINITY}};
    return (Ray){s, wall, p, isinf(margin) ? anywhere : near, false};
}

// 1 if the vertex is above the ray, 0 if it is level with it, and -1 if it is below.
static int level_of(const Ray *ray, uint32_t vertex) {
    const double y = ray->wall->index->points[vertex].y;
    if (y < ray->near.low.y || y > ray->near.high.y) {
        return y > ray->near.high.y ? 1 : -1;
    }
    return surd_compare(ray->s, surd_of(ray->wall->vertices[vertex].at.y), surd_vec_y(ray->p));
}

static bool crosses_edge(Ray *ray, uint32_t index) {
    const int start = level_of(ray, index);
    const int end = level_of(ray, wall_next_vertex(ray->wall, index));
    if (start * end > 0) {
        return false;
    }
    const Edge edge = wall_edge(ray->s, ray->wall, index);
    SurdProjection projection;
    edge_project_surd(ray->s, &edge, ray->p, &projection);
    const int side = surd_sign(ray->s, projection.across);
    ray->is_on |= side == 0 && projection.feature == FEATURE_FACE;
    return (start > 0) != (end > 0) && (side > 0) == (end > 0);
}

static bool crosses_edges(Ray *ray, uint32_t first, uint32_t end) {
    const ScratchMark mark = scratch_mark(ray->s);
    bool odd = false;
    for (uint32_t i = first; i < end; i++) {
        odd ^= crosses_edge(ray, i);
        scratch_rewind(ray->s, mark);
    }
    return odd;
}

// Whether the edges of a ring up to this vertex pass the ray's height an odd number of times.
static bool has_changed_side(const Ray *ray, uint32_t vertex) {
    return (level_of(ray, vertex) > 0) !=
           (level_of(ray, wall_part_of(ray->wall, vertex)->first) > 0);
}

// A run of edges wholly to the right of the point needs only its two ends looked at, so the cost
// does not grow with the number of crossings.
static bool crosses_outline(Ray *ray, Polygon polygon, Branch branch) {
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

static Location locate(Ray *ray, Polygon polygon) {
    ray->is_on = false;
    const bool odd = crosses_outline(ray, polygon, bvh_root(&ray->wall->index->outlines));
    return ray->is_on ? LOCATION_ON : odd ? LOCATION_INSIDE : LOCATION_OUTSIDE;
}

Location locate_in_polygon(Scratch *s, const Wall *wall, uint32_t polygon, const SurdVec *p) {
    Ray ray = ray_from(s, wall, p);
    return locate(&ray, wall->polygons[polygon]);
}

Location locate_in_part(Scratch *s, const Wall *wall, const Part *part, const SurdVec *p) {
    assert(part_is_closed(part));
    Ray ray = ray_from(s, wall, p);
    return locate(&ray, (Polygon){part->first, part->count, NO_SOLID});
}

static bool visit_branch(Ray *ray, Branch branch, uint32_t except, HolderVisitor visit,
                         void *context) {
    const Bvh *tree = &ray->wall->index->polygons;
    const Bounds *bounds = &tree->bounds[branch.number];
    if (bounds->high.x < ray->near.low.x || bounds->low.x > ray->near.high.x ||
        bounds->high.y < ray->near.low.y || bounds->low.y > ray->near.high.y) {
        return false;
    }
    if (!branch_is_leaf(branch)) {
        return visit_branch(ray, branch_low(branch), except, visit, context) ||
               visit_branch(ray, branch_high(branch), except, visit, context);
    }
    for (uint32_t i = 0; i < branch.count; i++) {
        const uint32_t polygon = tree->items[branch.first + i];
        const Location location =
            polygon != except ? locate(ray, ray->wall->polygons[polygon]) : LOCATION_OUTSIDE;
        if (location != LOCATION_OUTSIDE && visit(context, polygon, location)) {
            return true;
        }
    }
    return false;
}

bool visit_holders(Scratch *s, const Wall *wall, const SurdVec *p, uint32_t except,
                   HolderVisitor visit, void *context) {
    if (wall->polygon_count == 0 || (wall->polygon_count == 1 && except == 0)) {
        return false;
    }
    Ray ray = ray_from(s, wall, p);
    return visit_branch(&ray, bvh_root(&wall->index->polygons), except, visit, context);
}

static bool is_strict(void *context, uint32_t polygon, Location location) {
    (void)context;
    (void)polygon;
    return location == LOCATION_INSIDE;
}

bool inside_any_polygon(Scratch *s, const Wall *wall, const SurdVec *p) {
    return visit_holders(s, wall, p, NO_POLYGON, is_strict, NULL);
}
