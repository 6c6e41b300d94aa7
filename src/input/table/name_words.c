#include "input/table/name_words.h"

#define WORD_BREAKS "_ -./([\n"

static bool is_capital(char c) {
    return c >= 'A' && c <= 'Z';
}

// Words end at punctuation, and before the capital in camelCase.
static bool is_word_border(Text name, size_t at) {
    if (at == 0 || at == name.length) {
        return true;
    }
    const char left = name.data[at - 1];
    const char right = name.data[at];
    return text_contains(TEXT(WORD_BREAKS), left) || text_contains(TEXT(WORD_BREAKS), right) ||
           (!is_capital(left) && is_capital(right));
}

bool name_cut_round(Text name, const char *spellings, Affixes *affixes) {
    for (size_t start = 0, end = 1; end <= name.length; end++) {
        if (!is_word_border(name, end)) {
            continue;
        }
        if (text_is_one_of((Text){name.data + start, end - start}, spellings)) {
            *affixes = (Affixes){{name.data, start}, text_skip(name, end)};
            return true;
        }
        start = end;
    }
    return false;
}

bool name_has_word(Text name, const char *spellings) {
    Affixes ignored;
    return name_cut_round(name, spellings, &ignored);
}
