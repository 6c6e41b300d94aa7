#include "core/earth/geo_wall.h"

#include "base/memory.h"
#include "core/number/round.h"

#include <assert.h>
#include <stdlib.h>

// Bounds in degrees

#define MIN_METRES_PER_DEGREE 110000 // of latitude

static double degrees_east(const GeoSegment *segment) {
    return longitude_wrap(segment->b.lon - segment->a.lon);
}

// A degree of longitude is shortest at the latitude that is nearest to a pole, so that one sets the
// width. A disc that may reach a pole spans every longitude.
static Bounds disc_bounds(const GeoSegment *circle) {
    const double lat = circle->a.lat;
    const double half_height = circle->radius / MIN_METRES_PER_DEGREE;
    const double max_lat = fabs(lat) + half_height;
    if (max_lat >= 90) {
        return (Bounds){{-180, lat - half_height}, {180, lat + half_height}};
    }
    const double half_width = min_double(half_height / cos(max_lat * RADIANS_PER_DEGREE), 180);
    const double west = longitude_wrap(circle->a.lon - half_width);
    return (Bounds){{west, lat - half_height}, {west + 2 * half_width, lat + half_height}};
}

static Bounds segment_bounds(const GeoSegment *segment) {
    if (geo_segment_is_circle(segment)) {
        return disc_bounds(segment);
    }
    if (segment->is_planar) {
        const PlanarEdge edge = geo_segment_planar_edge(segment);
        return bounds_around(edge.a, edge.b);
    }
    const bool runs_east = degrees_east(segment) > 0;
    const double west = runs_east ? segment->a.lon : segment->b.lon;
    const double east = runs_east ? segment->b.lon : segment->a.lon;
    Bounds bounds = bounds_around((Vec2d){west, segment->a.lat},
                                  (Vec2d){east < west ? east + 360 : east, segment->b.lat});
    // A geodesic that turns from north to south, or back, passes its extreme latitude on the way.
    const GeodesicInverse *path = &segment->path;
    if (path->depart.y * path->arrive.y < 0) {
        const Geodesic g = geodesic_from(&segment->a, path->depart);
        const Vec2d extreme = {west, copysign(geodesic_max_latitude(&g), path->depart.y)};
        bounds = bounds_union(bounds, (Bounds){extreme, extreme});
    }
    return bounds;
}

// Point in polygon
//
// This is the crossing number test, with a ray that runs up P's meridian to the North Pole. P is on
// the same side as the pole if the ray crosses an even number of the polygon's edges. Bounds may
// reach past 180, so each search is made twice: at P's longitude, and at 360 degrees more. `lon` is
// whichever of those is being tried.
//
// With planar edges the ray runs up the flat map and off its top. P is tried at 360 degrees less as
// well, and is inside if the count is odd at any of the three.

// An edge includes its west end and not its east, so a ray through a vertex counts it once.
static bool spans_meridian(double west, double east, const GeoPosition *p, double lon) {
    const bool crosses_antimeridian = east < west;
    if (lon == p->lon) {
        return lon >= west && (crosses_antimeridian || lon < east);
    }
    return crosses_antimeridian && p->lon < east;
}

static bool planar_crosses_north_of(const GeoSegment *segment, Vec2d p) {
    const PlanarEdge edge = geo_segment_planar_edge(segment);
    const Vec2d west = edge.a.x < edge.b.x ? edge.a : edge.b;
    const Vec2d east = edge.a.x < edge.b.x ? edge.b : edge.a;
    return p.x >= west.x && p.x < east.x &&
           vec2d_cross(vec2d_sub(east, west), vec2d_sub(p, west)) < 0;
}

static bool crosses_north_of(const GeoSegment *segment, const GeoPosition *p, double lon) {
    if (segment->is_planar) {
        return planar_crosses_north_of(segment, (Vec2d){lon, p->lat});
    }
    const bool runs_east = degrees_east(segment) > 0;
    const GeoPosition *west = runs_east ? &segment->a : &segment->b;
    const GeoPosition *east = runs_east ? &segment->b : &segment->a;
    if (!spans_meridian(west->lon, east->lon, p, lon)) {
        return false;
    }
    // An edge that touches a pole crosses its meridians there, north of P if it is the North Pole.
    if (fabs(west->lat) == 90 || fabs(east->lat) == 90 || degrees_east(segment) == 180) {
        return west->lat + east->lat > 0;
    }
    const Bounds bounds = segment_bounds(segment);
    if (p->lat < bounds.low.y || p->lat > bounds.high.y) {
        return p->lat < bounds.low.y;
    }
    // Seen from the west end, P is south of the edge if it is to the right.
    return vec2d_cross(geodesic_inverse(west, east).depart, geodesic_inverse(west, p).depart) < 0;
}

static bool has_odd_crossings(const GeoWall *wall, uint32_t polygon, const GeoPosition *p,
                              double lon) {
    const Bvh *tree = &wall->edge_tree;
    const Bounds ray = {{lon, p->lat}, {lon, wall->polygons[polygon].bounds.high.y}};
    bool is_odd = false;
    BvhSearch search;
    bvh_search_start(&search, tree);
    for (BvhNode leaf; bvh_search_next(&search, tree, &ray, &leaf);) {
        for (uint32_t i = leaf.first; i < leaf.first + leaf.count; i++) {
            const GeoEdge *edge = &wall->edges[tree->items[i]];
            is_odd ^= edge->polygon == polygon && crosses_north_of(&edge->segment, p, lon);
        }
    }
    return is_odd;
}

bool geo_polygon_contains(const GeoWall *wall, uint32_t polygon, const GeoPosition *p) {
    assert(polygon < wall->polygon_count);
    const GeoPolygon *own = &wall->polygons[polygon];
    const GeoSegment *first = &wall->edges[own->first_edge].segment;
    if (geo_segment_is_circle(first)) {
        return geodesic_inverse(&first->a, p).length < first->radius;
    }
    if (p->lat < own->bounds.low.y || p->lat > own->bounds.high.y) {
        return false;
    }
    if (wall->edge_kind == EDGES_PLANAR) {
        return has_odd_crossings(wall, polygon, p, p->lon) ||
               has_odd_crossings(wall, polygon, p, p->lon + 360) ||
               has_odd_crossings(wall, polygon, p, p->lon - 360);
    }
    const bool is_odd = has_odd_crossings(wall, polygon, p, p->lon) !=
                        has_odd_crossings(wall, polygon, p, p->lon + 360);
    return own->contains_north_pole != is_odd;
}

// Skips the polygons that reach west to `tried`, the longitude of the search before this one.
static bool visit_at_longitude(const GeoWall *wall, const GeoPosition *p, double lon, double tried,
                               GeoPolygonVisitor visit, void *context) {
    const Bvh *tree = &wall->polygon_tree;
    const Bounds point = {{lon, p->lat}, {lon, p->lat}};
    BvhSearch search;
    bvh_search_start(&search, tree);
    for (BvhNode leaf; bvh_search_next(&search, tree, &point, &leaf);) {
        for (uint32_t i = leaf.first; i < leaf.first + leaf.count; i++) {
            const uint32_t polygon = tree->items[i];
            const Bounds *bounds = &wall->polygons[polygon].bounds;
            const bool was_tried = bounds->low.x <= tried;
            if (!was_tried && bounds_overlap(*bounds, point) &&
                geo_polygon_contains(wall, polygon, p) &&
                (visit == NULL || visit(context, polygon))) {
                return true;
            }
        }
    }
    return false;
}

bool geo_wall_visit_containing(const GeoWall *wall, const GeoPosition *p, GeoPolygonVisitor visit,
                               void *context) {
    double tried = -INFINITY;
    const int first_turn = wall->edge_kind == EDGES_PLANAR ? -1 : 0;
    for (int turn = first_turn; wall->polygon_tree.count > 0 && turn <= 1; turn++) {
        const double lon = p->lon + 360 * turn;
        if (visit_at_longitude(wall, p, lon, tried, visit, context)) {
            return true;
        }
        tried = lon;
    }
    return false;
}

// Building: edges and rings

// Returns the area between a geodesic and the South Pole on the unit sphere, negative if it runs
// west. From the pole to the equator that is Δλ. From there to the geodesic it is the spherical
// excess E, where tan(E/2) = tan(Δλ/2) (t1 + t2) / (1 + t1 t2), and t is tan(β/2) at each end.
static double area_to_south_pole(const GeoPosition *a, const GeoPosition *b, double degrees) {
    const double radians = degrees * RADIANS_PER_DEGREE;
    const SinCos half = sincos_of(radians / 2);
    const double t1 = a->reduced.sin / (1 + a->reduced.cos);
    const double t2 = b->reduced.sin / (1 + b->reduced.cos);
    return radians + 2 * atan2(half.sin * (t1 + t2), half.cos * (1 + t1 * t2));
}

// One part of a wall, while its edges are added.
typedef struct {
    GeoWall *geo_wall;
    const Wall *wall;
    const Part *part;
    uint32_t first; // its first edge
    // These compare its geodesics with the longitudes as they were written.
    bool wraps;           // one runs off a side of the map, and comes back on the other
    bool skips_a_turn;    // one is written as a whole turn, away from the poles
    bool leaves_meridian; // one runs east or west
    double area_at_poles; // what its area to the South Pole lacks of the area on the map
} PartBuilder;

// Adds the edge that starts at a vertex. Returns false when out of memory.
static bool push_edge(const PartBuilder *builder, uint32_t vertex, const GeoSegment *segment,
                      Error *error) {
    GeoWall *geo_wall = builder->geo_wall;
    const Vertex *start = &builder->wall->vertices[vertex];
    const GeoEdge edge = {.segment = *segment,
                          .vertex = vertex,
                          .part = start->part,
                          .previous = NO_EDGE,
                          .next = NO_EDGE,
                          .polygon =
                              part_is_ring(builder->part) ? builder->part->polygon : NO_GEO_POLYGON,
                          .is_seam = start->is_seam};
    return ARRAY_PUSH(geo_wall->edges, geo_wall->edge_count, geo_wall->edge_capacity, edge) ||
           error_no_memory(error);
}

static bool add_circle(Scratch *s, const PartBuilder *builder, Error *error) {
    const uint32_t vertex = builder->part->first;
    const Arc *arc = &builder->wall->arcs[builder->wall->vertices[vertex].number];
    GeoPosition centre;
    GeoSegment circle;
    return geo_position_of_exact(s, arc->centre, &centre, error) &&
           geo_segment_circle(&centre, exact_to_double(s, arc->radius), &circle, error) &&
           push_edge(builder, vertex, &circle, error);
}

// A position at a pole has lost its longitude, and a geodesic over a pole is always taken to run
// east. The area that is swept there by the longitudes as written is put back.
static void compare_with_map(PartBuilder *builder, const GeoPosition *a, const GeoPosition *b,
                             const PlanarEdge *written) {
    const double span = written->b.x - written->a.x;
    const double east = longitude_wrap(b->lon - a->lon);
    const bool is_polar = planar_edge_is_polar(written);
    const bool touches_pole = fabs(a->lat) == 90 || fabs(b->lat) == 90;
    builder->wraps |= fabs(span) > 180 && !is_polar;
    builder->skips_a_turn |= fabs(span) == 360 && !is_polar;
    builder->leaves_meridian |= east != 0 && !touches_pole;
    if (touches_pole || fabs(span - east) > 180) {
        builder->area_at_poles += area_to_south_pole(a, b, span) - area_to_south_pole(a, b, east);
    }
}

// Two vertices can be one position, as longitudes 180 and -180 are, and the edge between them is
// left out.
static bool add_geodesic(PartBuilder *builder, uint32_t vertex, const GeoPosition *a,
                         const GeoPosition *b, const PlanarEdge *written, Error *error) {
    GeoWall *geo_wall = builder->geo_wall;
    GeoSegment segment;
    if (!geo_segment_between(a, b, EXTENT_SEGMENT, &segment, error)) {
        return error_append(error, ", or add --edges planar");
    }
    compare_with_map(builder, a, b, written);
    if (geo_wall->ambiguous_vertex == NO_EDGE &&
        (fabs(written->b.x - written->a.x) > 180 ||
         geo_segment_strays(&segment, written, MAX_READING_GAP))) {
        geo_wall->ambiguous_vertex = vertex;
    }
    return geo_position_equal(a, b) || push_edge(builder, vertex, &segment, error);
}

static bool add_edge(PartBuilder *builder, uint32_t vertex, const GeoPosition *a,
                     const GeoPosition *b, const PlanarEdge *written, Error *error) {
    if (builder->geo_wall->edge_kind == EDGES_PLANAR) {
        const GeoSegment segment = geo_segment_planar(a, b, written);
        return push_edge(builder, vertex, &segment, error);
    }
    // From pole to pole every meridian is as short, so the one that is written is taken. It is
    // added in two halves, since a position at a pole has no longitude.
    if (fabs(a->lat - b->lat) == 180 && written->a.x == written->b.x) {
        const Vec2d middle = {written->a.x, 0};
        const GeoPosition equator = geo_position_at(middle);
        return add_geodesic(builder, vertex, a, &equator, &(PlanarEdge){written->a, middle},
                            error) &&
               add_geodesic(builder, vertex, &equator, b, &(PlanarEdge){middle, written->b}, error);
    }
    return add_geodesic(builder, vertex, a, b, written, error);
}

// If a part skips a turn and never leaves one meridian, that edge was meant to go round the world,
// and is refused. A part with no edge becomes a point.
static bool add_edges(Scratch *s, PartBuilder *builder, Error *error) {
    const Wall *wall = builder->wall;
    const Part *part = builder->part;
    PlanarEdge written = {.b = degrees_of_exact(s, wall->vertices[part->first].at)};
    GeoPosition a;
    if (!geo_position_of(written.b, &a, error)) {
        return false;
    }
    for (uint32_t i = part->first; i + 1 < part->first + part->count; i++) {
        written = (PlanarEdge){written.b, degrees_of_exact(s, wall->vertices[i + 1].at)};
        GeoPosition b;
        if (!geo_position_of(written.b, &b, error) ||
            !add_edge(builder, i, &a, &b, &written, error)) {
            return error_prepend(error, "segment %u: ", (unsigned)wall_edge_number(wall, i));
        }
        a = b;
    }
    if (builder->skips_a_turn && !builder->leaves_meridian) {
        return error_set(error, "an edge from -180 to 180 has no length; to go round the world, "
                                "put points between them, or add --edges planar");
    }
    if (builder->geo_wall->edge_count > builder->first) {
        return true;
    }
    GeoSegment point;
    return geo_segment_between(&a, &a, EXTENT_SEGMENT, &point, error) &&
           push_edge(builder, part->first, &point, error);
}

// Chains the latest edges, from `first` on, and closes the chain if it ends where it starts.
static void link_edges(GeoWall *wall, uint32_t first) {
    assert(first < wall->edge_count);
    GeoEdge *edges = wall->edges;
    const uint32_t last = wall->edge_count - 1;
    long double length = 0;
    for (uint32_t i = first; i < last; i++) {
        length += edges[i].segment.path.length;
        edges[i + 1].before = (double)length;
        edges[i + 1].previous = i;
        edges[i].next = i + 1;
    }
    if (last > first && geo_position_equal(&edges[first].segment.a, &edges[last].segment.b)) {
        edges[first].previous = last;
        edges[last].next = first;
    }
}

// What a ring encloses.
typedef struct {
    bool is_left; // of its edges
    bool contains_north, contains_south;
} Interior;

// The areas from its geodesics to the South Pole add up to the area of the side that lacks the
// North Pole, negative if that side is on the left. The signed area of the inside differs from that
// by a whole sphere if and only if the pole is inside. It is the area on the map, unless the ring
// wraps round the map, when it is the smaller. The poles are on different sides if the ring winds
// round the axis.
static Interior geodesic_interior(const PartBuilder *builder) {
    const GeoWall *wall = builder->geo_wall;
    double area = 0;
    double winding = 0; // 0 or ±360 degrees
    for (uint32_t i = builder->first; i < wall->edge_count; i++) {
        const GeoSegment *segment = &wall->edges[i].segment;
        area += area_to_south_pole(&segment->a, &segment->b, degrees_east(segment));
        winding += degrees_east(segment);
    }
    const double inside =
        builder->wraps ? remainder(area, 4 * M_PI) : area + builder->area_at_poles;
    const bool contains_north = lround((inside - area) / (4 * M_PI)) % 2 != 0;
    return (Interior){inside <= 0, contains_north, contains_north != (fabs(winding) > 180)};
}

// Takes the part's edges as a new polygon, or as a hole in the latest one.
static void add_ring(const PartBuilder *builder) {
    GeoWall *wall = builder->geo_wall;
    const Part *part = builder->part;
    const bool is_hole = part->kind == PART_HOLE;
    GeoEdge *const start = &wall->edges[builder->first];
    const Interior interior = start->segment.is_planar ? (Interior){.is_left = part->anticlockwise}
                                                       : geodesic_interior(builder);
    Bounds bounds = segment_bounds(&start->segment);
    for (GeoEdge *edge = start; edge < wall->edges + wall->edge_count; edge++) {
        bounds = bounds_union(bounds, segment_bounds(&edge->segment));
        edge->is_inside_left = interior.is_left != is_hole;
    }
    if (interior.contains_north || interior.contains_south) {
        bounds = (Bounds){{-180, interior.contains_south ? -90 : bounds.low.y},
                          {180, interior.contains_north ? 90 : bounds.high.y}};
    }
    if (!is_hole) {
        wall->polygons[wall->polygon_count++] =
            (GeoPolygon){.bounds = bounds,
                         .first_edge = builder->first,
                         .solid = builder->wall->polygons[part->polygon].solid};
    }
    assert(start->polygon == wall->polygon_count - 1); // they are numbered as in the planar Wall
    GeoPolygon *polygon = &wall->polygons[wall->polygon_count - 1];
    polygon->bounds = bounds_union(polygon->bounds, bounds);
    polygon->contains_north_pole ^= interior.contains_north;
}

static bool add_part(Scratch *s, GeoWall *geo_wall, const Wall *wall, const Part *part,
                     Error *error) {
    PartBuilder builder = {geo_wall, wall, part, .first = geo_wall->edge_count};
    const bool ok = wall->vertices[part->first].is_round ? add_circle(s, &builder, error)
                                                         : add_edges(s, &builder, error);
    if (!ok) {
        return error_prepend(error, "part %zu of the wall: ", (size_t)(part - wall->parts) + 1);
    }
    link_edges(geo_wall, builder.first);
    if (part_is_ring(part)) {
        add_ring(&builder);
    }
    return true;
}

// Building: seams
//
// Sorting the edges of all rings by their ends brings the copies of an edge together. They are a
// seam if there is a polygon on each side, and a union-find joins those polygons into one solid.

// An edge of a ring, directed from the lesser of its ends to the greater.
typedef struct {
    double ends[5]; // both ends, and the whole turns that a planar edge makes between them
    uint32_t edge;
    bool is_inside_left; // in that direction
} EdgeKey;

// A shared vertex may be rounded differently in its two polygons, so it is snapped to 1e-9 degrees.
static Vec2d snap_to_grid(double lon, double lat) {
    const double offset = 0.381966; // so that no short decimal lies on the border of two cells
    return (Vec2d){longitude_wrap(floor(longitude_wrap(lon) * 1e9 + offset) / 1e9),
                   floor(lat * 1e9 + offset) / 1e9};
}

static EdgeKey edge_key_of(const GeoWall *wall, uint32_t index) {
    const GeoEdge *edge = &wall->edges[index];
    const GeoSegment *segment = &edge->segment;
    const bool is_planar = segment->is_planar;
    const Vec2d a = snap_to_grid(is_planar ? segment->a_lon : segment->a.lon, segment->a.lat);
    const Vec2d b = snap_to_grid(is_planar ? segment->b_lon : segment->b.lon, segment->b.lat);
    const double turns = is_planar ? round((segment->b_lon - segment->a_lon - b.x + a.x) / 360) : 0;
    const bool is_in_order = turns != 0 ? turns > 0 : a.x < b.x || (a.x == b.x && a.y < b.y);
    return is_in_order ? (EdgeKey){{a.x, a.y, b.x, b.y, turns}, index, edge->is_inside_left}
                       : (EdgeKey){{b.x, b.y, a.x, a.y, -turns}, index, !edge->is_inside_left};
}

static int compare_edge_keys(const void *left, const void *right) {
    const double *a = ((const EdgeKey *)left)->ends;
    const double *b = ((const EdgeKey *)right)->ends;
    size_t i = 0;
    while (i < 4 && a[i] == b[i]) {
        i++;
    }
    return (a[i] > b[i]) - (a[i] < b[i]);
}

// Union-find with path halving: each polygon's `solid` leads toward the one that names the solid.
static uint32_t find_solid(GeoPolygon *polygons, uint32_t polygon) {
    while (polygons[polygon].solid != polygon) {
        polygons[polygon].solid = polygons[polygons[polygon].solid].solid;
        polygon = polygons[polygon].solid;
    }
    return polygon;
}

// Takes the run of equal keys that `keys` starts with, marks it if it is a seam, and returns its
// length.
static size_t mark_run(GeoWall *wall, const EdgeKey *keys, size_t key_count) {
    size_t count = 1;
    bool is_seam = false;
    for (; count < key_count && compare_edge_keys(keys, keys + count) == 0; count++) {
        is_seam |= keys[count].is_inside_left != keys->is_inside_left;
    }
    for (size_t i = 0; is_seam && i < count; i++) {
        GeoEdge *edge = &wall->edges[keys[i].edge];
        const uint32_t solid = find_solid(wall->polygons, wall->edges[keys->edge].polygon);
        edge->is_seam = true;
        wall->polygons[find_solid(wall->polygons, edge->polygon)].solid = solid;
    }
    return count;
}

// Whether a planar edge of a ring is too short to be a wall between seams: it runs along a pole, or
// is what is left over where the two copies of a seam were rounded differently.
static bool is_stub(const GeoWall *wall, const GeoEdge *edge) {
    const PlanarEdge written = geo_segment_planar_edge(&edge->segment);
    const bool joins_seam = (edge->previous != NO_EDGE && wall->edges[edge->previous].is_seam) ||
                            (edge->next != NO_EDGE && wall->edges[edge->next].is_seam);
    return edge->segment.is_planar && edge->polygon != NO_GEO_POLYGON &&
           (planar_edge_is_polar(&written) ||
            (joins_seam && edge->segment.path.length < MAX_SEAM_WIDTH));
}

// Returns false when out of memory.
static bool mark_seams(GeoWall *wall) {
    EdgeKey *keys = memory_resize(NULL, wall->edge_count, sizeof *keys);
    if (keys == NULL) {
        return false;
    }
    size_t count = 0;
    for (uint32_t i = 0; i < wall->edge_count; i++) {
        const GeoEdge *edge = &wall->edges[i];
        if (edge->polygon != NO_GEO_POLYGON && edge->segment.path.length > 0) {
            keys[count++] = edge_key_of(wall, i);
        }
    }
    qsort(keys, count, sizeof *keys, compare_edge_keys);
    for (size_t i = 0; i < count;) {
        i += mark_run(wall, keys + i, count - i);
    }
    for (uint32_t i = 0; i < wall->edge_count; i++) {
        wall->edges[i].is_seam |= is_stub(wall, &wall->edges[i]);
    }
    for (uint32_t i = 0; i < wall->polygon_count; i++) {
        wall->polygons[i].solid = find_solid(wall->polygons, i);
    }
    free(keys);
    return true;
}

// Building: the trees

static Bounds bounds_of_edge(const void *wall, uint32_t index) {
    return segment_bounds(&((const GeoWall *)wall)->edges[index].segment);
}

static Bounds bounds_of_polygon(const void *wall, uint32_t index) {
    return ((const GeoWall *)wall)->polygons[index].bounds;
}

static bool build_tree(Bvh *tree, IndexRange items, BoundsOf bounds_of, const GeoWall *wall) {
    const uint32_t count = items.end - items.first;
    *tree =
        (Bvh){.items = memory_resize(NULL, (size_t)count + 1, sizeof(uint32_t)), .count = count};
    if (tree->items == NULL) {
        return false;
    }
    for (uint32_t i = 0; i < count; i++) {
        tree->items[i] = items.first + i;
    }
    return bvh_build(tree, BVH_MEDIAN_SPLIT, bounds_of, wall);
}

// Fills in the boxes under a node, and returns the node's.
static const EcefBox *fit_boxes(EcefBox *boxes, BvhNode node, EcefBoxOf box_of,
                                const void *context) {
    EcefBox *box = &boxes[node.number];
    if (!bvh_is_leaf(node)) {
        *box = ecef_box_union(fit_boxes(boxes, bvh_left_child(node), box_of, context),
                              fit_boxes(boxes, bvh_right_child(node), box_of, context));
        return box;
    }
    for (uint32_t i = node.first; i < node.first + node.count; i++) {
        const EcefBox own = box_of(context, i);
        *box = i > node.first ? ecef_box_union(box, &own) : own;
    }
    return box;
}

EcefBox *ecef_boxes_build(const Bvh *tree, EcefBoxOf box_of, const void *context) {
    EcefBox *boxes = memory_resize(NULL, bvh_node_capacity(tree), sizeof *boxes);
    if (boxes != NULL) {
        fit_boxes(boxes, bvh_root(tree), box_of, context);
    }
    return boxes;
}

static EcefBox capsule_box(const void *capsules, uint32_t place) {
    return ecef_box_of((const EcefCapsule *)capsules + place);
}

bool geo_wall_index(GeoWall *wall, IndexRange edges, IndexRange polygons) {
    assert(edges.first < edges.end);
    wall->polygon_tree = (Bvh){0};
    wall->boxes = NULL;
    wall->capsules = NULL;
    if (!build_tree(&wall->edge_tree, edges, bounds_of_edge, wall) ||
        !build_tree(&wall->polygon_tree, polygons, bounds_of_polygon, wall)) {
        return false;
    }
    wall->capsules = memory_resize(NULL, wall->edge_tree.count, sizeof(EcefCapsule));
    if (wall->capsules == NULL) {
        return false;
    }
    for (uint32_t i = 0; i < wall->edge_tree.count; i++) {
        wall->capsules[i] = ecef_capsule_of(&wall->edges[wall->edge_tree.items[i]].segment);
    }
    wall->boxes = ecef_boxes_build(&wall->edge_tree, capsule_box, wall->capsules);
    return wall->boxes != NULL;
}

bool geo_wall_build(Scratch *s, GeoWall *geo_wall, const Wall *wall, EdgeKind edge_kind,
                    Error *error) {
    assert(wall->vertex_count > 0);
    *geo_wall =
        (GeoWall){.edges = memory_resize(NULL, wall->vertex_count, sizeof(GeoEdge)),
                  .edge_capacity = wall->vertex_count,
                  .polygons = memory_resize(NULL, wall->polygon_count + 1, sizeof(GeoPolygon)),
                  .edge_kind = edge_kind,
                  .ambiguous_vertex = NO_EDGE};
    if (geo_wall->edges == NULL || geo_wall->polygons == NULL) {
        return error_no_memory(error);
    }
    for (size_t i = 0; i < wall->part_count; i++) {
        if (!add_part(s, geo_wall, wall, &wall->parts[i], error)) {
            return false;
        }
    }
    if (wall->is_solid && !mark_seams(geo_wall)) {
        return error_no_memory(error);
    }
    return geo_wall_index(geo_wall, (IndexRange){0, geo_wall->edge_count},
                          (IndexRange){0, geo_wall->polygon_count}) ||
           error_no_memory(error);
}

void geo_wall_free_index(GeoWall *wall) {
    bvh_free(&wall->edge_tree);
    bvh_free(&wall->polygon_tree);
    free(wall->boxes);
    free(wall->capsules);
}

void geo_wall_free(GeoWall *wall) {
    geo_wall_free_index(wall);
    free(wall->polygons);
    free(wall->edges);
    *wall = (GeoWall){0};
}
