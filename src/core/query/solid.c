#include "core/query/solid.h"

#include "core/query/incident_edges.h"
#include "core/query/inside.h"

typedef struct {
    Scratch *s;
    const Nearest *nearest; // of all the edges
    Nearest deepest;        // at a height of zero until there is one
    uint32_t holder;        // the polygon that is being tried
} DepthSearch;

typedef struct {
    const Wall *wall;
    uint32_t solid;
} Solid;

static bool is_within_solid(void *context, uint32_t polygon, Location location) {
    const Solid *own = context;
    return location == LOCATION_INSIDE && own->wall->polygons[polygon].solid == own->solid;
}

// A solid can overlap itself, so another of its polygons may have an edge that lies within the
// holder, or crosses its outline, or sets out from there through the solid.
static bool bounds_holder(Scratch *s, const Nearest *candidate, const void *context) {
    const uint32_t holder = ((const DepthSearch *)context)->holder;
    const Wall *wall = candidate->shape->wall;
    const Edge *edge = &candidate->edge;
    Solid own = {wall, wall->polygons[holder].solid};
    if (wall_solid_of(wall, edge->index) != own.solid) {
        return false;
    }
    if (wall_part_of(wall, edge->index)->polygon == holder) {
        return true;
    }
    const SurdVec point = nearest_point(s, candidate);
    const Location location = locate_in_polygon(s, wall, holder, &point);
    if (location != LOCATION_ON) {
        return location == LOCATION_OUTSIDE;
    }
    SurdProjection foot;
    edge_project_surd(s, edge, &point, &foot);
    const SurdVec middle = edge_middle(s, edge);
    return !(foot.runs_back && foot.runs_on) &&
           !visit_holders(s, wall, &middle, NO_POLYGON, is_within_solid, &own);
}

static bool try_holder(void *context, uint32_t polygon, Location location) {
    DepthSearch *search = context;
    Scratch *s = search->s;
    Nearest own = *search->nearest;
    (void)location;
    search->holder = polygon;
    if (nearest_restrict(s, &own, bounds_holder, search)) {
        const int order = surd_compare(s, projection_distance2(s, &own.projection),
                                       projection_distance2(s, &search->deepest.projection));
        if (order > 0 || (order == 0 && own.edge.index < search->deepest.edge.index)) {
            search->deepest = own;
        }
    }
    return false;
}

bool solid_find_depth(Scratch *s, Nearest *nearest) {
    const Wall *wall = nearest->shape->wall;
    if (wall->polygon_count == 0) {
        return false;
    }
    assert(wall->is_solid);
    const SurdVec p = surd_vec_of(nearest->p);
    DepthSearch search = {.s = s, .nearest = nearest};
    visit_holders(s, wall, &p, NO_POLYGON, try_holder, &search);
    const bool is_within = !exact_is_zero(search.deepest.projection.height);
    *nearest = is_within ? search.deepest : *nearest;
    return is_within;
}

typedef struct {
    Scratch *s;
    const Shape *shape;
    const SurdVec *point;
} Burial;

// A point on a polygon's outline is within its solid if only seams pass through it.
static bool is_buried_in(void *context, uint32_t polygon, Location location) {
    const Burial *burial = context;
    const Wall *wall = burial->shape->wall;
    IncidentEdges walk;
    incident_edges_begin(burial->s, &walk, burial->shape, burial->point);
    while (location == LOCATION_ON && incident_edges_next(burial->s, &walk)) {
        if (wall_solid_of(wall, walk.edge.index) == wall->polygons[polygon].solid) {
            return false;
        }
    }
    return true;
}

bool solid_buries(Scratch *s, const Shape *shape, uint32_t edge, const SurdVec *point) {
    const Part *part = wall_part_of(shape->wall, edge);
    return visit_holders(s, shape->wall, point, part_is_ring(part) ? part->polygon : NO_POLYGON,
                         is_buried_in, &(Burial){s, shape, point});
}

bool solid_exposes(Scratch *s, const Nearest *candidate, const void *unused) {
    (void)unused;
    const SurdVec point = nearest_point(s, candidate);
    return !solid_buries(s, candidate->shape, candidate->edge.index, &point);
}
