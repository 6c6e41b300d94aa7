#include "core/collide/manifold.h"

#include "core/query/incident_edges.h"

bool touch_vertex_is_place(Scratch *s, const Shape *shape, const Edge *edge, Feature feature,
                           const SurdVec *outward, bool one_sided) {
    const int front = shape_front(shape, edge->index);
    if (one_sided && shape_joint_side(s, shape, edge, feature) == -front) {
        return false;
    }
    // Other parts can meet here too, as the tiles of a floor do.
    IncidentEdges through;
    incident_edges_begin(s, &through, shape, surd_vec_of(edge_vertex(s, edge, feature)));
    while (incident_edges_next(s, &through)) {
        const Edge *other = &through.edge;
        const int pull = surd_sign(s, surd_vec_dot_vec(s, outward, other->ab));
        const bool leads_nearer = pull > 0 ? through.runs_on : pull < 0 && through.runs_back;
        const bool shows_back =
            one_sided && pull == 0 && other->index != edge->index &&
            surd_sign(s, surd_vec_dot_vec(s, outward, shape_front_normal(shape, other))) < 0;
        if (leads_nearer || shows_back) {
            return false;
        }
    }
    return true;
}

Vec touch_face_normal(Scratch *s, const Shape *shape, const Edge *edge, Vec approach,
                      bool one_sided) {
    const Vec left = vec_left(edge->ab);
    const bool faces_right = one_sided ? shape_front(shape, edge->index) < 0
                                       : exact_sign(vec_dot(s, left, approach)) > 0;
    return faces_right ? vec_negate(left) : left;
}

static bool face_is_touched(Scratch *s, const Touch *touch, const Edge *edge, const SurdVec *offset,
                            SurdVec *normal) {
    const Vec left = vec_left(edge->ab);
    const Surd across = surd_vec_dot_vec(s, offset, left);
    const int side = surd_sign(s, across);
    *normal = surd_vec_of(
        side == 0 ? touch_face_normal(s, touch->shape, edge, touch->approach, touch->one_sided)
                  : vec_scale(s, left, exact_int(side)));
    const Exact limit = exact_mul(s, exact_square(s, touch->reach), edge->length2);
    return !(touch->one_sided && side == -shape_front(touch->shape, edge->index)) &&
           surd_sign(s, surd_sub_exact(s, surd_mul(s, across, across), limit)) <= 0;
}

static bool passes_through(Scratch *s, const Edge *edge, Feature feature, const SurdVec *offset) {
    const Surd miss = feature == FEATURE_FACE ? surd_vec_dot_vec(s, offset, vec_left(edge->ab))
                                              : surd_vec_dot(s, offset, offset);
    return surd_sign(s, miss) == 0;
}

static bool is_met(const Meeting *meeting, uint32_t index, SurdVec *normal) {
    for (int i = 0; i < meeting->count; i++) {
        if (meeting->index[i] == index) {
            *normal = surd_vec_of(meeting->normal[i]);
            return true;
        }
    }
    return false;
}

bool touch_place(Scratch *s, const Touch *touch, uint32_t index, SurdVec *normal) {
    const Edge edge = shape_edge(s, touch->shape, index);
    const SurdVec offset = surd_vec_offset(s, &touch->centre, vec_negate(edge.a));
    const Feature feature = edge_feature(s, &edge, surd_vec_dot_vec(s, &offset, edge.ab));
    if (touch->meeting != NULL && passes_through(s, &edge, feature, &offset)) {
        return is_met(touch->meeting, index, normal);
    }
    if (feature == FEATURE_FACE) {
        return face_is_touched(s, touch, &edge, &offset, normal);
    }
    *normal = feature == FEATURE_END ? surd_vec_offset(s, &offset, vec_negate(edge.ab)) : offset;
    const Surd distance2 = surd_vec_dot(s, normal, normal);
    if (surd_sign(s, distance2) == 0) {
        *normal = surd_vec_of(vec_negate(touch->approach));
    }
    normal->d = exact_int(1); // its length does not matter, and this keeps the digits down
    return surd_sign(s, surd_sub_exact(s, distance2, exact_square(s, touch->reach))) <= 0 &&
           touch_vertex_is_place(s, touch->shape, &edge, feature, normal, touch->one_sided);
}

static bool runs_against(Scratch *s, const SurdVec *velocity, const SurdVec *normal) {
    return surd_sign(s, surd_vec_dot(s, velocity, normal)) < 0;
}

uint32_t touch_next_met(Scratch *s, const Touch *touch, uint32_t first, const SurdVec *velocity,
                        const SurdVec *also) {
    BroadPhase search;
    broad_phase_around(s, &search, touch->shape, &touch->centre, touch->reach);
    const ScratchMark mark = scratch_mark(s);
    uint32_t best = NO_EDGE;
    for (uint32_t index; (index = broad_phase_next(&search)) != NO_EDGE;) {
        SurdVec normal;
        if (index >= first && index < best && touch_place(s, touch, index, &normal) &&
            runs_against(s, velocity, &normal) &&
            (also == velocity || runs_against(s, also, &normal))) {
            best = index;
        }
        scratch_rewind(s, mark);
    }
    return best;
}

uint32_t touch_first_met(Scratch *s, const Touch *touch, const SurdVec *velocity) {
    return touch_next_met(s, touch, 0, velocity, velocity);
}

// A heading is turned clockwise just enough to clear each place. If that brings it round into one
// that it had cleared, no heading clears them all.
bool touch_is_caged(Scratch *s, const Touch *touch, const SurdVec *any_normal) {
    SurdVec heading = surd_vec_left(any_normal);
    BroadPhase search;
    broad_phase_around(s, &search, touch->shape, &touch->centre, touch->reach);
    const ScratchMark mark = scratch_mark(s);
    for (uint32_t index; (index = broad_phase_next(&search)) != NO_EDGE;) {
        SurdVec normal;
        if (touch_place(s, touch, index, &normal) && runs_against(s, &heading, &normal)) {
            heading = surd_vec_left(&normal);
        }
        EXACT_KEEP(s, mark, SURD_VEC_PARTS(heading));
    }
    return touch_first_met(s, touch, &heading) != NO_EDGE;
}
