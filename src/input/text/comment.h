// Tells a comment from a row that starts with a spreadsheet's error value, such as #N/A.
#ifndef CAROM_INPUT_TEXT_COMMENT_H
#define CAROM_INPUT_TEXT_COMMENT_H

#include "base/text.h"

bool starts_with_error_value(Text text);

// Part of a line gets the same verdict as the whole, if it stops at a quote, comma or bracket.
static inline bool is_comment(Text line) {
    return line.length > 0 && line.data[0] == '#' && !starts_with_error_value(line);
}

#endif
