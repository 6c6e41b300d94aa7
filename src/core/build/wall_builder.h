// Builds a wall, part by part. Start from a Wall of all zeros. For each part call wall_begin_part,
// add its vertices and arcs, and call wall_end_part; then call wall_finish once.
//
// A function that fails returns false and fills in the error: memory ran out, or the wall has too
// many vertices. The wall must still be freed. It keeps its own copy of every number, so the caller
// may rewind the scratch between calls.
#ifndef CAROM_CORE_BUILD_WALL_BUILDER_H
#define CAROM_CORE_BUILD_WALL_BUILDER_H

#include "base/error.h"
#include "core/shape/wall.h"

enum { WALL_MAX_VERTICES = 20000000 };

// Starts a part. A PART_HOLE belongs to the latest PART_SHELL, so there must be one.
bool wall_begin_part(Wall *wall, PartKind kind, Error *error);

// Adds a vertex to the open part. One that repeats the latest adds no edge, but is still counted in
// the numbers of later edges.
bool wall_add_vertex(Scratch *s, Wall *wall, ExactVec at, Error *error);

// Adds an arc from the open part's latest vertex through a middle point to an end. Three collinear
// points make a straight edge, and an arc that ends where it began is a whole anticlockwise circle.
bool wall_add_arc(Scratch *s, Wall *wall, ExactVec middle, ExactVec end, Error *error);

// Ends the open part, which must have a vertex. A path that ends where it began becomes a loop, and
// any other kind of part is closed if it is not already.
bool wall_end_part(Scratch *s, Wall *wall, Error *error);

// Adds a whole part through these points, of which there must be at least one.
bool wall_add_part(Scratch *s, Wall *wall, PartKind kind, const ExactVec *points, size_t count,
                   Error *error);

// Adds a line, ray or segment as a path of one edge. A and B must differ unless it is a segment.
// Only the broad phase knows that an edge may be endless, so such a wall is for nearest points and
// collisions, and not for push-out or the Earth.
bool wall_add_straight(Scratch *s, Wall *wall, ExactVec a, ExactVec b, Extent extent, Error *error);

// Adds a circle as a polygon of its own, which starts at its point of largest x. The radius must
// not be negative, and if it is zero the part is a lone point.
bool wall_add_circle(Scratch *s, Wall *wall, ExactVec centre, Exact radius, Error *error);

// Where a feature starts.
typedef struct {
    size_t first_part;
    uint32_t number;
} FeatureStart;

static inline FeatureStart wall_begin_feature(const Wall *wall) {
    return (FeatureStart){wall->part_count, wall->feature_count};
}

// Makes one feature of the parts that were added since the start, if any. Features that were ended
// in between are merged into it.
void wall_end_feature(Wall *wall, FeatureStart start);

// Gives a label to the parts from `first_part` to the latest. Their labels must be given one after
// the other, with `index` counting from 0.
bool wall_label_parts(Wall *wall, size_t first_part, size_t index, Text label, Error *error);

// Makes the wall, which must have a vertex, ready for queries: builds its index, joins its polygons
// into solids if `is_solid` is set, and measures its parts.
bool wall_finish(Scratch *s, Wall *wall, Error *error);

// Frees a wall at any stage, and leaves it all zeros.
void wall_free(Wall *wall);

#endif
