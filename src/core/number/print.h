// Numbers to text, the same in every locale.
#ifndef CAROM_CORE_NUMBER_PRINT_H
#define CAROM_CORE_NUMBER_PRINT_H

#include "core/number/shortest.h"

enum {
    PRINT_SHORTEST = -1,
    PRINT_MAX_DECIMALS = 20,
    PRINT_ROOM = 352, // the largest double with every decimal, and slack for copying in blocks
};

// Returns the end; adds no NUL, and may scribble on the rest of the room. PRINT_SHORTEST writes
// the digits as they are. Otherwise they are rounded half away from zero, or padded, to that many
// decimals.
char *print_decimal(char text[PRINT_ROOM], Decimal number, int decimals);

// Needs room for 20 bytes.
char *print_count(char *text, uint64_t count);

// For messages and labels: a double's shortest form, as a string that lasts to the end of the
// statement.
typedef struct {
    char string[PRINT_ROOM];
} Printed;

Printed printed(double value, int decimals);

#define PRINTED(value) (printed(value, PRINT_SHORTEST).string)

#endif
