// getopt_long would read -1,0 as three options, accept abbreviations, and treat operands
// differently on each libc. So it is shown one option word at a time, and the rest is done here.
#include "cli/arguments.h"

#include <getopt.h>

#include "base/suggest.h"

enum { LONG_CODES = 256 }; // getopt_long returns this plus the id

typedef struct {
    struct option longs[OPTION_COUNT + 1];
    char shorts[2 * OPTION_COUNT + 3];
    const Command *command; // the one that seems meant, for advice; or NULL
} Syntax;

static void describe_syntax(Syntax *syntax) {
    *syntax = (Syntax){.shorts = "+:"};
    size_t length = strlen(syntax->shorts);
    for (int id = 0; id < OPTION_COUNT; id++) {
        const OptionInfo *option = &option_table[id];
        const bool has_value = option->takes != TAKES_NOTHING;
        syntax->longs[id] = (struct option){
            option->name, has_value ? required_argument : no_argument, NULL, LONG_CODES + id};
        if (option->letter != '\0') {
            syntax->shorts[length++] = option->letter;
            if (has_value) {
                syntax->shorts[length++] = ':';
            }
        }
    }
}

static OptionId id_of_code(int code) {
    OptionId id = 0;
    while (id < OPTION_COUNT && code != LONG_CODES + (int)id &&
           (code == 0 || code != option_table[id].letter)) {
        id++;
    }
    return id;
}

static Text long_name(const char *word) {
    const char *name = word + strspn(word, "-");
    return (Text){name, strcspn(name, "=")};
}

static OptionId id_of_name(Text name) {
    OptionId id = 0;
    while (id < OPTION_COUNT && !text_equal(name, text_of(option_table[id].name))) {
        id++;
    }
    return id;
}

// Options may come before the command, so it has to be looked for ahead.
static const Command *first_command(Words words) {
    for (; words.next < words.end; words.next++) {
        for (size_t i = 0; i < COMMAND_COUNT; i++) {
            if (strcmp(*words.next, commands[i]->name) == 0) {
                return commands[i];
            }
        }
    }
    return NULL;
}

static bool refuse_unknown(const Command *command, const char *word, Error *error) {
    Suggestion suggestion = {.typed = long_name(word)};
    for (OptionId id = 0; id < OPTION_COUNT && suggestion.typed.length > 1; id++) {
        if (command == NULL || option_applies(&option_table[id], command)) {
            suggestion_offer(&suggestion, option_table[id].name);
        }
    }
    error_set(error, "unknown option '%s'; ", SHOWN(text_of(word)));
    return suggestion.best != NULL ? error_append(error, "did you mean --%s?", suggestion.best)
                                   : error_append(error, "'carom help %s' lists them",
                                                  command != NULL ? command->name : "COMMAND");
}

static bool apply(Scratch *s, OptionId id, const char *value, Words *words, Options *options,
                  Error *error) {
    const OptionInfo *option = &option_table[id];
    if (option->takes != TAKES_NOTHING && !option_repeats(option) && option_given(options, id)) {
        return error_set(error, "--%s is given twice; keep one", option->name);
    }
    options->given |= OPTION_BIT(id);
    options->query.given |= option->gives;
    return option->takes == TAKES_NOTHING ||
           option_read_value(s, option, value, words, options, error);
}

// Reads the option word that is next, which may be a cluster such as -sj, and its value.
static bool read_option_word(Scratch *s, const Syntax *syntax, Words *words, Options *options,
                             Error *error) {
    char *const *view = words->next - 1; // getopt_long skips the first word
    const char *word = *words->next;
    const bool is_long = word[1] == '-';
    const OptionId named = id_of_name(long_name(word));
    if (is_long ? named == OPTION_COUNT || word[2] == '-'
                : named != OPTION_COUNT && strlen(word) > 3) {
        return refuse_unknown(syntax->command, word, error);
    }
    optind = 0;
    opterr = 0;
    do {
        const int code =
            getopt_long((int)(words->end - view), view, syntax->shorts, syntax->longs, NULL);
        const OptionId id = is_long ? named : id_of_code(code == ':' ? optopt : code);
        if (id == OPTION_COUNT) {
            return refuse_unknown(syntax->command, word, error);
        }
        if (code == ':') {
            return error_set(error, "--%s needs a value: --%s %s", option_table[id].name,
                             option_table[id].name, option_table[id].placeholder);
        }
        if (code == '?') {
            return error_set(error, "--%s takes no value; write it alone", option_table[id].name);
        }
        words->next = view + optind;
        if (!apply(s, id, optarg, words, options, error)) {
            return false;
        }
    } while (optind == 1);
    return true;
}

static bool is_option_word(const char *word) {
    const bool is_not_a_number = text_is_one_of(text_of(word), "-inf -infinity -nan");
    return word[0] == '-' && (word[1] == '-' || is_letter(word[1])) && !is_not_a_number;
}

bool arguments_parse(Scratch *s, int argc, char **argv, Options *options, Words *rest,
                     Error *error) {
    Syntax syntax;
    describe_syntax(&syntax);
    Words words = {argv + 1, argv + argc};
    syntax.command = first_command(words);
    char **kept = argv + 1;
    bool ok = true;
    // After a mistake the walk goes on, since --help anywhere outranks it.
    for (bool takes_options = true; words.next < words.end;) {
        char *const *at = words.next;
        Error later;
        if (takes_options && strcmp(*at, "--") == 0) {
            takes_options = false;
        } else if (!takes_options || !is_option_word(*at)) {
            *kept++ = *at;
        } else if (!read_option_word(s, &syntax, &words, options, ok ? error : &later)) {
            ok = false;
            const bool asks_help =
                at + 1 < words.end && text_is_one_of(text_of(at[1]), "-h --help");
            words.next = asks_help ? at : words.next;
        }
        words.next += words.next == at;
    }
    *rest = (Words){argv + 1, kept};
    return ok;
}
