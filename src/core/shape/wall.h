// A wall is the geometry that --wall reads: a list of parts, each a point, a path, a loop or a ring
// of a polygon. Their vertices are in one array, and an edge is known by the index of the vertex
// that it starts at. wall_builder.h makes walls. A finished one never changes, so threads can share
// it.
//
// A feature, in the sense of GIS, is one geometry of the input: a run of parts, which may be empty.
//
// A Shape is what a query is asked about: a wall, or a single line, ray or segment.
#ifndef CAROM_CORE_SHAPE_WALL_H
#define CAROM_CORE_SHAPE_WALL_H

#include "base/text.h"
#include "core/shape/edge.h"

typedef enum {
    PART_PATH,  // an open polyline, a line or a ray; a lone point is a path of one vertex
    PART_LOOP,  // a polyline that ends where it began
    PART_BOX,   // a loop that balls are inside, whatever else encloses it
    PART_SHELL, // the outer ring of a new polygon
    PART_HOLE,  // an inner ring of the latest polygon
} PartKind;

typedef struct {
    uint32_t first, count; // its vertices; a closed part repeats the first at the end
    uint32_t polygon;      // for a ring: the polygon that it belongs to
    uint32_t feature;      // from 0, in the order of the input
    PartKind kind;
    bool anticlockwise; // for a closed part
    uint32_t label_length;
    size_t label_start; // of its first label in the wall's `labels`, or 0 if it has none
} Part;

// A vertex, and the edge that starts at it. A point that is given twice running is stored once, so
// consecutive vertices of a part are equal only at the two ends of a whole circle.
typedef struct {
    ExactVec at;
    uint32_t part;
    unsigned number : 28; // see wall_edge_number; for a round edge, its index in `arcs` instead
    unsigned endless_ends : 2; // 1 if the edge is a ray, and 2 if it is a line
    bool is_round : 1;
    bool is_seam : 1; // the edge is within a solid, so searches for edges leave it out
} Vertex;

#define VERTEX_NUMBER_MASK 0xFFFFFFFU

typedef struct {
    uint32_t first, count; // the vertices of all its rings
    uint32_t solid;        // the same for all the polygons that seams join
} Polygon;

#define NO_SOLID UINT32_MAX

typedef struct WallIndex WallIndex;
typedef struct LimbBlock LimbBlock;

typedef struct {
    Vertex *vertices;
    size_t vertex_count, vertex_capacity;
    Part *parts;
    size_t part_count, part_capacity;
    Polygon *polygons;
    size_t polygon_count, polygon_capacity;
    Arc *arcs;
    size_t arc_count, arc_capacity;
    bool is_solid;         // its polygons are solid, so an edge that two of them share is a seam
    size_t vertices_given; // including repeats
    double *lengths;       // for each vertex, its distance along its part
    uint32_t feature_count;
    Buffer labels;    // each is preceded by its length, as a uint32_t
    LimbBlock *limbs; // storage for coordinates that are too long to be inline
    WallIndex *index; // NULL until the wall is finished
} Wall;

static inline bool part_is_ring(const Part *part) {
    return part->kind == PART_SHELL || part->kind == PART_HOLE;
}

static inline bool part_is_closed(const Part *part) {
    return part->kind != PART_PATH && part->count > 1;
}

// Returns whether the interior of a closed part, or of a hole's polygon, is left of its edges.
static inline bool part_holds_left(const Part *part) {
    return part->anticlockwise != (part->kind == PART_HOLE);
}

static inline const Part *wall_part_of(const Wall *wall, uint32_t vertex) {
    return &wall->parts[wall->vertices[vertex].part];
}

// Returns the solid that a vertex belongs to, or NO_SOLID if it is not on a polygon.
static inline uint32_t wall_solid_of(const Wall *wall, uint32_t vertex) {
    const Part *part = wall_part_of(wall, vertex);
    return part_is_ring(part) ? wall->polygons[part->polygon].solid : NO_SOLID;
}

// Returns the number that users know an edge by: from 1 within its part, as the file counts.
static inline uint32_t wall_edge_number(const Wall *wall, uint32_t edge) {
    const Vertex *start = &wall->vertices[edge];
    return start->is_round ? wall->arcs[start->number].number : start->number;
}

// Returns the vertex after this one, or the same one again at the end of its part.
static inline uint32_t wall_next_vertex(const Wall *wall, uint32_t vertex) {
    const uint32_t next = vertex + 1;
    return next < wall->vertex_count && wall->vertices[next].part == wall->vertices[vertex].part
               ? next
               : vertex;
}

// Returns the first of a part's labels.
static inline Text wall_label(const Wall *wall, const Part *part) {
    return (Text){buffer_text(&wall->labels).data + part->label_start, part->label_length};
}

// Returns the label with this index, from 0. A part has every label of the wall, or none.
static inline Text wall_label_at(const Wall *wall, const Part *part, size_t index) {
    Text label = wall_label(wall, part);
    for (; index > 0 && part->label_start > 0; index--) {
        uint32_t length = 0;
        memcpy(&length, text_end(label), sizeof length);
        label = (Text){text_end(label) + sizeof length, length};
    }
    return label;
}

// Returns the edge that starts at this vertex. For the last vertex of a part, that is a point.
Edge wall_edge(Scratch *s, const Wall *wall, uint32_t index);

// Returns the edge of the same part that joins this one at FEATURE_START or FEATURE_END, or NO_EDGE
// if that is a free end.
uint32_t wall_neighbour(const Wall *wall, uint32_t index, Feature end);

typedef enum { SHAPE_EDGE, SHAPE_WALL } ShapeKind;

// A shape borrows its wall, which must be finished before the shape is asked anything.
typedef struct {
    ShapeKind kind;
    const Wall *wall; // never NULL: for SHAPE_EDGE it is lone_edge_wall
    Edge edge;        // for SHAPE_EDGE
} Shape;

// One open path of one edge, with no coordinates and no index. It lets code ask about the part and
// the neighbours of an edge without caring which kind of shape it has.
extern const Wall lone_edge_wall;

static inline Shape shape_of_edge(Edge edge) {
    return (Shape){SHAPE_EDGE, &lone_edge_wall, edge};
}

static inline Shape shape_of_wall(const Wall *wall) {
    return (Shape){.kind = SHAPE_WALL, .wall = wall};
}

static inline Edge shape_edge(Scratch *s, const Shape *shape, uint32_t index) {
    return shape->kind == SHAPE_WALL ? wall_edge(s, shape->wall, index) : shape->edge;
}

// Returns whether the edge has a vertex at this end with no other edge of its part joined to it.
static inline bool shape_has_free_end(const Shape *shape, const Edge *edge, Feature end) {
    return edge_has_vertex(edge, end) && wall_neighbour(shape->wall, edge->index, end) == NO_EDGE;
}

// Returns the side of an edge, 1 for left or -1 for right, that is its front when the wall is
// one-sided: the left of a path or loop, and the outside of a polygon.
static inline int shape_front(const Shape *shape, uint32_t index) {
    const Part *part = wall_part_of(shape->wall, index);
    return part_is_ring(part) && part_holds_left(part) ? -1 : 1;
}

// Returns a normal, of any length, that points out of the front of the edge at a point of it.
static inline ExactVec shape_front_normal(Scratch *s, const Shape *shape, const Edge *edge,
                                          ExactVec at) {
    return exact_vec_times_sign(exact_vec_perp(edge_tangent_at(s, edge, at)),
                                shape_front(shape, edge->index));
}

#endif
