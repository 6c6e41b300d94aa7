#include "core/query/seam.h"

#include "core/index/broad_phase.h"

// Positive if vertex j is further along the edge than vertex i.
static Exact lead(Scratch *s, const Wall *wall, const Edge *edge, uint32_t i, uint32_t j) {
    return vec_dot(s, edge->ab, vec_sub(s, wall->vertices[j].at, wall->vertices[i].at));
}

// What the other edge shares with this one, from the vertex `from` on.
static bool find_overlap(Scratch *s, const Shape *shape, const Edge *edge, uint32_t from,
                         uint32_t index, Seam *seam) {
    const Wall *wall = shape->wall;
    const Part *part = wall_part_of(wall, index);
    if (!part_is_ring(part) || part->polygon == wall_part_of(wall, edge->index)->polygon) {
        return false;
    }
    const Edge other = wall_edge(s, wall, index);
    const int sense = exact_sign(vec_dot(s, edge->ab, other.ab));
    if (sense * shape_front(shape, index) != -shape_front(shape, edge->index) ||
        vec_turn(s, edge->ab, other.ab) != 0 ||
        vec_turn(s, edge->ab, vec_sub(s, other.a, edge->a)) != 0) {
        return false;
    }
    const uint32_t start = sense > 0 ? index : index + 1;
    const uint32_t end = sense > 0 ? index + 1 : index;
    seam->start = exact_sign(lead(s, wall, edge, from, start)) > 0 ? start : from;
    seam->end = exact_sign(lead(s, wall, edge, end, edge->index + 1)) > 0 ? end : edge->index + 1;
    seam->polygon = part->polygon;
    return exact_sign(lead(s, wall, edge, seam->start, seam->end)) > 0;
}

bool seam_find(Scratch *s, const Wall *wall, uint32_t edge, uint32_t from, Seam *seam) {
    const ScratchMark start = scratch_mark(s);
    const Shape shape = shape_of_wall(wall);
    const Edge own = wall_edge(s, wall, edge);
    BroadPhase search;
    broad_phase_between(&search, wall, from, edge + 1);
    const ScratchMark mark = scratch_mark(s);
    bool found = false;
    for (uint32_t index; (index = broad_phase_next(&search)) != NO_EDGE;) {
        Seam next;
        if (find_overlap(s, &shape, &own, from, index, &next) &&
            (!found || exact_sign(lead(s, wall, &own, next.start, seam->start)) > 0)) {
            *seam = next;
            found = true;
            const Surd distance =
                surd_over_root(lead(s, wall, &own, from, next.start), own.length2);
            broad_phase_stop_at(&search, surd_estimate(s, distance));
        }
        scratch_rewind(s, mark);
    }
    scratch_rewind(s, start);
    return found;
}

bool polygon_has_seam(Scratch *s, const Wall *wall, uint32_t polygon) {
    const Polygon rings = wall->polygons[polygon];
    for (uint32_t i = rings.first; wall->polygon_count > 1 && i < rings.first + rings.count; i++) {
        Seam seam;
        if (wall_next_vertex(wall, i) != i && seam_find(s, wall, i, i, &seam)) {
            return true;
        }
    }
    return false;
}
