// The arms that lead away from a point of the wall, and the sectors between them. Left and right
// are as seen from the point, looking out.
#ifndef CAROM_CORE_COLLIDE_SECTOR_H
#define CAROM_CORE_COLLIDE_SECTOR_H

#include "core/shape/shape.h"

typedef struct SCRATCH_ITEM {
    uint32_t edge;
    int8_t sense;   // 1 if it runs along the edge's ab, and -1 if against it
    int8_t front;   // 1 if its free side is its left, -1 if its right, and 0 if that is not known
    uint8_t weight; // the cost of being on its other side
} Arm;

typedef struct {
    const Shape *shape;
    Arm *arms;
    size_t count;
    bool fronts_hide_backs; // where arms coincide; else backs hide fronts
} Fan;

// It lies on the left of one arm and on the right of the other, which are the same at a free end.
typedef struct {
    Arm right, left;
} Sector;

static inline Vec arm_direction(Scratch *s, const Fan *fan, Arm arm) {
    return vec_times_sign(shape_edge(s, fan->shape, arm.edge).ab, arm.sense);
}

bool arm_runs_along(Scratch *s, const Fan *fan, Arm arm, Vec direction);

// The sector that holds this direction, or that lies on this side of it if an arm runs there. The
// fan has an arm.
Sector sector_toward(Scratch *s, const Fan *fan, Vec direction, int side);

// Whether the direction is within it or along one of its arms.
bool sector_holds(Scratch *s, const Fan *fan, Sector sector, Vec direction);

// The cost of being on this side of the arm.
static inline int arm_cost(Arm arm, int side) {
    return arm.front == -side ? arm.weight : 0;
}

// The weight of the backs that its arms turn to it.
static inline int sector_cost(Sector sector) {
    return arm_cost(sector.right, 1) + arm_cost(sector.left, -1);
}

#endif
