// The ray runs from P toward +x. Its crossings are counted over the index's `outlines` tree, in
// which each node is a chain of consecutive edges. A chain that is wholly above, below or left of P
// is not crossed. One that is wholly to the right is crossed an odd number of times if and only
// if its ends are on opposite sides of the ray. So only the edges whose boxes are near P are tested
// one by one, and the cost does not grow with the number of crossings.
#include "core/query/point_in_polygon.h"

#include "core/index/wall_index.h"

typedef struct {
    Scratch *s;
    const Wall *wall;
    const SurdVec *p;
    Bounds box; // certain to contain P, in the index's frame
    bool is_on; // an edge that has been tested passes through P
} Ray;

// Beyond the wall one coordinate is as good as another, so a large or infinite one is clamped.
static Bounds box_around(Scratch *s, const Wall *wall, const SurdVec *p) {
    assert(wall->index != NULL);
    const double limit = 4 * INDEX_EXTENT;
    const Vec2d point = wall_index_point(s, wall->index, p);
    const Vec2d clamped = {max_double(min_double(point.x, limit), -limit),
                           max_double(min_double(point.y, limit), -limit)};
    return capsule_bounds((Capsule){clamped, clamped, 0, 0});
}

// A vertex that is level with P counts as below it, in keeping with edge_crosses_ray.
static bool is_above(const Ray *ray, uint32_t vertex) {
    const double y = ray->wall->index->points[vertex].y;
    if (y < ray->box.low.y || y > ray->box.high.y) {
        return y > ray->box.high.y;
    }
    return surd_compare_exact(ray->s, surd_vec_y(ray->p), ray->wall->vertices[vertex].at.y) < 0;
}

static bool misses_bounds(const Ray *ray, const Bounds *bounds) {
    return bounds->high.x < ray->box.low.x || bounds->high.y < ray->box.low.y ||
           bounds->low.y > ray->box.high.y;
}

// Returns the parity of the crossings of the edges from `first` up to but not including `end`.
static bool crosses_edges(Ray *ray, uint32_t first, uint32_t end) {
    const ScratchMark mark = scratch_mark(ray->s);
    bool is_odd = false;
    for (uint32_t i = first; i < end; i++) {
        const Bounds bounds = capsule_bounds(wall_index_capsule(ray->wall, i));
        if (misses_bounds(ray, &bounds)) {
            continue;
        }
        if (bounds.low.x > ray->box.high.x) {
            is_odd ^= is_above(ray, i) != is_above(ray, wall_next_vertex(ray->wall, i));
        } else {
            const Edge edge = wall_edge(ray->s, ray->wall, i);
            is_odd ^= edge_crosses_ray(ray->s, &edge, ray->p, &ray->is_on);
            scratch_rewind(ray->s, mark);
        }
    }
    return is_odd;
}

// Returns whether a ring, from its start to this vertex, passes the ray's height an odd number of
// times. A whole ring passes it an even number, so this also works for a chain that spans rings.
static bool has_changed_side(const Ray *ray, uint32_t vertex) {
    return is_above(ray, vertex) != is_above(ray, wall_part_of(ray->wall, vertex)->first);
}

// Returns the parity of the crossings of the outline's edges that are within this node.
static bool crosses_outline(Ray *ray, Polygon outline, BvhNode node) {
    const uint32_t last = outline.first + outline.count - 1;
    const uint32_t first = node.first > outline.first ? node.first : outline.first;
    const uint32_t end = node.first + node.count < last ? node.first + node.count : last;
    const Bounds *bounds = &ray->wall->index->outlines.bounds[node.number];
    if (first >= end || misses_bounds(ray, bounds)) {
        return false;
    }
    if (bounds->low.x > ray->box.high.x) {
        return has_changed_side(ray, first) != has_changed_side(ray, end);
    }
    if (bvh_is_leaf(node)) {
        return crosses_edges(ray, first, end);
    }
    return crosses_outline(ray, outline, bvh_left_child(node)) !=
           crosses_outline(ray, outline, bvh_right_child(node));
}

static Location locate(Scratch *s, const Wall *wall, Polygon outline, BvhNode start,
                       const SurdVec *p, Bounds box) {
    Ray ray = {s, wall, p, box, false};
    const bool is_odd = crosses_outline(&ray, outline, start);
    if (ray.is_on) {
        return LOCATION_ON;
    }
    return is_odd ? LOCATION_INSIDE : LOCATION_OUTSIDE;
}

static Location locate_near(Scratch *s, const Wall *wall, uint32_t polygon, const SurdVec *p,
                            Bounds box) {
    const PolygonEntry *entry = &wall->index->polygons[polygon];
    return bounds_overlap(entry->bounds, box)
               ? locate(s, wall, wall->polygons[polygon], entry->node, p, box)
               : LOCATION_OUTSIDE;
}

Location locate_in_polygon(Scratch *s, const Wall *wall, uint32_t polygon, const SurdVec *p) {
    assert(polygon < wall->polygon_count);
    return locate_near(s, wall, polygon, p, box_around(s, wall, p));
}

Location locate_in_part(Scratch *s, const Wall *wall, const Part *part, const SurdVec *p) {
    assert(part_is_closed(part));
    const Polygon outline = {part->first, part->count, NO_SOLID};
    return locate(s, wall, outline, bvh_root(&wall->index->outlines), p, box_around(s, wall, p));
}

static void closed_parts_begin_empty(ClosedParts *parts, const Wall *wall) {
    parts->wall = wall;
    parts->leaf = (BvhNode){0};
    parts->search.count = 0;
}

void closed_parts_begin(Scratch *s, ClosedParts *parts, const Wall *wall, const SurdVec *p) {
    closed_parts_begin_empty(parts, wall);
    if (wall->index != NULL && wall->index->closed_parts.count > 0) {
        parts->box = box_around(s, wall, p);
        bvh_search_start(&parts->search, &wall->index->closed_parts);
    }
}

const Part *closed_parts_next(ClosedParts *parts) {
    const Wall *wall = parts->wall;
    if (parts->leaf.count == 0) {
        const bool has_leaf =
            parts->search.count > 0 &&
            bvh_search_next(&parts->search, &wall->index->closed_parts, &parts->box, &parts->leaf);
        if (!has_leaf) {
            parts->leaf.count = 0;
            return NULL;
        }
    }
    parts->leaf.count--;
    return &wall->parts[wall->index->closed_parts.items[parts->leaf.first++]];
}

void containing_polygons_begin(Scratch *s, ContainingPolygons *found, const Wall *wall,
                               const SurdVec *p, uint32_t except) {
    found->p = p;
    found->except = except;
    if (wall->polygon_count == 0 || (wall->polygon_count == 1 && except == 0)) {
        closed_parts_begin_empty(&found->parts, wall);
    } else {
        closed_parts_begin(s, &found->parts, wall, p);
    }
}

bool containing_polygons_next(Scratch *s, ContainingPolygons *found) {
    const Wall *wall = found->parts.wall;
    for (const Part *part; (part = closed_parts_next(&found->parts)) != NULL;) {
        if (part->kind == PART_SHELL && part->polygon != found->except) {
            found->polygon = part->polygon;
            found->location = locate_near(s, wall, part->polygon, found->p, found->parts.box);
            if (found->location != LOCATION_OUTSIDE) {
                return true;
            }
        }
    }
    return false;
}

bool inside_any_polygon(Scratch *s, const Wall *wall, const SurdVec *p) {
    if (wall->polygon_count == 0) {
        return false;
    }
    ContainingPolygons found;
    containing_polygons_begin(s, &found, wall, p, NO_POLYGON);
    while (containing_polygons_next(s, &found)) {
        if (found.location == LOCATION_INSIDE) {
            return true;
        }
    }
    return false;
}
