#include "core/index/twins.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

enum { MOST_PROBES = 16 }; // a twin that is missed costs only time

#define INDEX_BITS 0x7FFFFFFU

static uint64_t hash_of(const Wall *wall, uint32_t edge) {
    const Point ends[] = {wall->index->points[edge],
                          wall->index->points[wall_next_vertex(wall, edge)]};
    uint64_t words[4];
    uint64_t hash = 0;
    memcpy(words, ends, sizeof words);
    for (size_t i = 0; i < 4; i++) {
        hash = (hash ^ words[i] ^ hash >> 32) * UINT64_C(0x9E3779B97F4A7C15);
    }
    return hash;
}

static bool is_same_vertex(Scratch *s, const Wall *wall, uint32_t a, uint32_t b) {
    return wall->index->points[a].x == wall->index->points[b].x &&
           vec_equal(s, wall->vertices[a].at, wall->vertices[b].at);
}

static bool is_same_edge(Scratch *s, const Wall *wall, uint32_t a, uint32_t b) {
    if (a == NO_EDGE || b == NO_EDGE) {
        return a == b;
    }
    return is_same_vertex(s, wall, a, b) &&
           is_same_vertex(s, wall, wall_next_vertex(wall, a), wall_next_vertex(wall, b)) &&
           !wall->vertices[a].is_round && !wall->vertices[b].is_round;
}

// Between polygons, a tie goes to the one that holds the point.
static bool is_twin(Scratch *s, const Wall *wall, uint32_t a, uint32_t b) {
    if (!is_same_edge(s, wall, a, b)) {
        return false;
    }
    const Part *part = wall_part_of(wall, a);
    const Part *other = wall_part_of(wall, b);
    return (part == other || (!part_is_ring(part) && part->kind == other->kind &&
                              part->anticlockwise == other->anticlockwise)) &&
           is_same_edge(s, wall, wall_neighbour(wall, a, FEATURE_START),
                        wall_neighbour(wall, b, FEATURE_START)) &&
           is_same_edge(s, wall, wall_neighbour(wall, a, FEATURE_END),
                        wall_neighbour(wall, b, FEATURE_END));
}

// Remembers the edge if it is not. A slot holds some bits of a hash, over the edge's index plus 1.
static bool has_earlier_twin(Scratch *s, const Wall *wall, uint32_t *slots, size_t size,
                             uint32_t edge) {
    const uint64_t hash = hash_of(wall, edge);
    const uint32_t mark = (uint32_t)hash & ~INDEX_BITS;
    uint32_t *slot = &slots[(hash >> 32) * size >> 32];
    for (const uint32_t *end = slot + MOST_PROBES; slot < end; slot++) {
        if (*slot == 0) {
            *slot = mark | (edge + 1);
            return false;
        }
        if ((*slot & ~INDEX_BITS) == mark && is_twin(s, wall, (*slot & INDEX_BITS) - 1, edge)) {
            return true;
        }
    }
    return false;
}

bool twins_drop(Scratch *s, const Wall *wall, Bvh *edges) {
    const size_t size = 2 * (size_t)edges->count;
    uint32_t *slots = memory_resize(NULL, size + MOST_PROBES, sizeof *slots);
    if (slots == NULL) {
        return false;
    }
    memset(slots, 0, (size + MOST_PROBES) * sizeof *slots);
    const ScratchMark mark = scratch_mark(s);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < edges->count; i++) {
        const uint32_t edge = edges->items[kept] = edges->items[i];
        kept += !has_earlier_twin(s, wall, slots, size, edge);
        scratch_rewind(s, mark);
    }
    edges->count = kept;
    free(slots);
    return true;
}
