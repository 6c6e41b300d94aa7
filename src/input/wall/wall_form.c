#include "input/wall/wall_form.h"

#include "base/array.h"
#include "input/wall/wall_part.h"

InputList wall_form_inputs(WallForm form) {
    if (form == FORM_CIRCLES || form == FORM_BOXES) {
        const Input size = form == FORM_CIRCLES ? INPUT_RADIUS : INPUT_SIZE;
        return (InputList){{INPUT_POINT, size}, 2, INPUT_BIT(INPUT_POINT) | INPUT_BIT(size)};
    }
    const Input only = form == FORM_SEGMENTS ? INPUT_ENDS : INPUT_POINT;
    return (InputList){{only}, 1, INPUT_BIT(only)};
}

static bool add_box(Scratch *s, Wall *wall, Vec low, Vec size, Error *error) {
    const Vec high = vec_add(s, low, size);
    const Vec corners[] = {low, {high.x, low.y}, high, {low.x, high.y}, low};
    return wall_check_size(s, "width", size.x, error) &&
           wall_check_size(s, "height", size.y, error) &&
           wall_add_part(s, wall, PART_SHELL, corners, COUNT_OF(corners), error);
}

bool wall_form_add_part(Scratch *s, Wall *wall, WallForm form, const Query *row, Error *error) {
    switch (form) {
    case FORM_SEGMENTS:
        return wall_add_part(s, wall, PART_PATH, (const Vec[]){row->a, row->b}, 2, error);
    case FORM_CIRCLES:
        return wall_check_size(s, "radius", row->r, error) &&
               wall_add_circle(s, wall, row->p, row->r, error);
    case FORM_BOXES:
        return add_box(s, wall, row->p, row->size, error);
    default:
        assert(form == FORM_POINTS);
        return wall_add_point(s, wall, row->p, error);
    }
}
