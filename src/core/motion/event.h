// The events of a run, which its rows report, and the errors that end a run. Exact runs and runs in
// doubles share both.
#ifndef CAROM_CORE_MOTION_EVENT_H
#define CAROM_CORE_MOTION_EVENT_H

#include "base/error.h"
#include "core/collide/resolve.h"

// The kinds of event, as bits of a set.
typedef enum {
    HIT_X = 1 << 0,     // a bounce off the left or right side of the box
    HIT_Y = 1 << 1,     // off its bottom or top
    HIT_Z = 1 << 2,     // off its front or back
    HIT_WALL = 1 << 3,  // off any other wall
    HIT_REST = 1 << 4,  // the bounces have died out
    HIT_LEAVE = 1 << 5, // a slide has become a flight
    HIT_STOP = 1 << 6,  // the ball will never move again
} Hit;

enum { HIT_BOX = HIT_X | HIT_Y | HIT_Z, HIT_ANY_BOUNCE = HIT_BOX | HIT_WALL };

typedef struct {
    unsigned hits;   // a set of Hit
    uint32_t edge;   // where it happened, or NO_EDGE; the sides of the box have no number
    int64_t bounces; // or INFINITE_BOUNCES
} Event;

typedef enum { EVENT_FOUND, EVENT_NONE, EVENT_FAILED } EventStatus;

static inline Event event_none(void) {
    return (Event){0, NO_EDGE, 0};
}

static inline bool is_box_side(const Wall *wall, uint32_t edge) {
    return wall_part_of(wall, edge)->kind == PART_BOX;
}

// Adds an edge that is struck at the event's instant. The event names the first one that is not a
// side of the box.
static inline void event_add_edge(Event *event, const Wall *wall, uint32_t edge) {
    if (is_box_side(wall, edge)) {
        const bool is_horizontal = (edge - wall_part_of(wall, edge)->first) % 2 == 0;
        event->hits |= is_horizontal ? HIT_Y : HIT_X;
    } else if ((event->hits & HIT_WALL) == 0) {
        event->hits |= HIT_WALL;
        event->edge = edge;
    }
}

// Adds two counts of bounces, saturating at INFINITE_BOUNCES.
static inline int64_t bounces_add(int64_t a, int64_t b) {
    assert(a >= 0 && b >= 0);
    return b < INFINITE_BOUNCES - a ? a + b : INFINITE_BOUNCES;
}

// Merges a later event into the summary of those since the last row. Of a rest and a leave, only
// the later is kept.
static inline void event_merge(Event *summary, Event next) {
    const unsigned rest_or_leave = HIT_REST | HIT_LEAVE;
    if ((next.hits & rest_or_leave) != 0) {
        summary->hits &= ~rest_or_leave;
    }
    summary->hits |= next.hits;
    if (next.hits >= HIT_WALL) {
        summary->edge = next.edge;
    }
    summary->bounces = bounces_add(summary->bounces, next.bounces);
}

// The limit on bounces that have no closed form, and so are worked out one by one.
enum { MAX_BOUNCES_BETWEEN_ROWS = 10000000 };

// Each of these sets the error and returns false.

static inline bool refuse_wedged(Error *error) {
    return error_set(error, "the ball is wedged, and bounces for ever without moving; make its "
                            "radius smaller, or use -e below 1 or --friction");
}

static inline bool refuse_wrong_side(Error *error) {
    return error_set(error, "the ball is on the wrong side of a wall, which is a fault in carom; "
                            "please report this command, and move the start slightly to avoid it");
}

static inline bool refuse_too_many_bounces(Error *error) {
    return error_set(error, "more than 10 million bounces occur between two rows; ask for an "
                            "earlier time, or for rows in between with --dt and --until");
}

#endif
