// A named result. A command's table of these drives text, CSV, JSON, --fields and help.
#ifndef CAROM_OUTPUT_FIELD_H
#define CAROM_OUTPUT_FIELD_H

#include "base/text.h"
#include "number/round.h"

typedef enum { FIELD_NUMBER, FIELD_COUNT, FIELD_WORD, FIELD_FLAG } FieldType;

typedef enum { VALUE_EMPTY, VALUE_NUMBER, VALUE_COUNT, VALUE_WORD, VALUE_FLAG } ValueKind;

typedef struct {
    ValueKind kind;
    union {
        double number;
        uint64_t count;
        Text word;
        bool flag;
    };
} Value;

typedef struct {
    const char *name;
    FieldType type;
    unsigned needs; // what the run must have for the field to apply; its command gives the meaning
    Value (*get)(Scratch *s, void *result);
    const char *meaning;
} Field;

static inline Value value_empty(void) {
    return (Value){.kind = VALUE_EMPTY};
}

// NaN stands for no value.
static inline Value value_of_double(double number) {
    return (Value){.kind = isnan(number) ? VALUE_EMPTY : VALUE_NUMBER, .number = number};
}

static inline Value value_of_surd(Scratch *s, Surd number) {
    return (Value){.kind = VALUE_NUMBER, .number = surd_to_double(s, number)};
}

static inline Value value_of_count(uint64_t count) {
    return (Value){.kind = VALUE_COUNT, .count = count};
}

static inline Value value_of_word(Text word) {
    return (Value){.kind = VALUE_WORD, .word = word};
}

static inline Value value_of_flag(bool flag) {
    return (Value){.kind = VALUE_FLAG, .flag = flag};
}

#endif
