// Says how to pick the columns of an input that the header did not settle. It proposes some only
// where their names leave no doubt, since a wrong pick gives wrong answers in silence.
#ifndef CAROM_INPUT_TABLE_COLUMN_ADVICE_H
#define CAROM_INPUT_TABLE_COLUMN_ADVICE_H

#include "input/table/columns.h"

// Adds the remedy to a message.
void column_advice_add(const Wants *wants, const Names *names, Input input, Error *error);

#endif
