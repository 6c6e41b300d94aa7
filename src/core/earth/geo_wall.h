// A wall laid on the Earth, and the test for a point in one of its polygons. The wall's x and y
// become longitude and latitude, its edges become geodesics or planar edges, and a circle's radius
// becomes metres. Once built it never changes, so threads can share it.
#ifndef CAROM_CORE_EARTH_GEO_WALL_H
#define CAROM_CORE_EARTH_GEO_WALL_H

#include "core/earth/ecef.h"
#include "core/earth/geo_segment.h"
#include "core/index/bvh.h"
#include "core/shape/wall.h"

#define NO_GEO_POLYGON UINT32_MAX

// How the vertices of a wall are joined, in the order of the choices of --edges.
typedef enum { EDGES_GEODESIC, EDGES_PLANAR } EdgeKind;

// It matters how an edge is read if its two readings are more than this many metres apart.
enum { MAX_READING_GAP = 1000 };

// A seam is an edge with a polygon on each side. On the Earth, both must have it between the same
// two vertices, to 1e-9 degrees. Their two copies of it are then less than this many metres apart.
// Planar edges also keep the seams that they have in the plane.
#define MAX_SEAM_WIDTH 1e-3

// A segment, and where it belongs in the wall.
typedef struct {
    GeoSegment segment;
    double before;           // the length of its part up to its start
    uint32_t vertex;         // the vertex of the planar Wall at which it starts
    uint32_t part;           // of that Wall
    uint32_t previous, next; // the edges that join it, or NO_EDGE
    uint32_t polygon;        // the one that it bounds, or NO_GEO_POLYGON
    bool is_inside_left;     // that polygon is on its left
    bool is_seam;            // marked only if the Wall is solid
} GeoEdge;

// A polygon with its holes, or a disc. A ring divides the Earth in two. Its inside is that of the
// flat map, whichever way it runs, or its smaller side if it has a geodesic that wraps round from
// one side of the map to the other.
typedef struct {
    Bounds bounds; // in degrees
    uint32_t first_edge;
    uint32_t solid; // the same for all the polygons that seams join
    bool contains_north_pole;
} GeoPolygon;

// Bounds in degrees run east from their west side, so they may reach past 180. Those of planar
// edges are as they were written, so they may reach past -180 too.
//
// The edges are sorted into a tree once, by their degrees, and each node is then bounded twice: in
// degrees, to find the edges that a meridian crosses, and in ECEF, to find those near a point.
typedef struct {
    GeoEdge *edges;
    uint32_t edge_count;
    size_t edge_capacity;
    GeoPolygon *polygons;
    uint32_t polygon_count;
    EdgeKind edge_kind;
    // With geodesic edges, the first vertex whose edge wraps round the map or has readings that are
    // more than MAX_READING_GAP apart, or NO_EDGE.
    uint32_t ambiguous_vertex;
    Bvh edge_tree, polygon_tree; // in degrees
    EcefBox *boxes;              // one for each node of the edge tree
    EcefCapsule *capsules;       // one for each item of the edge tree, in its order
} GeoWall;

// The wall must have a vertex, and its only round edges must be whole circles. It need not be
// finished, unless it is solid and has planar edges. The GeoWall must be freed even on failure.
bool geo_wall_build(Scratch *s, GeoWall *geo_wall, const Wall *wall, EdgeKind edge_kind,
                    Error *error);
void geo_wall_free(GeoWall *wall);

typedef struct {
    uint32_t first, end; // up to but not including `end`
} IndexRange;

// Overwrites the wall's trees with new ones over these edges and polygons. On a copy of a wall,
// that gives a view in which searches find nothing else. Returns false when out of memory, and the
// trees must be freed even then.
bool geo_wall_index(GeoWall *wall, IndexRange edges, IndexRange polygons);
void geo_wall_free_index(GeoWall *wall);

// Returns a wall of one segment, which it stores in *edge. It has no trees, and nothing to free.
static inline GeoWall geo_wall_of_segment(const GeoSegment *segment, GeoEdge *edge) {
    *edge = (GeoEdge){*segment, .previous = NO_EDGE, .next = NO_EDGE, .polygon = NO_GEO_POLYGON};
    return (GeoWall){.edges = edge, .edge_count = 1};
}

// Whether P is inside a polygon. A point on an edge counts as being on one side of it, and that is
// the same side for all the polygons that share the edge.
bool geo_polygon_contains(const GeoWall *wall, uint32_t polygon, const GeoPosition *p);

// Returns the box of the item at this place in a tree's order.
typedef EcefBox (*EcefBoxOf)(const void *context, uint32_t place);

// Allocates a box for each node of a tree that is not empty. Returns NULL when out of memory.
EcefBox *ecef_boxes_build(const Bvh *tree, EcefBoxOf box_of, const void *context);

// Returns true to stop the visit.
typedef bool (*GeoPolygonVisitor)(void *context, uint32_t polygon);

// Visits each polygon that contains P, once. Returns true if the visitor stopped it. A NULL
// visitor stops at the first.
bool geo_wall_visit_containing(const GeoWall *wall, const GeoPosition *p, GeoPolygonVisitor visit,
                               void *context);

#endif
