#include "core/query/incident_edges.h"

void incident_edges_begin(Scratch *s, IncidentEdges *walk, const Shape *shape,
                          const SurdVec *point) {
    walk->shape = shape;
    walk->point = point;
    walk->has_second_arm = false;
    broad_phase_around(s, &walk->search, shape, point, exact_int(0));
    walk->mark = scratch_mark(s);
}

bool incident_edges_next(Scratch *s, IncidentEdges *walk) {
    if (walk->has_second_arm) {
        walk->has_second_arm = false;
        walk->sense = 1;
        return true;
    }
    for (uint32_t index; (index = broad_phase_next(&walk->search)) != NO_EDGE;) {
        scratch_rewind(s, walk->mark);
        walk->edge = shape_edge(s, walk->shape, index);
        SurdProjection projection;
        edge_project_surd(s, &walk->edge, walk->point, &projection);
        if (edge_passes_through(s, &walk->edge, &projection)) {
            walk->has_second_arm = projection.runs_back && projection.runs_on;
            walk->sense = projection.runs_back ? -1 : 1;
            return true;
        }
    }
    return false;
}
