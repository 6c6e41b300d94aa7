#include "core/shape/wall.h"

const Wall lone_edge_wall = {
    .vertices = (Vertex[2]){{.number = 1}},
    .vertex_count = 2,
    .parts = &(Part){.count = 2, .kind = PART_PATH},
    .part_count = 1,
};

Edge wall_edge(Scratch *s, const Wall *wall, uint32_t index) {
    assert(index < wall->vertex_count);
    const Vertex *start = &wall->vertices[index];
    const Vertex *end = &wall->vertices[wall_next_vertex(wall, index)];
    _Static_assert(EXTENT_RAY == EXTENT_SEGMENT - 1 && EXTENT_LINE == EXTENT_SEGMENT - 2,
                   "an extent is the count of its ends");
    Edge edge = edge_between(s, start->at, end->at, (Extent)(EXTENT_SEGMENT - start->endless_ends));
    edge.index = index;
    edge.arc = start->is_round ? &wall->arcs[start->number] : NULL;
    return edge;
}

uint32_t wall_neighbour(const Wall *wall, uint32_t index, Feature end) {
    assert(index < wall->vertex_count && end != FEATURE_FACE);
    const Part *part = wall_part_of(wall, index);
    if (part->count == 1) {
        return NO_EDGE;
    }
    const uint32_t first = part->first;
    const uint32_t last = first + part->count - 2;
    if (end == FEATURE_START && index != first) {
        return index - 1;
    }
    if (end == FEATURE_END && index != last) {
        return index + 1;
    }
    if (!part_is_closed(part)) {
        return NO_EDGE;
    }
    return end == FEATURE_START ? last : first;
}
