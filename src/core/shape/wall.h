// A wall of many parts: points, paths, loops and the rings of polygons.
#ifndef CAROM_CORE_SHAPE_WALL_H
#define CAROM_CORE_SHAPE_WALL_H

#include "base/error.h"
#include "core/index/bvh.h"
#include "core/shape/edge.h"

enum { WALL_MAX_VERTICES = 20000000 };

typedef enum {
    PART_PATH,  // a lone point is a path of one vertex
    PART_LOOP,  // a path that ends where it began
    PART_SHELL, // the outer ring of a new polygon
    PART_HOLE,  // a further ring of the polygon before
} PartKind;

typedef struct {
    uint32_t first, count; // its vertices; a closed part repeats the first at the end
    uint32_t polygon;      // for a ring
    PartKind kind;
    bool anticlockwise; // for a closed part
    uint32_t label_length;
    size_t label_start;
} Part;

// Neighbours are never equal: a repeated vertex is stored once.
typedef struct {
    Vec at;
    uint32_t part;
    uint32_t number; // of the edge that starts here, from 1, as the file counts it
} Vertex;

typedef struct {
    uint32_t first, count; // the vertices of all its rings
} Polygon;

// The index works in doubles near 1: a position p is (p - origin) * 10^-order there.
typedef struct {
    Vec origin;
    int order;
    Point *points; // by vertex
    Bvh edges;     // by place
    Bvh polygons;  // by place
    Bvh outlines;  // the vertices in order, each with the edge that it starts
} WallIndex;

typedef struct LimbBlock LimbBlock;

typedef struct {
    Vertex *vertices;
    size_t vertex_count, vertex_capacity;
    Part *parts;
    size_t part_count, part_capacity;
    Polygon *polygons;
    size_t polygon_count, polygon_capacity;
    size_t vertices_given; // repeats included
    double *lengths;       // by vertex: how far along its part it is
    Buffer labels;
    LimbBlock *limbs; // holds the long coordinates
    WallIndex index;
} Wall;

// To build a wall, start from all zeros. For each part call begin, add and end; then finish.
// Ending a closed kind of part closes it if need be.
bool wall_begin_part(Wall *wall, PartKind kind, Error *error);
bool wall_add_vertex(Scratch *s, Wall *wall, Vec at, Error *error);
bool wall_end_part(Scratch *s, Wall *wall, Error *error);
bool wall_finish(Scratch *s, Wall *wall, Error *error);
void wall_free(Wall *wall);

// Names the parts from `first_part` to the latest.
bool wall_label_parts(Wall *wall, size_t first_part, Text label, Error *error);

static inline const Part *wall_part_of(const Wall *wall, uint32_t vertex) {
    return &wall->parts[wall->vertices[vertex].part];
}

static inline bool part_is_ring(const Part *part) {
    return part->kind == PART_SHELL || part->kind == PART_HOLE;
}

static inline bool part_is_closed(const Part *part) {
    return part->kind != PART_PATH && part->count > 1;
}

// Whether the area that a closed part stands for lies to the left of its edges.
static inline bool part_holds_left(const Part *part) {
    return part->anticlockwise != (part->kind == PART_HOLE);
}

// The vertex after this one, or the same again at the end of its part.
static inline uint32_t wall_next_vertex(const Wall *wall, uint32_t vertex) {
    const uint32_t next = vertex + 1;
    return next < wall->vertex_count && wall->vertices[next].part == wall->vertices[vertex].part
               ? next
               : vertex;
}

static inline Text wall_label(const Wall *wall, const Part *part) {
    return (Text){buffer_text(&wall->labels).data + part->label_start, part->label_length};
}

// The edge that starts at this vertex.
Edge wall_edge(Scratch *s, const Wall *wall, uint32_t index);

// The edge joined to this one at FEATURE_START or FEATURE_END; NO_EDGE at a free end.
uint32_t wall_neighbour(const Wall *wall, uint32_t index, Feature feature);

#endif
