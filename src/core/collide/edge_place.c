#include "core/collide/edge_place.h"

#include "core/query/incident_edges.h"
#include "core/query/solid.h"

SurdVec place_normal(Scratch *s, const Shape *shape, Place place, const SurdVec *centre,
                     Vec velocity) {
    const Edge edge = shape_edge(s, shape, place.edge);
    if (place.feature == FEATURE_FACE) {
        return surd_vec_of(vec_times_sign(vec_left(edge.ab), place.side));
    }
    const SurdVec away =
        surd_vec_offset(s, centre, vec_negate(edge_vertex(s, &edge, place.feature)));
    if (surd_vec_is_zero(s, &away)) {
        return surd_vec_of(vec_negate(velocity));
    }
    // Leaving out the denominator keeps the digits down.
    return (SurdVec){vec_times_sign(away.a, place.side), vec_times_sign(away.b, place.side), away.c,
                     exact_int(1)};
}

SurdVec place_point(Scratch *s, const Shape *shape, Place place, const SurdVec *centre) {
    const Edge edge = shape_edge(s, shape, place.edge);
    if (place.feature != FEATURE_FACE) {
        return surd_vec_of(edge_vertex(s, &edge, place.feature));
    }
    const SurdVec ap = surd_vec_offset(s, centre, vec_negate(edge.a));
    return surd_vec_along(s, edge.a, edge.ab,
                          surd_div(s, surd_vec_dot_vec(s, &ap, edge.ab), surd_of(edge.length2)));
}

// A vertex is no place if an arm leads nearer to the centre. With backs, it is not one either from
// behind a flat joint, or from behind a bend, which turns toward its front.
static bool hides_vertex(Scratch *s, const IncidentEdges *other, const Edge *edge, Place place,
                         const SurdVec *normal, bool one_sided) {
    const Shape *shape = other->shape;
    const int pull = surd_vec_lean(s, normal, incident_arm(other));
    if (pull > 0 || !one_sided || other->edge.index == edge->index) {
        return pull > 0;
    }
    const uint32_t solid = wall_solid_of(shape->wall, edge->index);
    const bool is_joined =
        other->edge.index == wall_neighbour(shape->wall, edge->index, place.feature) ||
        (solid != NO_SOLID && solid == wall_solid_of(shape->wall, other->edge.index));
    return (pull == 0 && surd_vec_lean(s, normal, shape_front_normal(shape, &other->edge)) < 0) ||
           (is_joined &&
            exact_sign(vec_dot(s, incident_arm(other), shape_front_normal(shape, edge))) > 0);
}

// The very end of a face may be all of it that is not buried: it runs in behind a nearer edge.
static bool hides_end(Scratch *s, const IncidentEdges *other, Vec inward, const SurdVec *normal) {
    return wall_solid_of(other->shape->wall, other->edge.index) != NO_SOLID &&
           surd_vec_lean(s, normal, incident_arm(other)) > 0 &&
           exact_sign(vec_dot(s, inward, shape_front_normal(other->shape, &other->edge))) < 0;
}

static bool is_hidden(Scratch *s, const Shape *shape, const Edge *edge, Feature end, Place place,
                      const SurdVec *centre, const Approach *approach) {
    const SurdVec vertex = surd_vec_of(edge_vertex(s, edge, end));
    const SurdVec normal = place_normal(s, shape, place, centre, approach->velocity);
    const Vec inward = vec_times_sign(edge->ab, end == FEATURE_START ? 1 : -1);
    IncidentEdges other;
    incident_edges_begin(s, &other, shape, &vertex);
    while (incident_edges_next(s, &other)) {
        if (place.feature == FEATURE_FACE
                ? hides_end(s, &other, inward, &normal)
                : hides_vertex(s, &other, edge, place, &normal, approach->one_sided)) {
            return true;
        }
    }
    return false;
}

static bool is_buried(Scratch *s, const Shape *shape, Place place, const SurdVec *centre) {
    const SurdVec point = place_point(s, shape, place, centre);
    return solid_buries(s, shape, place.edge, &point);
}

// The vertex that the projection is at, or FEATURE_FACE if it is between them.
static Feature end_of(const SurdProjection *projection) {
    return !projection->runs_back ? FEATURE_START
           : !projection->runs_on ? FEATURE_END
                                  : FEATURE_FACE;
}

// A back is no place. But a centre that is just leaving it, round a free end, touches that end.
static bool rounds_free_end(Scratch *s, const Shape *shape, const Edge *edge, Feature end,
                            Vec velocity) {
    return end != FEATURE_FACE && shape_has_free_end(shape, edge, end) &&
           exact_sign(vec_dot(s, edge->ab, velocity)) == (end == FEATURE_END ? 1 : -1);
}

Touch edge_place_find(Scratch *s, const Shape *shape, uint32_t index, const SurdVec *centre,
                      const Approach *approach, Place *place) {
    const Edge edge = shape_edge(s, shape, index);
    SurdProjection projection;
    edge_project_surd(s, &edge, centre, &projection);
    const Surd distance2 = surd_projection_distance2(s, &edge, &projection);
    if (surd_compare_exact(s, distance2, exact_square(s, approach->radius)) > 0) {
        return TOUCH_NONE;
    }
    const Feature end = end_of(&projection);
    *place = place_at(index, end, 1);
    if (projection.feature == FEATURE_FACE) {
        const int across = surd_sign(s, projection.across);
        if (!approach->one_sided || across != -shape_front(shape, index)) {
            *place = place_at(index, FEATURE_FACE,
                              across != 0 ? across : approach_side(s, approach, shape, &edge));
        } else if (!rounds_free_end(s, shape, &edge, end, approach->velocity)) {
            return TOUCH_NONE;
        }
    }
    const bool has_solids = approach->one_sided && shape->wall->polygon_count > 0;
    const bool may_be_hidden =
        place->feature != FEATURE_FACE || (has_solids && end != FEATURE_FACE);
    if ((may_be_hidden && is_hidden(s, shape, &edge, end, *place, centre, approach)) ||
        (has_solids && is_buried(s, shape, *place, centre))) {
        return TOUCH_NONE;
    }
    return surd_sign(s, distance2) == 0 ? TOUCH_CENTRE : TOUCH_PLACE;
}
