#include "core/shape/shape.h"

int barrier_joint_side(Scratch *s, const Barrier *barrier, const Segment *segment, Spot spot) {
    const uint32_t neighbour = barrier_neighbour(barrier, segment->index, spot);
    if (neighbour == NO_SEGMENT) {
        return 0;
    }
    const Vec other = barrier_segment(s, barrier, neighbour).ab;
    const int turn = exact_sign(vec_cross(s, segment->ab, other));
    return spot == SPOT_END ? -turn : turn;
}
