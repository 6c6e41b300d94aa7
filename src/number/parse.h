// Text to exact decimals: a number means exactly what was typed.
#ifndef CAROM_NUMBER_PARSE_H
#define CAROM_NUMBER_PARSE_H

#include "base/error.h"
#include "number/exact.h"

enum { NUMBER_MAX_DIGITS = 100 };

typedef enum {
    NUMBER_OK,
    NUMBER_MALFORMED,
    NUMBER_TOO_LONG,
    NUMBER_TOO_LARGE,
    NUMBER_TOO_SMALL,
} NumberStatus;

// The whole text must be one decimal, with an optional sign and exponent. U+2212 is a minus.
NumberStatus number_parse(Scratch *s, Text text, Exact *value);

// Whether the text begins as a number does, whatever follows.
bool number_starts(Text text);

// Says what is wrong with `text` and what to write instead. Returns false.
bool number_complain(NumberStatus status, Text text, Error *error);

#endif
