// The lines of --explain: what a step is for, the symbol that it defines, and its value.
#ifndef CAROM_OUTPUT_WORKING_WORKING_H
#define CAROM_OUTPUT_WORKING_WORKING_H

#include "core/number/print.h"
#include "core/number/surd_vec.h"
#include "output/record/record_writer.h"

typedef struct {
    RecordWriter *writer;
    Scratch *s;
    int decimals;
    size_t start; // of this answer in the writer's output
    bool overflowed;
} Working;

// A number or a pair as a string that lasts to the end of the statement.
typedef struct {
    char string[2 * PRINT_ROOM + 8];
} Written;

Working working_start(RecordWriter *writer, int decimals);

// On failure, takes back what was written.
bool working_end(Working *w, Error *error);

// A line of the form "purpose   symbol = value". Either of the first two may be empty.
void working_step(Working *w, const char *purpose, const char *symbol, const char *format, ...)
    PRINTF_LIKE(4);

// A line of words, in the column of the values.
void working_say(Working *w, const char *purpose, const char *format, ...) PRINTF_LIKE(3);
void working_pause(Working *w);

Written written_double(Working *w, double number);
Written written_factor(Working *w, Surd number); // in brackets if it is negative
Written written_pair(Working *w, SurdVec pair);

#define NUMBER(w, surd) (written_double(w, surd_to_double((w)->s, surd)).string)
#define FACTOR(w, surd) (written_factor(w, surd).string)
#define PAIR(w, surd_vec) (written_pair(w, surd_vec).string)

#endif
