#include "core/query/incident_edges.h"

void through_begin(Scratch *s, Through *through, const Barrier *barrier, SurdVec point) {
    through->barrier = barrier;
    through->point = point;
    search_around(s, &through->search, barrier, &point, exact_int(0));
    through->mark = scratch_mark(s);
}

static bool passes_through(Scratch *s, Through *through) {
    const Segment *segment = &through->segment;
    const SurdVec offset = surd_vec_offset(s, &through->point, vec_negate(segment->a));
    const Surd miss = segment_is_point(segment)
                          ? surd_vec_dot(s, &offset, &offset)
                          : surd_vec_dot_vec(s, &offset, vec_left(segment->ab));
    if (surd_sign(s, miss) != 0) {
        return false;
    }
    const Surd along = surd_vec_dot_vec(s, &offset, segment->ab);
    const int behind = segment->extent == EXTENT_LINE ? 1 : surd_sign(s, along);
    const int ahead = segment->extent == EXTENT_SEGMENT
                          ? -surd_sign(s, surd_less(s, along, segment->length2))
                          : 1;
    through->runs_back = behind > 0;
    through->runs_on = ahead > 0;
    return behind >= 0 && ahead >= 0;
}

bool through_next(Scratch *s, Through *through) {
    for (;;) {
        scratch_rewind(s, through->mark);
        const uint32_t index = search_next(&through->search);
        if (index == NO_SEGMENT) {
            return false;
        }
        through->segment = barrier_segment(s, through->barrier, index);
        if (passes_through(s, through)) {
            return true;
        }
    }
}
