// In order: adding vertices and parts, finding the orientation of a closed part, joining polygons
// into solids, and finishing the wall.
#include "core/build/wall_builder.h"

#include <stdlib.h>

#include "base/memory.h"
#include "core/index/wall_index.h"
#include "core/query/topology.h"

// A wall keeps its long numbers in a linked list of blocks, so that they never move.
enum { BLOCK_LIMBS = 8192 };

struct LimbBlock {
    LimbBlock *previous;
    Scratch allocator; // hands out `limbs`
    Limb limbs[BLOCK_LIMBS];
};

// Copies a long number out of the scratch and into the wall. Returns false when out of memory.
static bool store_number(Wall *wall, Exact *number) {
    if (exact_is_inline(*number)) {
        return true;
    }
    if (wall->limbs == NULL ||
        wall->limbs->allocator.used + exact_limb_count(*number) > BLOCK_LIMBS) {
        LimbBlock *block = memory_resize(NULL, 1, sizeof *block);
        if (block == NULL) {
            return false;
        }
        block->previous = wall->limbs;
        block->allocator = scratch_over(block->limbs, BLOCK_LIMBS);
        wall->limbs = block;
    }
    *number = exact_copy(&wall->limbs->allocator, *number);
    return !wall->limbs->allocator.exhausted;
}

static Part *open_part(const Wall *wall) {
    assert(wall->part_count > 0);
    return &wall->parts[wall->part_count - 1];
}

static Vertex *latest_vertex(const Wall *wall) {
    assert(open_part(wall)->count > 0);
    return &wall->vertices[wall->vertex_count - 1];
}

bool wall_begin_part(Wall *wall, PartKind kind, Error *error) {
    assert(wall->index == NULL);
    assert(kind != PART_HOLE || wall->polygon_count > 0);
    const uint32_t first = (uint32_t)wall->vertex_count;
    const Polygon polygon = {.first = first, .solid = (uint32_t)wall->polygon_count};
    if (kind == PART_SHELL &&
        !ARRAY_PUSH(wall->polygons, wall->polygon_count, wall->polygon_capacity, polygon)) {
        return error_no_memory(error);
    }
    const Part part = {.first = first, .polygon = (uint32_t)wall->polygon_count - 1, .kind = kind};
    return ARRAY_PUSH(wall->parts, wall->part_count, wall->part_capacity, part) ||
           error_no_memory(error);
}

// `number` is that of the edge which will start at the vertex.
static bool push_vertex(Wall *wall, ExactVec at, uint32_t number, Error *error) {
    Vertex vertex = {
        .at = at, .part = (uint32_t)wall->part_count - 1, .number = number & VERTEX_NUMBER_MASK};
    open_part(wall)->count++;
    const bool ok = store_number(wall, &vertex.at.x) && store_number(wall, &vertex.at.y) &&
                    ARRAY_PUSH(wall->vertices, wall->vertex_count, wall->vertex_capacity, vertex);
    return ok || error_no_memory(error);
}

static bool append_vertex(Scratch *s, Wall *wall, ExactVec at, Error *error) {
    if (open_part(wall)->count == 0) {
        return push_vertex(wall, at, 1, error);
    }
    Vertex *latest = latest_vertex(wall);
    if (exact_vec_equal(s, latest->at, at)) {
        latest->number++; // the file counts an edge of no length here
        return true;
    }
    return push_vertex(wall, at, latest->number + 1U, error);
}

// The edge's number moves into the arc, and the vertex holds the arc's index instead.
static bool append_arc(Wall *wall, Arc arc, ExactVec end, Error *error) {
    Vertex *start = latest_vertex(wall);
    assert(!start->is_round);
    arc.number = start->number;
    start->number = wall->arc_count & VERTEX_NUMBER_MASK;
    start->is_round = true;
    const bool ok = store_number(wall, &arc.centre.x) && store_number(wall, &arc.centre.y) &&
                    store_number(wall, &arc.scale) && store_number(wall, &arc.radius2) &&
                    store_number(wall, &arc.radius) &&
                    ARRAY_PUSH(wall->arcs, wall->arc_count, wall->arc_capacity, arc);
    return ok ? push_vertex(wall, end, arc.number + 1, error) : error_no_memory(error);
}

static bool count_vertex(Wall *wall, Error *error) {
    wall->vertices_given++;
    return wall->vertices_given <= WALL_MAX_VERTICES ||
           error_set(error, "a wall may have at most 20 million vertices; simplify or split it");
}

bool wall_add_vertex(Scratch *s, Wall *wall, ExactVec at, Error *error) {
    return count_vertex(wall, error) && append_vertex(s, wall, at, error);
}

bool wall_add_arc(Scratch *s, Wall *wall, ExactVec middle, ExactVec end, Error *error) {
    Arc arc;
    if (!arc_through(s, latest_vertex(wall)->at, middle, end, &arc)) {
        return wall_add_vertex(s, wall, end, error);
    }
    return count_vertex(wall, error) && append_arc(wall, arc, end, error);
}

// An area that arcs bound has no exact form, so this finds the orientation by a crossing test from
// the midpoint of one arc. The test perturbs that point to a known side of the arc. The part is
// anticlockwise if the point lands on the left and is inside, or on the right and is outside.
static bool is_interior_left_of(Scratch *s, const Wall *wall, const Part *part,
                                uint32_t round_edge) {
    const Edge arc = wall_edge(s, wall, round_edge);
    const SurdVec point = edge_midpoint(s, &arc);
    const SurdVec tangent = edge_tangent(s, &arc, &point);
    const ScratchMark mark = scratch_mark(s);
    bool is_inside = false;
    for (uint32_t i = part->first; i + 1 < part->first + part->count; i++) {
        const Edge edge = wall_edge(s, wall, i);
        is_inside ^= edge_crosses_ray(s, &edge, &point, &(bool){false});
        scratch_rewind(s, mark);
    }
    return is_inside == (perturbed_side(s, &tangent) > 0);
}

// With only straight edges, this is the sign of the area by the shoelace formula. A closed part of
// one edge is a whole circle, which is always anticlockwise.
static bool is_anticlockwise(Scratch *s, const Wall *wall, const Part *part) {
    const ScratchMark mark = scratch_mark(s);
    Exact area = exact_int(0);
    for (uint32_t i = part->first; i + 1 < part->first + part->count; i++) {
        if (wall->vertices[i].is_round) {
            return part->count == 2 || is_interior_left_of(s, wall, part, i);
        }
        area =
            exact_add(s, area, exact_vec_cross(s, wall->vertices[i].at, wall->vertices[i + 1].at));
        EXACT_KEEP(s, mark, &area);
    }
    return exact_sign(area) >= 0;
}

bool wall_end_part(Scratch *s, Wall *wall, Error *error) {
    Part *part = open_part(wall);
    const ExactVec end = latest_vertex(wall)->at;
    const ExactVec start = wall->vertices[part->first].at;
    if (part->count == 1) {
        wall->vertices[part->first].number = 1; // however often the point was repeated
    } else if (exact_vec_equal(s, start, end)) {
        if (part->kind == PART_PATH) {
            part->kind = PART_LOOP;
        }
    } else if (part->kind != PART_PATH && !append_vertex(s, wall, start, error)) {
        return false;
    }
    if (part_is_closed(part)) {
        const ScratchMark mark = scratch_mark(s);
        part->anticlockwise = is_anticlockwise(s, wall, part);
        scratch_rewind(s, mark);
    }
    if (part_is_ring(part)) {
        wall->polygons[part->polygon].count += part->count;
    }
    return true;
}

bool wall_add_part(Scratch *s, Wall *wall, PartKind kind, const ExactVec *points, size_t count,
                   Error *error) {
    bool ok = wall_begin_part(wall, kind, error);
    for (size_t i = 0; ok && i < count; i++) {
        ok = wall_add_vertex(s, wall, points[i], error);
    }
    return ok && wall_end_part(s, wall, error);
}

bool wall_add_straight(Scratch *s, Wall *wall, ExactVec a, ExactVec b, Extent extent,
                       Error *error) {
    assert(extent == EXTENT_SEGMENT || !exact_vec_equal(s, a, b));
    if (!wall_add_part(s, wall, PART_PATH, (const ExactVec[]){a, b}, 2, error)) {
        return false;
    }
    wall->vertices[open_part(wall)->first].endless_ends = (EXTENT_SEGMENT - extent) & 3U;
    return true;
}

bool wall_add_circle(Scratch *s, Wall *wall, ExactVec centre, Exact radius, Error *error) {
    assert(exact_sign(radius) >= 0);
    const ExactVec start = {exact_add(s, centre.x, radius), centre.y};
    if (exact_is_zero(radius)) {
        return wall_add_part(s, wall, PART_PATH, &start, 1, error);
    }
    const Arc arc = {centre, exact_int(1), exact_square(s, radius), radius, .sense = 1};
    return wall_begin_part(wall, PART_SHELL, error) && wall_add_vertex(s, wall, start, error) &&
           append_arc(wall, arc, start, error) && wall_end_part(s, wall, error);
}

void wall_end_feature(Wall *wall, FeatureStart start) {
    for (size_t i = start.first_part; i < wall->part_count; i++) {
        wall->parts[i].feature = start.number;
    }
    wall->feature_count = start.number + 1;
}

bool wall_label_parts(Wall *wall, size_t first_part, size_t index, Text label, Error *error) {
    const uint32_t length = (uint32_t)label.length;
    buffer_add(&wall->labels, (Text){(const char *)&length, sizeof length});
    for (size_t i = first_part; index == 0 && i < wall->part_count; i++) {
        wall->parts[i].label_start = wall->labels.length;
        wall->parts[i].label_length = length;
    }
    buffer_add(&wall->labels, label);
    return !wall->labels.failed || error_no_memory(error);
}

// Joining polygons into solids. Each edge is split wherever a seam begins or ends on it, and the
// pieces keep the edge's number. The pieces that are seams are then left out of the index, so no
// query or collision meets them. Polygons that share a seam are merged by union-find, with
// Polygon.solid as the parent link.

// The wall's new vertices: the old ones, and those at which edges are split.
typedef struct {
    Vertex *vertices;
    size_t count, capacity;
    size_t seam_count;
    bool failed; // memory ran out
} SplitEdges;

// The find of union-find, with path halving.
static uint32_t find_solid(Polygon *polygons, uint32_t polygon) {
    while (polygons[polygon].solid != polygon) {
        polygons[polygon].solid = polygons[polygons[polygon].solid].solid;
        polygon = polygons[polygon].solid;
    }
    return polygon;
}

// Adds the piece of an edge that begins at the position of the vertex `start`.
static void add_piece(SplitEdges *split, Wall *wall, uint32_t edge, uint32_t start, bool is_seam) {
    Vertex piece = wall->vertices[edge];
    piece.at = wall->vertices[start].at;
    piece.is_seam = is_seam;
    split->seam_count += is_seam;
    if (piece.is_round && start != edge) {
        // The index keeps a capsule for each arc, so each piece needs an arc of its own.
        const Arc arc = wall->arcs[piece.number];
        piece.number = wall->arc_count & VERTEX_NUMBER_MASK;
        split->failed |= !ARRAY_PUSH(wall->arcs, wall->arc_count, wall->arc_capacity, arc);
    }
    split->failed |= !ARRAY_PUSH(split->vertices, split->count, split->capacity, piece);
}

static void split_edge(Scratch *s, Wall *wall, uint32_t edge, SplitEdges *split) {
    const Part *part = wall_part_of(wall, edge);
    const bool may_have_seam = part_is_ring(part) && wall_next_vertex(wall, edge) != edge;
    uint32_t from = edge;
    for (Seam seam; may_have_seam && seam_find(s, wall, edge, from, &seam); from = seam.end) {
        if (seam.start != from) {
            add_piece(split, wall, edge, from, false);
        }
        add_piece(split, wall, edge, seam.start, true);
        const uint32_t solid = find_solid(wall->polygons, part->polygon);
        wall->polygons[find_solid(wall->polygons, seam.polygon)].solid = solid;
        if (seam.end == edge + 1) {
            return;
        }
    }
    add_piece(split, wall, edge, from, false);
}

// Parts and polygons are ranges of vertices, so those ranges are worked out again.
static void replace_vertices(Wall *wall, const SplitEdges *split) {
    free(wall->vertices);
    wall->vertices = split->vertices;
    wall->vertex_count = split->count;
    wall->vertex_capacity = split->capacity;
    uint32_t end = 0;
    for (Part *part = wall->parts; part < wall->parts + wall->part_count; part++) {
        part->first = end;
        while (end < split->count && wall_part_of(wall, end) == part) {
            end++;
        }
        part->count = end - part->first;
        if (part_is_ring(part)) {
            Polygon *polygon = &wall->polygons[part->polygon];
            if (part->kind == PART_SHELL) {
                polygon->first = part->first;
            }
            polygon->count = end - polygon->first;
        }
    }
    assert(end == split->count);
}

// Takes an indexed wall, and indexes it again if it has seams. Returns false when out of memory.
static bool join_solids(Scratch *s, Wall *wall) {
    if (wall->polygon_count < 2) {
        return true;
    }
    SplitEdges split = {0};
    for (uint32_t i = 0; i < wall->vertex_count && !split.failed; i++) {
        split_edge(s, wall, i, &split);
    }
    for (uint32_t i = 0; i < wall->polygon_count; i++) {
        wall->polygons[i].solid = find_solid(wall->polygons, i);
    }
    // Polygons with no area can be nothing but seams. Those are kept, since a wall needs an edge.
    const bool is_all_seams = split.seam_count == split.count - wall->part_count;
    if (split.failed || split.seam_count == 0 || is_all_seams) {
        free(split.vertices);
        return !split.failed;
    }
    wall_index_free(wall->index);
    replace_vertices(wall, &split);
    return wall_index_build(s, wall);
}

// Fills in the part's `lengths`. The running sum is a double-double, so even a million edges lose
// nothing before each total is rounded.
static void measure_part(Scratch *s, Wall *wall, const Part *part) {
    const ScratchMark mark = scratch_mark(s);
    DoubleDouble length = {0};
    wall->lengths[part->first] = 0;
    for (uint32_t i = part->first; i + 1 < part->first + part->count; i++) {
        const Edge edge = wall_edge(s, wall, i);
        length = dd_add(length, edge_length(s, &edge));
        wall->lengths[i + 1] = dd_to_double(length);
        scratch_rewind(s, mark);
    }
}

bool wall_finish(Scratch *s, Wall *wall, Error *error) {
    assert(wall->vertex_count > 0 && wall->index == NULL);
    if (!wall_index_build(s, wall) || (wall->is_solid && !join_solids(s, wall))) {
        return error_no_memory(error);
    }
    wall->lengths = memory_resize(NULL, wall->vertex_count, sizeof *wall->lengths);
    if (wall->lengths == NULL) {
        return error_no_memory(error);
    }
    for (size_t i = 0; i < wall->part_count; i++) {
        measure_part(s, wall, &wall->parts[i]);
    }
    return true;
}

void wall_free(Wall *wall) {
    while (wall->limbs != NULL) {
        LimbBlock *block = wall->limbs;
        wall->limbs = block->previous;
        free(block);
    }
    wall_index_free(wall->index);
    buffer_free(&wall->labels);
    free(wall->lengths);
    free(wall->arcs);
    free(wall->polygons);
    free(wall->parts);
    free(wall->vertices);
    *wall = (Wall){0};
}
