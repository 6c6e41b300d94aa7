// The broad phase proposes the edges of a shape that may matter to a query, roughly likeliest
// first. It works in doubles with a safe margin, so it may propose too many edges but never too
// few, and the caller tests each one exactly.
//
// Start a search with one of the five functions below, and then call broad_phase_next until it
// returns NO_EDGE. A search allocates nothing, and can be abandoned at any point. A shape that is a
// lone edge always proposes that edge, and a wall always proposes its lines and rays.
#ifndef CAROM_CORE_INDEX_BROAD_PHASE_H
#define CAROM_CORE_INDEX_BROAD_PHASE_H

#include "core/index/wall_index.h"
#include "core/shape/wall.h"

typedef enum { SEARCH_NEAREST, SEARCH_AROUND, SEARCH_ALONG } SearchKind;

enum { BROAD_PHASE_MAX_CANDIDATES = 64 };

// A node that is yet to be visited. Its cost is a lower bound for all its edges: on the squared
// distance from the point, or for SEARCH_ALONG on the distance travelled before they are in reach.
typedef struct {
    BvhNode node;
    double cost;
} PendingNode;

// An edge that a SEARCH_NEAREST has measured but not yet proposed.
typedef struct {
    uint32_t edge;
    double distance2;
    double error_bound; // on the distance
} NearestCandidate;

// The state of a search, which is private to broad_phase.c. Lengths are in the index's frame.
typedef struct {
    const Wall *wall; // NULL for a lone edge
    SearchKind kind;
    const EdgeTree *tree;
    Vec2d start;
    Vec2d direction;  // for SEARCH_ALONG; of length 1
    bool follows_arc; // the search runs along an arc, so broad_phase_stop_at cannot shorten it
    double margin;    // the error bound of `start`; infinite if doubles cannot help
    double reach;     // including the margin
    double max_cost;
    uint32_t endless_left; // the lines and rays that are yet to be proposed
    BvhNode leaf;          // the items that remain of the current leaf
    size_t depth;
    PendingNode stack[BVH_MAX_DEPTH];
    size_t candidate_count;
    NearestCandidate candidates[BROAD_PHASE_MAX_CANDIDATES];
} BroadPhase;

// Searches for the edges that may be the nearest to a point. It leaves out some that could only tie
// with an earlier edge, such as duplicates.
void broad_phase_nearest(Scratch *s, BroadPhase *search, const Shape *shape, ExactVec point);

// Searches for the edges that may be within reach of a point, including duplicates.
void broad_phase_around(Scratch *s, BroadPhase *search, const Shape *shape, const SurdVec *point,
                        Exact reach);

// Searches outward from a point through every edge, until broad_phase_stop_at sets a limit.
void broad_phase_outward(Scratch *s, BroadPhase *search, const Shape *shape, ExactVec point);

// Searches for the edges that may come within reach of a moving point, and may leave out
// duplicates. The velocity must not be zero.
void broad_phase_along(Scratch *s, BroadPhase *search, const Shape *shape, const SurdVec *start,
                       ExactVec velocity, Exact reach);

// Searches for the edges that may touch an edge of the wall, from the vertex `from`, which lies on
// that edge, to its end. It may leave out duplicates.
void broad_phase_on_edge(BroadPhase *search, const Wall *wall, uint32_t edge, uint32_t from);

// Returns the index of the next edge, or NO_EDGE if there are no more.
uint32_t broad_phase_next(BroadPhase *search);

// Tells the search that nothing matters beyond this distance from the point, or for a moving point
// once it has travelled this far.
void broad_phase_stop_at(BroadPhase *search, DoubleDouble distance);

typedef struct {
    double min, max;
} DistanceRange;

// Bounds the distance from a point to the nearest edge of a tree, all in the index's frame. If that
// is beyond the reach, the range may be infinite instead. The point must be within 1e100.
DistanceRange broad_phase_distance(const Wall *wall, const EdgeTree *tree, Vec2d point,
                                   double reach);

// A gap that is measured to a clamped value needs no comparison with zero, and so no branch.
static inline double clamp_double(double value, double low, double high) {
    return min_double(max_double(value, low), high);
}

static inline double distance2_to_bounds(Vec2d p, const Bounds *bounds) {
    const Vec2d gap = {p.x - clamp_double(p.x, bounds->low.x, bounds->high.x),
                       p.y - clamp_double(p.y, bounds->low.y, bounds->high.y)};
    return vec2d_dot(gap, gap);
}

// Returns true only if no edge but this one, and perhaps its duplicates, can be within reach.
bool broad_phase_is_only_edge(Scratch *s, const Shape *shape, const SurdVec *point, Exact reach,
                              uint32_t edge);

#endif
