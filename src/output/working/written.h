// Numbers as a textbook writes them: exactly if that is short, and then as a short decimal.
#ifndef CAROM_OUTPUT_WORKING_WRITTEN_H
#define CAROM_OUTPUT_WORKING_WRITTEN_H

#include "core/number/print.h"
#include "core/number/surd_vec.h"

typedef struct {
    Scratch *s;
    int decimals; // from -p, or PRINT_SHORTEST
    bool overflowed;
} Numerals;

// A string that lasts to the end of the statement.
typedef struct {
    char string[2 * PRINT_ROOM + 128];
} Written;

typedef enum {
    ROLE_TERM,   // in a formula: 0.4, 80√13, or 199.692… if it has no short form
    ROLE_FACTOR, // the same, in brackets unless it is a bare number
    ROLE_RESULT, // 0.4, 80√13 ≈ 288.444, or ≈ 199.692
} Role;

Written written_number(Numerals *n, Surd number, Role role);
Written written_pair(Numerals *n, SurdVec pair, Role role);

// Just so, with these decimals.
Printed written_double(Numerals *n, double number, int decimals);

#endif
