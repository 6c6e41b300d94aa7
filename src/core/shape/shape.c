#include "core/shape/shape.h"

int shape_joint_side(Scratch *s, const Shape *shape, const Edge *edge, Feature feature) {
    const uint32_t neighbour = shape_neighbour(shape, edge->index, feature);
    if (neighbour == NO_EDGE) {
        return 0;
    }
    const Vec other = shape_edge(s, shape, neighbour).ab;
    const int turn = exact_sign(vec_cross(s, edge->ab, other));
    return feature == FEATURE_END ? -turn : turn;
}
