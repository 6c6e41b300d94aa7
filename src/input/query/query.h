// The inputs of one calculation (a line, a point, a radius and so on), and what each is called on
// the command line and in a header.
#ifndef CAROM_INPUT_QUERY_QUERY_H
#define CAROM_INPUT_QUERY_QUERY_H

#include "base/error.h"
#include "core/number/vec3.h"

typedef enum {
    INPUT_ENDS, // the points A and B that define a line
    INPUT_POINT,
    INPUT_RADIUS,
    INPUT_VELOCITY,
    INPUT_NORMAL,
    INPUT_TARGET,
    INPUT_SIZE, // of a box in the rows of a wall
    INPUT_COUNT
} Input;

// One number of an input. The slots of an input are consecutive, and in the order of the inputs.
// In two dimensions the slots for z are skipped, and hold 0.
typedef enum {
    SLOT_AX,
    SLOT_AY,
    SLOT_AZ,
    SLOT_BX,
    SLOT_BY,
    SLOT_BZ,
    SLOT_X,
    SLOT_Y,
    SLOT_Z,
    SLOT_R,
    SLOT_VX,
    SLOT_VY,
    SLOT_VZ,
    SLOT_NX,
    SLOT_NY,
    SLOT_NZ,
    SLOT_QX,
    SLOT_QY,
    SLOT_W,
    SLOT_H,
    SLOT_COUNT
} Slot;

// A bit set of inputs.
typedef unsigned InputSet;

#define INPUT_BIT(input) (1U << (input))

// The values of the inputs, by slot, by name, or by name with their z. Only those in `given` are
// meaningful.
typedef struct {
    union {
        Exact slots[SLOT_COUNT];
        struct {
            ExactVec a;
            Exact az;
            ExactVec b;
            Exact bz;
            ExactVec p;
            Exact z, r;
            ExactVec v;
            Exact vz;
            ExactVec n;
            Exact nz;
            ExactVec q, size;
        };
        struct {
            ExactVec3 a, b, p;
            Exact r;
            ExactVec3 v, n;
        } space;
    };
    InputSet given;
} Query;

_Static_assert(offsetof(Query, nz) == offsetof(Query, slots[SLOT_NZ]) &&
                   offsetof(Query, space.n.z) == offsetof(Query, nz) &&
                   offsetof(Query, size) == offsetof(Query, slots[SLOT_W]),
               "the three views of a Query agree");

typedef struct {
    const char *symbol; // as in a synopsis
    const char *option; // the option that gives it, or NULL if no command takes it
    Slot first;
    size_t width; // how many slots it has, those for z included
} InputInfo;

enum { MAX_INPUT_WIDTH = 6 };

extern const InputInfo input_info[INPUT_COUNT];
extern const char *const slot_names[SLOT_COUNT];

// The inputs that a command takes, in the order of its synopsis.
typedef struct {
    Input order[INPUT_COUNT];
    size_t count;
    InputSet required;
    bool is_3d;
} InputList;

static inline bool query_has(const Query *query, Input input) {
    return (query->given & INPUT_BIT(input)) != 0;
}

static inline bool input_is_required(const InputList *list, Input input) {
    return (list->required & INPUT_BIT(input)) != 0;
}

// Returns which coordinate of a point the slot is. A radius counts as an x.
Axis slot_axis(Slot slot);

static inline bool slot_is_used(Slot slot, bool is_3d) {
    return is_3d || slot_axis(slot) != AXIS_Z;
}

// Whether the slot is an x or a y of A, B or P, which on the Earth is a longitude or a latitude.
static inline bool slot_is_position(Slot slot) {
    return slot <= SLOT_Y && slot_is_used(slot, false);
}

Input input_of_slot(Slot slot);

// These return a list with only some of the inputs, in the same order.
InputList input_list_without(const InputList *list, InputSet unwanted);

static inline InputList input_list_required(const InputList *list) {
    return input_list_without(list, ~list->required);
}

static inline InputList input_list_only(const InputList *list, Input input) {
    return (InputList){{input}, 1, INPUT_BIT(input), list->is_3d};
}

// Lists the slots of the inputs in order, and returns how many there are.
size_t input_list_slots(const InputList *list, Slot slots[SLOT_COUNT]);

// Returns the number of slots.
size_t input_list_width(const InputList *list);

// These append to a message the synopsis, such as "A B P [R [V]]", or the slots, such as "x,y".
void input_list_describe(const InputList *list, Error *error);
void input_list_describe_slots(const InputList *list, Error *error);

#endif
