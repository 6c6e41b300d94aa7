#include "core/query/incident_edges.h"

void incident_edges_begin(Scratch *s, IncidentEdges *through, const Shape *shape, SurdVec point) {
    through->shape = shape;
    through->point = point;
    broad_phase_around(s, &through->search, shape, &point, exact_int(0));
    through->mark = scratch_mark(s);
}

static bool passes_through(Scratch *s, IncidentEdges *through) {
    const Edge *edge = &through->edge;
    const SurdVec offset = surd_vec_offset(s, &through->point, vec_negate(edge->a));
    const Surd miss = edge_is_point(edge) ? surd_vec_dot(s, &offset, &offset)
                                          : surd_vec_dot_vec(s, &offset, vec_left(edge->ab));
    if (surd_sign(s, miss) != 0) {
        return false;
    }
    const Surd along = surd_vec_dot_vec(s, &offset, edge->ab);
    const int behind = edge->extent == EXTENT_LINE ? 1 : surd_sign(s, along);
    const int ahead =
        edge->extent == EXTENT_SEGMENT ? -surd_sign(s, surd_sub_exact(s, along, edge->length2)) : 1;
    through->runs_back = behind > 0;
    through->runs_on = ahead > 0;
    return behind >= 0 && ahead >= 0;
}

bool incident_edges_next(Scratch *s, IncidentEdges *through) {
    for (;;) {
        scratch_rewind(s, through->mark);
        const uint32_t index = broad_phase_next(&through->search);
        if (index == NO_EDGE) {
            return false;
        }
        through->edge = shape_edge(s, through->shape, index);
        if (passes_through(s, through)) {
            return true;
        }
    }
}
