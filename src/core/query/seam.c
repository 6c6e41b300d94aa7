#include "core/query/seam.h"

#include "core/index/broad_phase.h"

// Whether vertex i comes before vertex j, going on along the edge from the vertex `from`.
static bool precedes(Scratch *s, const Wall *wall, const Edge *edge, uint32_t from, uint32_t i,
                     uint32_t j) {
    const Vertex *vertices = wall->vertices;
    return edge_comes_sooner(s, edge, vertices[from].at, vertices[i].at, vertices[j].at);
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
    const int sense = edge_shares_curve(s, edge, &other);
    if (sense * shape_front(shape, index) != -shape_front(shape, edge->index)) {
        return false;
    }
    const SurdVec here = surd_vec_of(wall->vertices[from].at);
    SurdProjection projection;
    edge_project_surd(s, &other, &here, &projection);
    const bool starts_here = projection.is_nearest[FEATURE_FACE] &&
                             (sense > 0 ? projection.runs_on : projection.runs_back);
    const uint32_t last = edge->index + 1;
    const uint32_t end = sense > 0 ? index + 1 : index;
    seam->start = starts_here ? from : sense > 0 ? index : index + 1;
    seam->end = precedes(s, wall, edge, from, end, last) ? end : last;
    seam->polygon = part->polygon;
    return starts_here || precedes(s, wall, edge, from, seam->start, last);
}

bool seam_find(Scratch *s, const Wall *wall, uint32_t edge, uint32_t from, Seam *seam) {
    const ScratchMark start = scratch_mark(s);
    const Shape shape = shape_of_wall(wall);
    const Edge own = wall_edge(s, wall, edge);
    BroadPhase search;
    broad_phase_on_edge(&search, wall, edge, from);
    const ScratchMark mark = scratch_mark(s);
    bool found = false;
    *seam = (Seam){0};
    for (uint32_t index;
         !(found && seam->start == from) && (index = broad_phase_next(&search)) != NO_EDGE;) {
        Seam next;
        if (find_overlap(s, &shape, &own, from, index, &next) &&
            (!found || next.start == from ||
             precedes(s, wall, &own, from, next.start, seam->start))) {
            *seam = next;
            found = true;
            const Vec way = vec_sub(s, wall->vertices[next.start].at, wall->vertices[from].at);
            broad_phase_stop_at(&search, surd_estimate(s, surd_root(vec_dot(s, way, way))));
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
