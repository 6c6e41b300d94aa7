// The edges that pass exactly through a point, as arms that lead away from it: two for an edge that
// runs on through, one for an edge that ends there, and one of length zero for a lone point. They
// come in no particular order.
#ifndef CAROM_CORE_QUERY_INCIDENT_EDGES_H
#define CAROM_CORE_QUERY_INCIDENT_EDGES_H

#include "core/index/broad_phase.h"

typedef struct {
    const Shape *shape;
    const SurdVec *point;
    BroadPhase search;
    ScratchMark mark; // each step to another edge rewinds to here
    bool has_second_arm;
    Edge edge;
    int sense; // 1 if the arm runs the way that the edge does, and -1 if against it
} IncidentEdges;

// The shape and the point must outlive the walk.
void incident_edges_begin(Scratch *s, IncidentEdges *walk, const Shape *shape,
                          const SurdVec *point);

// Moves to the next arm. False when there are no more.
bool incident_edges_next(Scratch *s, IncidentEdges *walk);

// Lets all that is now in the scratch outlast the walk. The edge itself need not have.
static inline void incident_edges_keep(Scratch *s, IncidentEdges *walk) {
    walk->mark = scratch_mark(s);
    walk->edge = shape_edge(s, walk->shape, walk->edge.index);
}

// The way that the arm sets out, from a point that is a decimal.
static inline Vec incident_arm(Scratch *s, const IncidentEdges *walk) {
    assert(!surd_vec_has_root(walk->point));
    return vec_times_sign(edge_tangent(s, &walk->edge, walk->point).a, walk->sense);
}

#endif
