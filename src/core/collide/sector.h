// The arms that lead away from a point of the wall, and the sectors between them. Left and right
// are as seen from the point, looking out.
#ifndef CAROM_CORE_COLLIDE_SECTOR_H
#define CAROM_CORE_COLLIDE_SECTOR_H

#include "core/shape/shape.h"

typedef struct SCRATCH_ITEM {
    uint32_t edge;
    int8_t sense;   // 1 if it runs the way that the edge does, and -1 if against it
    int8_t front;   // 1 if its free side is its left, -1 if its right, and 0 if that is not known
    uint8_t weight; // the cost of being on its other side
} Arm;

typedef struct {
    const Shape *shape;
    const SurdVec *point;
    Arm *arms;
    size_t count;
    bool fronts_hide_backs; // where arms coincide; else backs hide fronts
} Fan;

// It lies on the left of one arm and on the right of the other, which are the same at a free end.
typedef struct {
    Arm right, left;
} Sector;

// A way out of the point. Of two that set out together, the one that bends more to the left is on
// the left.
typedef struct {
    SurdVec direction;
    Surd curvature;
} Heading;

static inline Heading heading_straight(Vec direction) {
    return (Heading){surd_vec_of(direction), surd_of(exact_int(0))};
}

Heading arm_heading(Scratch *s, const Fan *fan, Arm arm);
bool arm_runs_along(Scratch *s, const Fan *fan, Arm arm, const Heading *heading);

// The sector that holds this heading, or that lies on this side of it if an arm runs there. The
// fan has an arm.
Sector sector_toward(Scratch *s, const Fan *fan, const Heading *heading, int side);

// Whether the heading is within it or along one of its arms.
bool sector_holds(Scratch *s, const Fan *fan, Sector sector, const Heading *heading);

// The cost of being on this side of the arm.
static inline int arm_cost(Arm arm, int side) {
    return arm.front == -side ? arm.weight : 0;
}

// The weight of the backs that its arms turn to it.
static inline int sector_cost(Sector sector) {
    return arm_cost(sector.right, 1) + arm_cost(sector.left, -1);
}

#endif
