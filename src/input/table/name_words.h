// The words that the name of a column is made of, as in stop_lon, "X coord" or posX.
#ifndef CAROM_INPUT_TABLE_NAME_WORDS_H
#define CAROM_INPUT_TABLE_NAME_WORDS_H

#include "base/text.h"

// A name cut round the word that says which number it holds, as stop_lon is round lon.
typedef struct {
    Text before, after;
} Affixes;

// False if no word of the name is one of these space-separated spellings.
bool name_cut_round(Text name, const char *spellings, Affixes *affixes);

bool name_has_word(Text name, const char *spellings);

#endif
