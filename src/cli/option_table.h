// The table that describes every option. The parser, help and the shell completions all read it.
#ifndef CAROM_CLI_OPTION_TABLE_H
#define CAROM_CLI_OPTION_TABLE_H

#include "commands/commands.h"

#include <limits.h>

// The kind of value that an option takes, which fixes the type of its member in Options.
typedef enum {
    ARG_NONE,
    ARG_TEXT,         // const char *
    ARG_FIELDS,       // const char *, which the shells complete with names of fields
    ARG_CHOICE,       // an enum, in the order of `choices`
    ARG_INTEGER,      // int64_t, from `min` to `max`
    ARG_NUMBER,       // Exact
    ARG_ANGLE,        // Exact, in degrees; may have a unit
    ARG_NON_NEGATIVE, // Exact, not negative
    ARG_POSITIVE,     // Exact, above zero
    ARG_TIME,         // Surd, not negative
    ARG_TIME_STEP,    // the same, above zero
    ARG_POINT,        // ExactVec3, whose z is 0 if it has only two numbers
    ARG_SIZE,         // ExactVec3, above zero
    ARG_TWO_POINTS,   // two ExactVec3s
    ARG_PLANE,        // three ExactVec3s
    ARG_WALL_FILE,    // a WallList, to which it adds a file or WKT
    ARG_WALL_POINT,   // a WallList, to which it adds a point
    ARG_WALL_CIRCLE,  // a WallList, to which it adds a circle
    ARG_WALL_SPHERE,  // a WallList, to which it adds a sphere
} ArgumentType;

// A bit for each CommandId.
typedef unsigned CommandSet;

_Static_assert(COMMAND_COUNT < sizeof(CommandSet) * CHAR_BIT,
               "a CommandSet has a bit for each command");

// The members are in the order in which the table reads best.
// NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding)
typedef struct {
    const char *name;
    char letter; // of its short form, or 0
    ArgumentType argument;
    const char *placeholder; // for the value, in help
    CommandSet commands;     // that it applies to
    size_t offset;           // of its member in Options
    const char *help;
    const char *heading; // starts a group in help
    InputSet gives;      // the inputs that it fixes
    const char *choices; // separated by spaces
    int64_t min, max;
    bool points_down; // a lone number N was probably meant as 0,-N
} OptionInfo;

// Indexed by OptionId.
extern const OptionInfo option_table[OPTION_COUNT];

static inline bool option_applies(const OptionInfo *option, const Command *command) {
    return (option->commands >> command->id & 1) != 0;
}

// Whether the option may be given with a value more than once.
static inline bool option_repeats(const OptionInfo *option) {
    return option_list_contains(OPTION_LIST(WALL_PART_OPTIONS), (OptionId)(option - option_table));
}

// Returns the options of an empty command line.
Options options_defaults(void);

#endif
