#include "core/earth/flat_map.h"

#include "core/build/wall_builder.h"
#include "core/number/round.h"

static bool copy_part(Scratch *s, FlatMap *map, const Wall *wall, const Part *part, Error *error) {
    const ScratchMark mark = scratch_mark(s);
    const FeatureStart feature = {map->wall.part_count, part->feature};
    bool ok = wall_begin_part(&map->wall, part->kind, error);
    for (uint32_t i = part->first; ok && i < part->first + part->count; i++) {
        const double lon = exact_to_double(s, wall->vertices[i].at.x);
        map->west = min_double(map->west, lon);
        map->east = max_double(map->east, lon);
        ok = wall_add_vertex(s, &map->wall, wall->vertices[i].at, error);
        scratch_rewind(s, mark);
    }
    wall_end_feature(&map->wall, feature);
    return ok && wall_end_part(s, &map->wall, error);
}

bool flat_map_build(Scratch *s, FlatMap *map, const Wall *wall, Error *error) {
    *map = (FlatMap){.west = INFINITY, .east = -INFINITY};
    for (const Part *part = wall->parts; part < wall->parts + wall->part_count; part++) {
        if (!wall->vertices[part->first].is_round && !copy_part(s, map, wall, part, error)) {
            return false;
        }
    }
    return map->wall.vertex_count == 0 || wall_finish(s, &map->wall, error);
}

void flat_map_free(FlatMap *map) {
    feature_index_free(&map->features);
    wall_free(&map->wall);
}

static Side side_after_turns(Scratch *s, const Shape *shape, ExactVec p, int turns) {
    if (turns != 0) {
        p.x = exact_add(s, p.x, exact_int((int64_t)turns * 360));
    }
    Nearest nearest;
    nearest_find(s, shape, p, &nearest);
    return nearest_side(s, &nearest);
}

static bool is_covered(Side side) {
    return side == SIDE_INSIDE || side == SIDE_ON;
}

// Longitudes past ±180 give a place more than one position on the map. P is then moved by whole
// turns to the one that is nearest to the shape. A shape that spans more than a turn can hold
// several, and P is inside it or on it if any of them is.
static Side side_of_shape(Scratch *s, const Shape *shape, double west, double east, ExactVec p) {
    const double lon = exact_to_double(s, p.x);
    const bool is_ordinary = west >= -180 && east <= 180 && fabs(lon) <= 180;
    const bool stays = is_ordinary || (lon >= west && lon <= east);
    const int turns = stays ? 0 : (int)lround(((west + east) / 2 - lon) / 360);
    const Side side = side_after_turns(s, shape, p, turns);
    if (is_ordinary || is_covered(side)) {
        return side;
    }
    for (int other = (int)ceil((west - lon) / 360); lon + 360 * other <= east; other++) {
        const Side there = other == turns ? side : side_after_turns(s, shape, p, other);
        if (is_covered(there)) {
            return there;
        }
    }
    return side;
}

// Given a polygon that contains P, returns whether it is a disc that has P off its rim.
static bool is_strictly_in_disc(void *context, uint32_t polygon) {
    const GeoNearest *nearest = context;
    const GeoWall *wall = nearest->wall;
    const GeoSegment *first = &wall->edges[wall->polygons[polygon].first_edge].segment;
    return geo_segment_is_circle(first) &&
           to_micrometres(geo_segment_nearest(first, &nearest->p).distance) > 0;
}

// `shape` is all of the map or some of it, or NULL if there are only circles.
static Side side_with_discs(Scratch *s, const FlatMap *map, const Shape *shape, ExactVec p,
                            const GeoNearest *nearest) {
    const GeoWall *wall = nearest->wall;
    const bool has_discs = wall->polygon_count > map->wall.polygon_count;
    GeoNearest context = *nearest;
    if (has_discs && geo_wall_visit_containing(wall, &nearest->p, is_strictly_in_disc, &context)) {
        return SIDE_INSIDE;
    }
    const Side side = shape != NULL ? side_of_shape(s, shape, map->west, map->east, p) : SIDE_NONE;
    if (is_covered(side) || !geo_segment_is_circle(&nearest->edge->segment)) {
        return side;
    }
    return geo_nearest_is_on(nearest) ? SIDE_ON : SIDE_OUTSIDE;
}

Side flat_map_side(Scratch *s, const FlatMap *map, ExactVec p, const GeoNearest *nearest) {
    const Shape shape = shape_of_wall(&map->wall);
    return side_with_discs(s, map, map->wall.vertex_count > 0 ? &shape : NULL, p, nearest);
}

// A circle is always a feature of its own.
Side flat_map_feature_side(Scratch *s, const FlatMap *map, uint32_t feature, ExactVec p,
                           const GeoNearest *nearest) {
    if (geo_segment_is_circle(&nearest->edge->segment)) {
        return side_with_discs(s, map, NULL, p, nearest);
    }
    FeatureView view;
    feature_view_init(&view, &map->features, feature);
    return side_of_shape(s, &view.shape, map->west, map->east, p);
}

Side flat_segment_side(Scratch *s, ExactVec a, ExactVec b, ExactVec p) {
    const Shape shape = shape_of_edge(edge_between(s, a, b, EXTENT_SEGMENT));
    const double from = exact_to_double(s, a.x);
    const double to = exact_to_double(s, b.x);
    return side_of_shape(s, &shape, min_double(from, to), max_double(from, to), p);
}
