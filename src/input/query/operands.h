// Reads numbers and points as they are typed on the command line: 3,4 or 3 4 or (3, 4) or [3, 4],
// with any number of them in one word. Rows without a header may be written in the same way.
#ifndef CAROM_INPUT_QUERY_OPERANDS_H
#define CAROM_INPUT_QUERY_OPERANDS_H

#include "base/error.h"
#include "input/query/coordinate.h"
#include "input/query/query.h"

// The numbers that have been read so far.
typedef struct {
    Exact values[SLOT_COUNT];
    size_t count;      // of all that were read, which may be more than fit
    size_t expected;   // how many the inputs take, or 0 if that is not known
    unsigned in_point; // bit i is set if number i is expected to be the y or z of a point
    bool is_3d;
    bool expects_more;    // the last word ended in a comma
    bool splits_point;    // a word was refused for starting or ending inside a point
    bool is_command_line; // so 1/3 is not a date, and a word may have expressions and polar points
    bool on_earth;        // so a point may be written as coordinates, such as 51.47N,0.45W
    GeoAxis last_axis;    // of the latest number
    int open_brackets;
} Operands;

// These start an empty list that expects any number of points, or the given inputs.
Operands operands_for_points(bool is_3d);
Operands operands_for(const InputList *inputs);

// Whether a word is meant as numbers, even if it has a mistake in it.
bool operand_is_numeric(Text word);

// Whether a word of the command line reads as numbers, with no arithmetic but fractions.
bool operand_is_plain(Scratch *s, Text word);

// Returns how many numbers a word of the command line has, or 0 if it has a mistake.
size_t operand_count_numbers(Scratch *s, Text word);

// Adds the numbers in one word. A word of several numbers must hold whole points.
bool operands_add_word(Scratch *s, Operands *operands, Text word, Error *error);

// Splits a row into words as a shell user would have quoted them, and adds each.
bool operands_add_row(Scratch *s, Operands *operands, Text row, Error *error);

// Fails if the words so far end in a comma, or their brackets do not pair up.
bool operands_finish(const Operands *operands, Error *error);

// Whether a row groups its numbers, as "(1 2) 3" and "1,2 3" do.
bool operand_row_is_grouped(Text row, bool on_earth);

// Whether the text is the two numbers of one point, as "(51.47, -0.45)" and "51.47:-0.45" are.
bool operand_is_point(Text text);

// Gives the numbers to the inputs in order. Returns false if any are left over.
bool operands_assign(const Operands *operands, const InputList *inputs, Query *query);

#endif
