#include "input/table/column_advice.h"

#include "input/table/family.h"
#include "input/table/name_words.h"

enum { MOST_COLUMNS = 256, LONGEST_NAME = 40 }; // beyond these, nothing is proposed

// x_err and vel_x say x too, but are no place.
static bool is_another_quantity(Text name) {
    return name_has_word(name,
                         "err error sd std sigma var delta d v vel velocity speed a acc accel "
                         "gyro force dir normal size scale min max");
}

// Only such a name can be pasted into a command as it stands, or in plain quotes.
static bool is_plain(Text name) {
    for (size_t i = 0; i < name.length; i++) {
        const char c = name.data[i];
        if (!is_letter(c) && !is_digit(c) && !text_contains(TEXT("_ -.()[]/"), c)) {
            return false;
        }
    }
    return name.length <= LONGEST_NAME;
}

static bool holds(Text name, const char *spellings, Affixes *affixes) {
    return is_plain(name) && name_cut_round(name, spellings, affixes) && !is_another_quantity(name);
}

// Finds the columns named as the first is, but for the word of each number. False unless there is
// just one for each.
static bool find_fellows(const Names *names, const Family *family, size_t first, size_t columns[]) {
    Affixes model;
    if (!holds(text_trim(names_get(names, first)), family->spellings[0], &model)) {
        return false;
    }
    for (size_t j = 0; j < input_info[family->input].width; j++) {
        size_t found = 0;
        for (size_t i = 0; i < names->count; i++) {
            Affixes own;
            if (holds(text_trim(names_get(names, i)), family->spellings[j], &own) &&
                text_equal_folded(own.before, model.before) &&
                text_equal_folded(own.after, model.after)) {
                columns[j] = i;
                found++;
            }
        }
        if (found != 1) {
            return false;
        }
    }
    return true;
}

// Whether just one set of columns is named for the input.
static bool find_only_set(const Names *names, Input input, size_t columns[]) {
    size_t sets = 0;
    for (const Family *family = families; family < families + FAMILY_COUNT; family++) {
        for (size_t i = 0; family->input == input && i < names->count; i++) {
            size_t trial[FAMILY_MOST_WIDTH] = {0};
            if (find_fellows(names, family, i, trial)) {
                memcpy(columns, trial, sizeof trial);
                sets++;
            }
        }
    }
    return sets == 1;
}

void column_advice_add(const Wants *wants, const Names *names, Input input, Error *error) {
    const InputInfo *info = &input_info[input];
    size_t columns[FAMILY_MOST_WIDTH] = {0};
    const bool is_sure =
        !wants->has_picks && names->count <= MOST_COLUMNS && find_only_set(names, input, columns);
    const bool is_alone = wants->inputs.required == INPUT_BIT(input);
    Error list = {{0}};
    for (size_t j = 0; j < info->width; j++) {
        const bool has_key = !is_alone || !is_sure;
        error_append(&list, "%s%s%s%s", j > 0 ? "," : "",
                     has_key ? slot_names[info->first + j] : "", has_key ? "=" : "",
                     is_sure ? SHOWN(text_trim(names_get(names, columns[j]))) : "NAME");
    }
    const char *quote = strpbrk(list.message, " ([") != NULL ? "'" : "";
    error_append(error,
                 is_sure ? "; to go by their names, add %s %s%s%s"
                         : "; pick them by name or position with %s, in the form %s%s%s",
                 wants->option, quote, list.message, quote);
}
