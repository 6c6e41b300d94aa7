// A join in the plane: the features of a wall that are nearest to a point P, or within a distance
// of it. A polygon is solid, so its distance from a point inside it is 0. Membership and order are
// exact.
#ifndef CAROM_CORE_QUERY_JOIN_H
#define CAROM_CORE_QUERY_JOIN_H

#include "core/index/feature_index.h"
#include "core/query/matches.h"
#include "core/query/nearest.h"
#include "core/query/prepared_line.h"

// What a join asks for.
typedef struct {
    size_t max_count;
    bool has_radius;
    Exact radius;       // a feature at exactly this distance matches
    double micrometres; // on the Earth, from geo_join_reach
} JoinLimits;

// Returns the matches in order. They are in the scratch.
Matches join_find(Scratch *s, const FeatureIndex *index, const JoinLimits *limits, ExactVec p);

// Returns whether the search has shown the distance to be 0, as it does for a polygon that covers
// P. Otherwise the distance is that of the feature's nearest edge.
static inline bool match_is_at_zero(const Match *match) {
    return match->high == 0;
}

// Finds the nearest edge of the match's feature, of which this must be a view.
void match_find_nearest(Scratch *s, Match *match, const FeatureView *view, ExactVec p,
                        Nearest *nearest);

// A fast path for a match that is a lone point. It gives the nearest double, or returns false.
static inline bool match_distance_fast(const Wall *wall, const Match *match, const ExactVec *p,
                                       double *distance) {
    return match->edge != NO_EDGE && wall_next_vertex(wall, match->edge) == match->edge &&
           point_distance_fast(&wall->vertices[match->edge].at, p, distance);
}

#endif
