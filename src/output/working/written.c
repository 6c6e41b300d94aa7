#include "output/working/written.h"

#include <stdio.h>
#include <stdlib.h>

#include "core/number/form.h"
#include "core/number/round.h"

enum { MOST_FORM_BYTES = 32, SHORT_DIGITS = 6, LEAST_DECIMALS = 3 };

typedef struct {
    char exact[MOST_FORM_BYTES + 1]; // empty if there is no short form
    Printed decimal;
    bool is_decimal; // so that says it all
    bool is_cut;     // it has no short form, and the decimal leaves digits out
} Spelling;

Printed written_double(Numerals *n, double number, int decimals) {
    n->overflowed |= !isfinite(number);
    return printed(isfinite(number) ? number : 0, decimals);
}

static double shortened(double value) {
    const int whole = fabs(value) >= 1 && fabs(value) < 1e14 ? (int)log10(fabs(value)) + 1 : 0;
    const int digits =
        whole + LEAST_DECIMALS > SHORT_DIGITS ? whole + LEAST_DECIMALS : SHORT_DIGITS;
    char text[32];
    snprintf(text, sizeof text, "%.*e", digits - 1, value);
    const double near = strtod(text, NULL);
    return isfinite(near) ? near : value;
}

// Whether a double's shortest form is the number itself, and how many decimals that has.
static bool is_plain(Scratch *s, Surd number, double value, int *decimals) {
    if (!isfinite(value) || surd_is_rounded(number)) {
        return false;
    }
    const Decimal shortest = shortest_decimal(value);
    const Exact decimal = exact_trim(s, exact_decimal(shortest.digits, shortest.exponent));
    *decimals = -exact_exponent(decimal);
    return surd_compare_exact(s, number, decimal) == 0;
}

static Spelling spell(Numerals *n, Surd number, Role role) {
    const ScratchMark mark = scratch_mark(n->s);
    const double value = surd_to_double(n->s, number);
    int own = 0;
    const bool is_exact = is_plain(n->s, number, value, &own);
    const int asked = is_exact && role != ROLE_RESULT ? PRINT_SHORTEST : n->decimals;
    Spelling spelling = {
        .decimal = written_double(n, is_exact || asked != PRINT_SHORTEST ? value : shortened(value),
                                  asked),
        .is_decimal = is_exact && (asked == PRINT_SHORTEST || own <= asked),
    };
    const Printed plain = written_double(n, value, PRINT_SHORTEST);
    const Text form = is_exact ? text_of(plain.string) : surd_form(n->s, number, NOTATION_TEXTBOOK);
    if (form.length <= MOST_FORM_BYTES) {
        memcpy(spelling.exact, form.data, form.length);
    }
    spelling.is_cut = spelling.exact[0] == '\0' &&
                      fabs(strtod(spelling.decimal.string, NULL) - value) > 1e-14 * fabs(value);
    scratch_rewind(n->s, mark);
    return spelling;
}

static const char *in_formula(const Spelling *spelling) {
    return spelling->exact[0] != '\0' ? spelling->exact : spelling->decimal.string;
}

static const char *cut_mark(const Spelling *spelling) {
    return spelling->is_cut ? "…" : "";
}

Written written_number(Numerals *n, Surd number, Role role) {
    const Spelling x = spell(n, number, role);
    const char *term = in_formula(&x);
    Written text;
    if (role != ROLE_RESULT) {
        const bool is_bare = role == ROLE_TERM || (term[0] != '-' && strpbrk(term, " /√") == NULL);
        snprintf(text.string, sizeof text.string, "%s%s%s%s", is_bare ? "" : "(", term,
                 cut_mark(&x), is_bare ? "" : ")");
    } else {
        snprintf(text.string, sizeof text.string, "%s%s%s", x.is_decimal ? "" : x.exact,
                 x.is_decimal         ? ""
                 : x.exact[0] != '\0' ? " ≈ "
                                      : "≈ ",
                 x.decimal.string);
    }
    return text;
}

// A rounded part that is nothing beside the other is only the noise of rounding.
static Surd without_noise(Scratch *s, Surd part, Surd other) {
    return surd_is_rounded(part) &&
                   fabs(surd_to_double(s, part)) < 1e-15 * fabs(surd_to_double(s, other))
               ? surd_of_rounded(s, exact_int(0))
               : part;
}

Written written_pair(Numerals *n, SurdVec pair, Role role) {
    const Spelling x = spell(n, without_noise(n->s, surd_vec_x(&pair), surd_vec_y(&pair)), role);
    const Spelling y = spell(n, without_noise(n->s, surd_vec_y(&pair), surd_vec_x(&pair)), role);
    Written text;
    if (role != ROLE_RESULT) {
        snprintf(text.string, sizeof text.string, "(%s%s, %s%s)", in_formula(&x), cut_mark(&x),
                 in_formula(&y), cut_mark(&y));
    } else if (x.is_decimal && y.is_decimal) {
        snprintf(text.string, sizeof text.string, "(%s, %s)", x.decimal.string, y.decimal.string);
    } else if (x.exact[0] != '\0' && y.exact[0] != '\0') {
        snprintf(text.string, sizeof text.string, "(%s, %s) ≈ (%s, %s)", x.exact, y.exact,
                 x.decimal.string, y.decimal.string);
    } else {
        snprintf(text.string, sizeof text.string, "≈ (%s, %s)", x.decimal.string, y.decimal.string);
    }
    return text;
}
