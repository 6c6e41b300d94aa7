// The edges of a shape that pass exactly through a point, in no particular order.
#ifndef CAROM_CORE_QUERY_INCIDENT_EDGES_H
#define CAROM_CORE_QUERY_INCIDENT_EDGES_H

#include "core/index/broad_phase.h"

typedef struct {
    const Shape *shape;
    SurdVec point;
    BroadPhase search;
    ScratchMark mark; // each step rewinds to here
    Edge edge;
    bool runs_back, runs_on; // from the point, against and along ab; a lone point does neither
} IncidentEdges;

void incident_edges_begin(Scratch *s, IncidentEdges *through, const Shape *shape, SurdVec point);

// Moves to the next edge. False when there are no more.
bool incident_edges_next(Scratch *s, IncidentEdges *through);

#endif
