#include "input/query/query.h"

#include <assert.h>

const InputInfo input_info[INPUT_COUNT] = {
    [INPUT_ENDS] = {"A B", "--line", SLOT_AX, 6},
    [INPUT_POINT] = {"P", "--point", SLOT_X, 3},
    [INPUT_RADIUS] = {"R", "--radius", SLOT_R, 1},
    [INPUT_VELOCITY] = {"V", "--velocity", SLOT_VX, 3},
    [INPUT_NORMAL] = {"N", "--normal", SLOT_NX, 3},
    [INPUT_TARGET] = {"Q", "--to", SLOT_QX, 2},
    [INPUT_SIZE] = {"W,H", NULL, SLOT_W, 2},
};

const char *const slot_names[SLOT_COUNT] = {"ax", "ay", "az", "bx", "by", "bz", "x",
                                            "y",  "z",  "r",  "vx", "vy", "vz", "nx",
                                            "ny", "nz", "qx", "qy", "w",  "h"};

Input input_of_slot(Slot slot) {
    assert(slot < SLOT_COUNT);
    Input input = INPUT_ENDS;
    while (slot >= input_info[input].first + input_info[input].width) {
        input++;
    }
    return input;
}

Axis slot_axis(Slot slot) {
    return (Axis)((slot - input_info[input_of_slot(slot)].first) % AXIS_COUNT);
}

InputList input_list_without(const InputList *list, InputSet unwanted) {
    InputList rest = {.required = list->required & ~unwanted, .is_3d = list->is_3d};
    for (size_t i = 0; i < list->count; i++) {
        if ((unwanted & INPUT_BIT(list->order[i])) == 0) {
            rest.order[rest.count++] = list->order[i];
        }
    }
    return rest;
}

size_t input_list_slots(const InputList *list, Slot slots[SLOT_COUNT]) {
    size_t count = 0;
    for (size_t i = 0; i < list->count; i++) {
        const InputInfo *info = &input_info[list->order[i]];
        for (Slot slot = info->first; slot < info->first + info->width; slot++) {
            if (slot_is_used(slot, list->is_3d)) {
                slots[count++] = slot;
            }
        }
    }
    return count;
}

size_t input_list_width(const InputList *list) {
    Slot slots[SLOT_COUNT];
    return input_list_slots(list, slots);
}

void input_list_describe(const InputList *list, Error *error) {
    int brackets = 0;
    for (size_t i = 0; i < list->count; i++) {
        // An input cannot be left out if a later one is needed.
        bool optional = true;
        for (size_t j = i; j < list->count; j++) {
            optional &= !input_is_required(list, list->order[j]);
        }
        brackets += optional;
        error_append(error, "%s%s%s", i > 0 ? " " : "", optional ? "[" : "",
                     input_info[list->order[i]].symbol);
    }
    error_append(error, "%.*s", brackets, "]]]]]");
}

void input_list_describe_slots(const InputList *list, Error *error) {
    Slot slots[SLOT_COUNT];
    const size_t count = input_list_slots(list, slots);
    for (size_t i = 0; i < count; i++) {
        error_append(error, "%s%s", i > 0 ? "," : "", slot_names[slots[i]]);
    }
}
