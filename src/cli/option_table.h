// Every option, once. The parser, help and the shell completions all read this table.
#ifndef CAROM_CLI_OPTION_TABLE_H
#define CAROM_CLI_OPTION_TABLE_H

#include "commands/commands.h"

// What an option takes, which fixes the type of its member in Options.
typedef enum {
    TAKES_NOTHING,
    TAKES_TEXT,     // const char *
    TAKES_FIELDS,   // const char *
    TAKES_CHOICE,   // an enum, in the order of `choices`
    TAKES_COUNT,    // int64_t, from `least` to `most`
    TAKES_NUMBER,   // Exact
    TAKES_ANGLE,    // Exact, in degrees; may have a unit
    TAKES_AMOUNT,   // Exact, not negative
    TAKES_MASS,     // Exact, above zero
    TAKES_TIME,     // Surd, not negative; may be a fraction
    TAKES_INTERVAL, // the same, above zero
    TAKES_POINT,    // Vec
    TAKES_SIZE,     // Vec, above zero
    TAKES_ENDS,     // two Vecs
    TAKES_FILE,     // a WallList, to which it adds a file or WKT
    TAKES_SPOT,     // the same, and a point
    TAKES_CIRCLE,   // the same, and a centre and radius
} Takes;

// The members are in the order in which the table reads best.
// NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding)
typedef struct {
    const char *name;
    char letter;
    Takes takes;
    const char *placeholder;
    unsigned commands; // a bit for each CommandId that it applies to
    size_t offset;     // of its member
    const char *help;
    const char *heading; // starts a group in help
    InputSet gives;
    const char *choices; // separated by spaces
    int64_t least, most;
    bool points_down; // a lone number was meant as 0,-N
} OptionInfo;

extern const OptionInfo option_table[OPTION_COUNT];

static inline bool option_applies(const OptionInfo *option, const Command *command) {
    return (option->commands >> command->id & 1) != 0;
}

static inline bool option_repeats(const OptionInfo *option) {
    return (OPTION_BIT(option - option_table) & OPTIONS_OF_PARTS) != 0;
}

// What holds where nothing is said.
Options options_defaults(void);

#endif
