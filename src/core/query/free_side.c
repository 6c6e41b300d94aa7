#include "core/query/free_side.h"

#include "core/query/inside.h"
#include "core/query/seam.h"

// Where another part passes through the point too, the middle of the edge speaks for it.
static bool is_enclosed_oddly(Scratch *s, const Wall *wall, const Edge *edge,
                              const SurdVec *point) {
    const SurdVec middle = edge_middle(s, edge);
    bool odd = false;
    ClosedParts walk;
    closed_parts_begin(s, &walk, wall, point);
    for (const Part *part; (part = closed_parts_next(&walk)) != NULL;) {
        if (part_is_closed(part)) {
            const Location location = locate_in_part(s, wall, part, point);
            odd ^= (location == LOCATION_ON ? locate_in_part(s, wall, part, &middle) : location) ==
                   LOCATION_INSIDE;
        }
    }
    return odd;
}

FreeSide free_side_at(Scratch *s, const Shape *shape, const Edge *edge, const SurdVec *point) {
    const Part *part = wall_part_of(shape->wall, edge->index);
    const int inside = part->anticlockwise ? 1 : -1;
    if (!part_is_closed(part)) {
        return (FreeSide){1, WEIGHT_PATH};
    }
    if (part->kind == PART_BOX) {
        return (FreeSide){inside, WEIGHT_BOX};
    }
    if (part_is_ring(part) && polygon_has_seam(s, shape->wall, part->polygon)) {
        return (FreeSide){shape_front(shape, edge->index), WEIGHT_OBSTACLE};
    }
    return is_enclosed_oddly(s, shape->wall, edge, point) ? (FreeSide){-inside, WEIGHT_OBSTACLE}
                                                          : (FreeSide){inside, WEIGHT_ROOM};
}
