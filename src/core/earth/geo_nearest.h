// The point of a wall on the Earth that is nearest to a position P, and the side of the wall that P
// is on. Ties and sides follow the rules of the plane, and two distances are tied if they differ by
// under a micrometre. This module picks the edge; geo_segment.h finds the nearest point on it.
#ifndef CAROM_CORE_EARTH_GEO_NEAREST_H
#define CAROM_CORE_EARTH_GEO_NEAREST_H

#include "core/earth/geo_wall.h"
#include "core/query/nearest.h"

typedef struct {
    const GeoWall *wall;
    GeoPosition p;
    const GeoEdge *edge; // the nearest one
    GeoFoot foot;        // the nearest point of that edge
} GeoNearest;

GeoNearest geo_nearest_find(const GeoWall *wall, const GeoPosition *p);

// Returns whether an edge takes part in a search. `key` is passed through from the caller.
typedef bool (*GeoEdgeFilter)(const GeoWall *wall, const GeoEdge *edge, uint32_t key);

// Searches only the edges that the filter accepts, or all if it is NULL. The result's edge is NULL
// if it accepts none. The wall must come from geo_wall_build.
GeoNearest geo_nearest_among(const GeoWall *wall, const GeoPosition *p, GeoEdgeFilter filter,
                             uint32_t key);

// Finds the nearest edge if it is within this straight distance of P. Otherwise the result's edge
// is NULL, or is any other edge.
GeoNearest geo_nearest_within(const GeoWall *wall, const GeoPosition *p, double chord);

// Returns an upper bound on the chord of a geodesic of this length, which may be infinite.
double geo_max_chord(double metres);

// Whether P is on the wall, to the nearest micrometre.
static inline bool geo_nearest_is_on(const GeoNearest *nearest) {
    return to_micrometres(nearest->foot.distance) == 0;
}

// Returns the nearest point's place on the wall's own edge, from 0 at its start to 1 at its end.
double geo_nearest_fraction(const GeoNearest *nearest);

// Returns SIDE_INSIDE if P is strictly inside any polygon, and otherwise its side of the nearest
// edge.
Side geo_nearest_side(const GeoNearest *nearest);

// Whether the nearest edge belongs to a path, and P is on its right without being past a free end.
bool geo_nearest_is_behind_path(const GeoNearest *nearest);

#endif
