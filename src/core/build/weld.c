#include "core/build/weld.h"

#include <stdlib.h>

#include "base/array.h"
#include "core/index/wall_index.h"
#include "core/query/seam.h"

// The wall's vertices, with more where seams begin and end.
typedef struct {
    Vertex *vertices;
    size_t count, capacity;
    size_t seams;
    bool failed;
} Pieces;

// Union-find: each polygon points toward the one that names its solid.
static uint32_t solid_of(Polygon *polygons, uint32_t polygon) {
    while (polygons[polygon].solid != polygon) {
        polygon = polygons[polygon].solid = polygons[polygons[polygon].solid].solid;
    }
    return polygon;
}

static void add_piece(Pieces *pieces, Wall *wall, uint32_t edge, uint32_t start, bool is_seam) {
    Vertex piece = wall->vertices[edge];
    piece.at = wall->vertices[start].at;
    piece.is_seam = is_seam;
    pieces->seams += is_seam;
    if (piece.is_round && start != edge) { // the index keeps a hull for each arc
        const Arc arc = wall->arcs[piece.number];
        piece.number = wall->arc_count & VERTEX_NUMBER_MASK;
        pieces->failed |= !ARRAY_PUSH(wall->arcs, wall->arc_count, wall->arc_capacity, arc);
    }
    pieces->failed |= !ARRAY_PUSH(pieces->vertices, pieces->count, pieces->capacity, piece);
}

static void cut_edge(Scratch *s, Wall *wall, uint32_t edge, Pieces *pieces) {
    const Part *part = wall_part_of(wall, edge);
    const bool may_have_seam = part_is_ring(part) && wall_next_vertex(wall, edge) != edge;
    uint32_t from = edge;
    for (Seam seam; may_have_seam && seam_find(s, wall, edge, from, &seam); from = seam.end) {
        if (seam.start != from) {
            add_piece(pieces, wall, edge, from, false);
        }
        add_piece(pieces, wall, edge, seam.start, true);
        wall->polygons[solid_of(wall->polygons, seam.polygon)].solid =
            solid_of(wall->polygons, part->polygon);
        if (seam.end == edge + 1) {
            return;
        }
    }
    add_piece(pieces, wall, edge, from, false);
}

// Parts and polygons are runs of vertices, so they are counted afresh.
static void replace_vertices(Wall *wall, const Pieces *pieces) {
    wall->vertices = pieces->vertices;
    wall->vertex_count = pieces->count;
    wall->vertex_capacity = pieces->capacity;
    uint32_t end = 0;
    for (Part *part = wall->parts; part < wall->parts + wall->part_count; part++) {
        part->first = end;
        while (end < pieces->count && wall_part_of(wall, end) == part) {
            end++;
        }
        part->count = end - part->first;
        if (part_is_ring(part)) {
            Polygon *polygon = &wall->polygons[part->polygon];
            polygon->first = part->kind == PART_SHELL ? part->first : polygon->first;
            polygon->count = end - polygon->first;
        }
    }
}

bool wall_weld(Scratch *s, Wall *wall) {
    Pieces pieces = {0};
    for (uint32_t i = 0; wall->polygon_count > 1 && i < wall->vertex_count && !pieces.failed; i++) {
        cut_edge(s, wall, i, &pieces);
    }
    for (uint32_t i = 0; i < wall->polygon_count; i++) {
        wall->polygons[i].solid = solid_of(wall->polygons, i);
    }
    // Polygons with no area can be seams all over, and a wall needs an edge.
    if (pieces.failed || pieces.seams == 0 || pieces.seams == pieces.count - wall->part_count) {
        free(pieces.vertices);
        return !pieces.failed;
    }
    wall_index_free(wall->index);
    free(wall->vertices);
    replace_vertices(wall, &pieces);
    return wall_index_build(s, wall);
}
