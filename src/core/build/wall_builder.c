#include "core/build/wall_builder.h"

#include <stdlib.h>

#include "base/array.h"
#include "core/build/weld.h"
#include "core/index/wall_index.h"

enum { BLOCK_LIMBS = 8192, COORDINATE_LIMBS = 128 };

struct LimbBlock {
    LimbBlock *older;
    Scratch room;
    Limb limbs[BLOCK_LIMBS];
};

// Moves a long coordinate out of the scratch, to last as long as the wall.
static bool adopt(Wall *wall, Exact *coordinate) {
    if (exact_is_inline(*coordinate)) {
        return true;
    }
    if (wall->limbs == NULL || wall->limbs->room.used + COORDINATE_LIMBS > BLOCK_LIMBS) {
        LimbBlock *block = memory_resize(NULL, 1, sizeof *block);
        if (block == NULL) {
            return false;
        }
        block->older = wall->limbs;
        block->room = scratch_over(block->limbs, BLOCK_LIMBS);
        wall->limbs = block;
    }
    *coordinate = exact_copy(&wall->limbs->room, *coordinate);
    return !wall->limbs->room.exhausted;
}

bool wall_begin_part(Wall *wall, PartKind kind, Error *error) {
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

static bool append_vertex(Scratch *s, Wall *wall, Vec at) {
    Part *part = &wall->parts[wall->part_count - 1];
    uint32_t number = 1;
    if (part->count > 0) {
        Vertex *last = &wall->vertices[wall->vertex_count - 1];
        number = last->number + 1;
        if (vec_equal(s, last->at, at)) {
            last->number++;
            return true;
        }
    }
    Vertex vertex = {at, (uint32_t)wall->part_count - 1, number & INT32_MAX, false};
    part->count++;
    return adopt(wall, &vertex.at.x) && adopt(wall, &vertex.at.y) &&
           ARRAY_PUSH(wall->vertices, wall->vertex_count, wall->vertex_capacity, vertex);
}

bool wall_add_vertex(Scratch *s, Wall *wall, Vec at, Error *error) {
    if (++wall->vertices_given > WALL_MAX_VERTICES) {
        return error_set(error,
                         "a wall may have at most 20 million vertices; simplify or split it");
    }
    return append_vertex(s, wall, at) || error_no_memory(error);
}

static bool winds_anticlockwise(Scratch *s, const Vertex *ring, uint32_t count) {
    const ScratchMark mark = scratch_mark(s);
    Exact area = exact_int(0);
    for (uint32_t i = 0; i + 1 < count; i++) {
        area = exact_add(s, area, vec_cross(s, ring[i].at, ring[i + 1].at));
        EXACT_KEEP(s, mark, &area);
    }
    scratch_rewind(s, mark);
    return exact_sign(area) >= 0;
}

bool wall_end_part(Scratch *s, Wall *wall, Error *error) {
    Part *part = &wall->parts[wall->part_count - 1];
    const Vec start = wall->vertices[part->first].at;
    if (part->count == 1) {
        wall->vertices[part->first].number = 1;
    } else if (vec_equal(s, start, wall->vertices[wall->vertex_count - 1].at)) {
        part->kind = part->kind == PART_PATH ? PART_LOOP : part->kind;
    } else if (part->kind != PART_PATH && !append_vertex(s, wall, start)) {
        return error_no_memory(error);
    }
    if (part_is_closed(part)) {
        part->anticlockwise = winds_anticlockwise(s, wall->vertices + part->first, part->count);
    }
    if (part_is_ring(part)) {
        wall->polygons[part->polygon].count += part->count;
    }
    return true;
}

bool wall_label_parts(Wall *wall, size_t first_part, Text label, Error *error) {
    for (size_t i = first_part; i < wall->part_count; i++) {
        wall->parts[i].label_start = wall->labels.length;
        wall->parts[i].label_length = (uint32_t)label.length;
    }
    buffer_add(&wall->labels, label);
    return !wall->labels.failed || error_no_memory(error);
}

// The sum is a double-double, so a million edges lose nothing before each total is rounded.
static void measure_part(Scratch *s, Wall *wall, const Part *part) {
    const ScratchMark mark = scratch_mark(s);
    DoubleDouble length = {0};
    wall->lengths[part->first] = 0;
    for (uint32_t i = part->first; i + 1 < part->first + part->count; i++) {
        length = dd_add(length, dd_sqrt(dd_from_exact(wall_edge(s, wall, i).length2)));
        wall->lengths[i + 1] = dd_to_double(length);
        scratch_rewind(s, mark);
    }
}

bool wall_finish(Scratch *s, Wall *wall, Error *error) {
    assert(wall->vertex_count > 0);
    if (!wall_index_build(s, wall) || (wall->is_solid && !wall_weld(s, wall))) {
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
        wall->limbs = block->older;
        free(block);
    }
    wall_index_free(wall->index);
    buffer_free(&wall->labels);
    free(wall->lengths);
    free(wall->polygons);
    free(wall->parts);
    free(wall->vertices);
    *wall = (Wall){0};
}
