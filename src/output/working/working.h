// The typesetting of --explain, which "shows the working" as a textbook does. A step is a line:
//
//   length of AB      |AB| = √(3² + 2²) = √13 ≈ 3.60555
//
// that is, what it is for, the symbol that it defines, its formula with the numbers put in, and its
// value. A number is written exactly if that is short, and otherwise as a short decimal.
#ifndef CAROM_OUTPUT_WORKING_WORKING_H
#define CAROM_OUTPUT_WORKING_WORKING_H

#include "core/number/print.h"
#include "core/number/round.h"
#include "input/query/expression.h"
#include "output/record/record_writer.h"

// The working of one answer, while it is being written.
typedef struct {
    RecordWriter *writer;
    Scratch *s;
    int decimals;             // from -p, or PRINT_SHORTEST
    bool overflowed;          // some number was beyond the range of a double
    size_t start;             // of this answer in the writer's output
    const Equation *equation; // of a plane, or of a line that was given as one; else NULL
    bool is_3d;               // so vectors are written with their z
    bool has_masses;          // so a bounce goes on to its impulse and energy
} Working;

static inline size_t working_axis_count(const Working *w) {
    return w->is_3d ? AXIS_COUNT : AXIS_COUNT_2D;
}

Working working_start(RecordWriter *writer, int decimals);

// Counts the working as one record. If a number overflowed or the scratch is exhausted, it removes
// all that was written since working_start, and fails. It also fails if the run has stopped.
bool working_end(Working *w, Error *error);

// Writes "purpose   symbol = ...", where `format` gives the rest. The purpose and the symbol may be
// empty. A step that is too long for a line is wrapped before an = or an ≈.
void working_step(Working *w, const char *purpose, const char *symbol, const char *format, ...)
    PRINTF_LIKE(4);

// Writes a line of words, in the column of the formulas.
void working_remark(Working *w, const char *purpose, const char *format, ...) PRINTF_LIKE(3);
void working_blank_line(Working *w);

// Writes a blank line, unless this working already ends with one.
void working_paragraph(Working *w);

// Common steps. `formula` names the operands, as in "B - A".

// u - v, which it returns.
SurdVec3 working_difference(Working *w, const char *purpose, const char *symbol,
                            const char *formula, SurdVec3 u, SurdVec3 v);

// u · v, which it returns. The formula may be empty.
Surd working_dot(Working *w, const char *purpose, const char *symbol, const char *formula,
                 SurdVec3 u, SurdVec3 v);

// |v|
void working_length(Working *w, const char *purpose, const char *symbol, SurdVec3 v);

// origin + amount × direction, which the caller has computed as `end`.
void working_along(Working *w, const char *purpose, const char *symbol, const char *formula,
                   SurdVec3 origin, Surd amount, SurdVec3 direction, SurdVec3 end);

// Where a number stands in a step, which decides how it is written.
typedef enum {
    ROLE_TERM,   // in a formula: 0.4, 80√13, or 199.692… if it has no short exact form
    ROLE_FACTOR, // the same, in brackets unless it is a bare number
    ROLE_RESULT, // at the end: 0.4, 80√13 ≈ 288.444, or ≈ 199.692
} NumberRole;

typedef struct {
    char string[2 * AXIS_COUNT * (PRINT_BUFFER_SIZE + 16)];
} NumberText;

NumberText working_format_number(Working *w, Surd number, NumberRole role);
NumberText working_format_vector(Working *w, SurdVec3 vector, NumberRole role);

// These write out a dot product, such as 3 × 1 + (-4) × 2, and that of a vector with itself.
NumberText working_format_products(Working *w, SurdVec3 u, SurdVec3 v);
NumberText working_format_squares(Working *w, SurdVec3 v);

// Formats a sum of multiples of symbols, such as 20 + t - 5 t². Terms that are zero are left out.
NumberText working_format_sum(Working *w, const Exact *factors, const char *const *symbols,
                              int count);

// These return a number without a root, so that it can be combined with any other. It is rounded,
// and marked as such, if it is irrational.
Exact working_rational(Working *w, Surd number);
ExactVec working_rational_pair(Working *w, const SurdVec *pair);

// Formats a double with these decimals. One that is not finite sets w->overflowed.
Printed working_format_double(Working *w, double number, int decimals);

// Arguments for %s. Each string lasts until the end of the statement. A vector may be of any type
// that VEC3 takes.
#define TERM(w, surd) (working_format_number(w, surd, ROLE_TERM).string)
#define FACTOR(w, surd) (working_format_number(w, surd, ROLE_FACTOR).string)
#define RESULT(w, surd) (working_format_number(w, surd, ROLE_RESULT).string)
#define EXACT_TERM(w, exact) TERM(w, surd_of(exact))
#define EXACT_FACTOR(w, exact) FACTOR(w, surd_of(exact))
#define EXACT_RESULT(w, exact) RESULT(w, surd_of(exact))
#define TERM_VECTOR(w, v) (working_format_vector(w, VEC3(v), ROLE_TERM).string)
#define RESULT_VECTOR(w, v) (working_format_vector(w, VEC3(v), ROLE_RESULT).string)

#endif
