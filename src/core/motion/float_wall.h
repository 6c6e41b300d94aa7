// A wall in doubles, for a ball whose state is rounded anyway. Each number is rounded once from the
// exact wall, and a face is placed by its distance from the frame's origin, so a far end or a far
// centre does not blur the part of it that is near.
#ifndef CAROM_CORE_MOTION_FLOAT_WALL_H
#define CAROM_CORE_MOTION_FLOAT_WALL_H

#include "core/index/bvh.h"
#include "core/number/round.h"
#include "core/shape/wall.h"

typedef enum { FACE_NONE, FACE_FLAT, FACE_ARC, FACE_MAJOR_ARC, FACE_CIRCLE } FaceKind;

typedef struct {
    Bounds bounds;
    Point ends[2];
    Point tangents[2]; // at the ends, of length 1
    Point centre;      // if it is round
    double height;     // of the frame's origin over the face, positive on its left
    FaceKind face;
    int8_t sense;        // 1 if it is round and runs anticlockwise, -1 if clockwise, else 0
    bool owns_vertex[2]; // a joint belongs to the first of its edges in the file
} FloatEdge;

// A position p is (p - origin) * 2^-unit here. Both are 0 unless the wall is remote, huge or tiny.
typedef struct {
    const Wall *exact;
    Vec origin;
    int unit;
    double size;      // of the wall, within a power of ten; 0 for a lone point, which fits any unit
    FloatEdge *edges; // numbered as in the wall
    Bvh tree;
} FloatWall;

// Borrows a finished wall. False when out of memory; it must be freed either way.
bool float_wall_build(Scratch *s, FloatWall *floats, const Wall *wall);
void float_wall_free(FloatWall *floats);

Point float_wall_point(Scratch *s, const FloatWall *floats, const SurdVec *position, int unit);

#endif
