// A number's exact form: a rational part, then a root part, each in lowest terms.
#ifndef CAROM_CORE_NUMBER_FORM_H
#define CAROM_CORE_NUMBER_FORM_H

#include "base/text.h"
#include "core/number/surd.h"

enum { FORM_MOST_DIGITS = 5000 };

typedef enum {
    NOTATION_CODE,     // -201+720*sqrt(13)/13
    NOTATION_TEXTBOOK, // -201 + 720√13/13
} Notation;

// The text is in the scratch. It is empty if the number was rounded, or is too long.
Text surd_form(Scratch *s, Surd x, Notation notation);

#endif
