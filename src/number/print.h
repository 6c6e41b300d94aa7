// Doubles to text, the same in every locale.
#ifndef CAROM_NUMBER_PRINT_H
#define CAROM_NUMBER_PRINT_H

#include <stddef.h>
#include <stdint.h>

enum {
    PRINT_SHORTEST = -1,
    PRINT_MAX_DECIMALS = 20,
    PRINT_ROOM = 352, // the largest double with every decimal, and slack for copying in blocks
};

// Writes a finite double and returns the length; adds no NUL, and may scribble on the rest of
// the room. PRINT_SHORTEST gives the fewest digits that read back as the same double. Otherwise
// those digits are rounded half away from zero, or padded, to that many decimals.
size_t print_number(char text[PRINT_ROOM], double value, int decimals);

// Needs room for 28 bytes.
size_t print_count(char *text, uint64_t count);

// For messages and labels: print_number as a string that lasts to the end of the statement.
typedef struct {
    char string[PRINT_ROOM];
} Printed;

Printed printed(double value, int decimals);

#define PRINTED(value) (printed(value, PRINT_SHORTEST).string)

#endif
