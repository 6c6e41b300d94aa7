// Reads the arithmetic that may be typed on the command line: numbers such as (1+sqrt(5))/2, angles
// such as pi/6, and linear equations such as 12(x+6)=5(y-2).
//
// A value that is rational is exact. Any other is rounded to 40 digits, and marked as rounded.
#ifndef CAROM_INPUT_QUERY_EXPRESSION_H
#define CAROM_INPUT_QUERY_EXPRESSION_H

#include "base/error.h"
#include "core/number/vec3.h"

enum {
    EXPRESSION_MAX_DEPTH = 64,    // of brackets, roots, signs and powers within each other
    EXPRESSION_MAX_DIGITS = 5000, // of any number on the way to the value
};

// Reads `text`, which is `word` or a part of it. An error gives the place in the word.
bool expression_read(Scratch *s, Text text, Text word, Exact *value, Error *error);

typedef enum { ANGLE_WITHOUT_UNIT, ANGLE_IN_DEGREES, ANGLE_IN_RADIANS } AngleUnit;

// Removes any deg, ° or rad from the end of an angle.
AngleUnit angle_take_unit(Text *text);

// Reads an angle such as 30, 30deg, 30°, 0.5rad or pi/6, and converts it to degrees.
bool angle_read(Scratch *s, Text text, Exact *degrees, Error *error);

// Whether the text starts as only an expression does: with a root or pi, after any sign.
bool expression_starts(Text text);

// Whether the text has an operator, a bracket, a root or pi, apart from a sign at its start.
bool expression_has_arithmetic(Text text);

// Returns the length of the first expression in a list such as "1 + sqrt(2), 3" or "(1+2)/3 -4".
// Commas end it, and so do blanks unless an operator joins across them. Brackets that hold a list
// are no part of it, so the length is 0 at the start of "(1, 2)".
size_t expression_length(Text list);

// The equation normal · (x, y, z) + constant = 0, as its left-hand side less its right-hand side.
typedef struct {
    Text text;        // as it was typed; empty if there is no equation, or none was typed
    ExactVec3 normal; // not zero
    Exact constant;
    bool has_z; // it mentions z, so it is that of a plane
    // If it was not typed, the points that it goes through: three, or one with a normal.
    ExactVec3 points[3];
    size_t point_count;
} Equation;

// Whether a word is meant as an equation, even if it has a mistake in it.
static inline bool equation_is_meant(Text word) {
    return text_contains(word, '=');
}

// The equation borrows the text.
bool equation_read(Scratch *s, Text text, Equation *equation, Error *error);

// Returns the point of the line or plane that is nearest to the origin.
ExactVec3 equation_foot(Scratch *s, const Equation *equation);

// Finds the points A and B that stand for the line. A is that foot, and the
// left-hand side of the equation is the greater on the left of A to B.
void equation_points(Scratch *s, const Equation *equation, ExactVec *a, ExactVec *b);

#endif
