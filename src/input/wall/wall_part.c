#include "input/wall/wall_part.h"

#include "core/number/print.h"
#include "core/number/round.h"

bool wall_add_point(Scratch *s, Wall *wall, Vec at, Error *error) {
    return wall_add_part(s, wall, PART_PATH, &at, 1, error);
}

bool wall_check_size(Scratch *s, const char *name, Exact size, Error *error) {
    return exact_sign(size) >= 0 || error_set(error, "the %s %s is negative; give 0 or more", name,
                                              PRINTED(exact_to_double(s, size)));
}

bool wall_end_listed_part(Scratch *s, Wall *wall, size_t points, Error *error) {
    const Part *part = &wall->parts[wall->part_count - 1];
    if (!part_is_ring(part)) {
        return points >= 2 ? wall_end_part(s, wall, error)
                           : error_set(error, "a line needs at least two points");
    }
    if (points > 0 &&
        !vec_equal(s, wall->vertices[part->first].at, wall->vertices[wall->vertex_count - 1].at)) {
        return error_set(error, "the ring is not closed; repeat its first point at the end");
    }
    return points >= 4
               ? wall_end_part(s, wall, error)
               : error_set(error, "a ring needs at least three points, and then its first again");
}
