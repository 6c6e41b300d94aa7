// The segments of a barrier that pass exactly through a point, in no particular order.
#ifndef CAROM_CORE_QUERY_INCIDENT_EDGES_H
#define CAROM_CORE_QUERY_INCIDENT_EDGES_H

#include "core/index/broad_phase.h"

typedef struct {
    const Barrier *barrier;
    SurdVec point;
    Search search;
    ScratchMark mark; // each step rewinds to here
    Segment segment;
    bool runs_back, runs_on; // from the point, against and along ab; a lone point does neither
} Through;

void through_begin(Scratch *s, Through *through, const Barrier *barrier, SurdVec point);

// Moves to the next segment. False when there are no more.
bool through_next(Scratch *s, Through *through);

#endif
