// Fields and their values. A field is one named result of a command, such as `distance`. Each
// command has a table of fields, which drives its text, CSV and JSON output, --fields and help.
//
// A result stays exact until a field's getter turns it into a Value, so only the fields that are
// printed pay for rounding.
#ifndef CAROM_OUTPUT_RECORD_FIELD_H
#define CAROM_OUTPUT_RECORD_FIELD_H

#include "base/text.h"
#include "core/number/elementary.h"
#include "core/number/print.h"
#include "core/number/round.h"
#include "input/text/cells.h"

#include <assert.h>

typedef enum { FIELD_NUMBER, FIELD_COUNT, FIELD_WORD, FIELD_FLAG } FieldType;

typedef enum {
    VALUE_EMPTY,
    VALUE_NUMBER,
    VALUE_TOO_LARGE, // a number beyond the range of a double
    VALUE_COUNT,
    VALUE_WORD,
    VALUE_SYMBOLIC, // an exact form such as 720*sqrt(13)/13, stored like a word
    VALUE_FLAG,
} ValueKind;

// One cell of output, ready to print. It is two machine words, so that a getter returns it in
// registers. A number is digits * 10^exponent, the shortest decimal that identifies its double.
typedef struct {
    union {
        int64_t digits; // of a number
        uint64_t count;
        const char *letters; // of a word; borrowed
        bool flag;
    };
    ValueKind kind;
    union {
        int exponent;    // of a number
        uint32_t length; // of a word
    };
} Value;

// A field finds its value in the command's result in the first of these ways that applies:
//   1. `get` computes it.
//   2. `get_vector` returns a vector, or NULL if the result has none, and `offset` is an Axis.
//   3. `get_item` returns the item of a list whose index is `offset`.
//   4. It is the Surd that is `offset` bytes into the result.
typedef struct {
    const char *name;
    FieldType type;
    unsigned needs; // what the run must have for the field to apply; the commands define the bits
    Value (*get)(Scratch *s, void *result);
    const char *meaning; // for help
    size_t offset;
    const SurdVec3 *(*get_vector)(Scratch *s, void *result);
    Value (*get_item)(void *result, size_t index);
    bool is_row_number;   // a row that has no result still has this field
    bool is_by_name_only; // it may be slow, so JSON has it only if --fields names it
    unsigned measures; // what the run must keep track of to print it; the command defines the bits
} Field;

// How values are written.
typedef struct {
    Dialect dialect;
    int decimals;       // or PRINT_SHORTEST
    bool is_plain_text; // words are escaped for a terminal instead of being quoted as cells
    bool is_symbolic;   // a number that has no exact form is marked with ~
} ValueStyle;

static inline Value value_empty(void) {
    return (Value){.kind = VALUE_EMPTY};
}

static inline Value value_of_count(uint64_t count) {
    return (Value){.kind = VALUE_COUNT, .count = count};
}

static inline Value value_of_flag(bool flag) {
    return (Value){.kind = VALUE_FLAG, .flag = flag};
}

// The word is not copied, so it must last until the value is written.
static inline Value value_of_word(Text word) {
    return (Value){.kind = VALUE_WORD, .letters = word.data, .length = (uint32_t)word.length};
}

static inline Value value_of_decimal(Decimal number) {
    return (Value){.kind = VALUE_NUMBER, .digits = number.digits, .exponent = number.exponent};
}

// NaN becomes VALUE_EMPTY, and an infinity VALUE_TOO_LARGE.
static inline Value value_of_double(double number) {
    if (!isfinite(number)) {
        return (Value){.kind = isnan(number) ? VALUE_EMPTY : VALUE_TOO_LARGE};
    }
    return value_of_decimal(shortest_decimal(number));
}

// The angle in degrees. One that is known to be a whole number counts as exact for --symbolic.
Value value_of_angle(Scratch *s, Angle angle);

// The slow paths of the inline functions below, which are kept out of line.
Value value_of_surd_symbolic(Scratch *s, const Surd *number);
Value value_of_surd_rounded(Scratch *s, const Surd *number);
Value value_of_inexact_length(Scratch *s, const Surd *length);
Value value_of_inexact_component(Scratch *s, const SurdVec3 *vector, Axis axis);

// Rounds an exact number for printing. With --symbolic it returns the exact form, if there is one.
ALWAYS_INLINE Value value_of_surd_at(Scratch *s, const Surd *number) {
    Decimal decimal;
    if (s->symbolic_output) {
        return value_of_surd_symbolic(s, number);
    }
    return LIKELY(surd_is_own_shortest(number, &decimal)) ? value_of_decimal(decimal)
                                                          : value_of_surd_rounded(s, number);
}

ALWAYS_INLINE Value value_of_surd(Scratch *s, Surd number) {
    return value_of_surd_at(s, &number);
}

// The same for a distance or a gap, which is 0 if it is only the rounding error of the inputs.
ALWAYS_INLINE Value value_of_length(Scratch *s, Surd length) {
    return s->input_error > 0 ? value_of_inexact_length(s, &length) : value_of_surd_at(s, &length);
}

// The same for one component of a vector, which is empty if the vector is NULL.
ALWAYS_INLINE Value value_on_axis(Scratch *s, const SurdVec3 *vector, Axis axis) {
    assert(axis < AXIS_COUNT);
    if (vector == NULL) {
        return value_empty();
    }
    return s->input_error > 0 ? value_of_inexact_component(s, vector, axis)
                              : value_of_surd(s, surd_vec3_at(vector, axis));
}

// Makes a value that is too large empty, where it would otherwise fail its row. This suits a field
// that JSON includes without being asked.
static inline Value value_if_in_range(Value value) {
    return value.kind == VALUE_TOO_LARGE ? value_empty() : value;
}

// Evaluates a field. `result` is the struct that the field's command computes.
ALWAYS_INLINE Value field_value(Scratch *s, const Field *field, void *result) {
    if (field->get != NULL) {
        return field->get(s, result);
    }
    if (field->get_vector != NULL) {
        return value_on_axis(s, field->get_vector(s, result), (Axis)field->offset);
    }
    if (field->get_item != NULL) {
        return field->get_item(result, field->offset);
    }
    return value_of_surd_at(s, (const Surd *)((const char *)result + field->offset));
}

static inline Decimal value_decimal(Value number) {
    assert(number.kind == VALUE_NUMBER);
    return (Decimal){number.digits, number.exponent};
}

static inline Text value_word(Value word) {
    assert(word.kind == VALUE_WORD || word.kind == VALUE_SYMBOLIC);
    return (Text){word.letters, word.length};
}

// Appends a value, quoted as the style requires. The value must not be VALUE_TOO_LARGE.
void value_write(Buffer *out, const ValueStyle *style, FieldType type, Value value);

// Whether value_write would only call print_decimal for a VALUE_NUMBER of this type, so that the
// caller can do that itself.
static inline bool numbers_are_bare(const ValueStyle *style, FieldType type) {
    return type == FIELD_NUMBER && !(style->dialect.decimal_comma | style->is_symbolic);
}

// Writes an empty value into `text`, which must have four bytes free, and returns its end. That is
// null in JSON and nothing in CSV. Between spaces an empty cell would vanish, so it is nan or -.
static inline char *value_write_empty(char *text, const Dialect *dialect, FieldType type) {
    if (dialect->is_json) {
        memcpy(text, (char[]){'n', 'u', 'l', 'l'}, 4);
        return text + 4;
    }
    if (dialect->separator != ' ') {
        return text;
    }
    const bool is_numeric = type == FIELD_NUMBER || type == FIELD_COUNT;
    memcpy(text, is_numeric ? "nan" : "-  ", sizeof "nan");
    return text + (is_numeric ? 3 : 1);
}

#endif
