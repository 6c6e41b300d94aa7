#include "output/working/working.h"

#include "core/number/round.h"
#include "core/number/symbolic.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

enum { MAX_EXACT_BYTES = 32, SHORT_DIGITS = 6, MIN_DECIMALS = 3 };

// The two ways to write a number.
typedef struct {
    char exact[MAX_EXACT_BYTES + 1]; // empty if there is no short exact form
    Printed decimal;
    bool is_decimal;   // the decimal is exact, so the exact form would add nothing
    bool is_truncated; // there is no exact form, and the decimal leaves digits out
} Spelling;

Printed working_format_double(Working *w, double number, int decimals) {
    w->overflowed |= !isfinite(number);
    return printed(isfinite(number) ? number : 0, decimals);
}

// Rounds to six significant digits, or to more if that is needed to keep three decimals.
static double round_for_display(double value) {
    const int integer_digits =
        fabs(value) >= 1 && fabs(value) < 1e14 ? (int)log10(fabs(value)) + 1 : 0;
    const int digits =
        integer_digits + MIN_DECIMALS > SHORT_DIGITS ? integer_digits + MIN_DECIMALS : SHORT_DIGITS;
    char text[32];
    snprintf(text, sizeof text, "%.*e", digits - 1, value);
    const double rounded = strtod(text, NULL);
    return isfinite(rounded) ? rounded : value;
}

// Whether the shortest decimal of `value`, the number's double, equals the number. If so, *decimals
// gets the length of its fractional part.
static bool is_exact_decimal(Scratch *s, Surd number, double value, int *decimals) {
    if (!isfinite(value) || surd_is_rounded(number)) {
        return false;
    }
    const Decimal shortest = shortest_decimal(value);
    const Exact decimal = exact_trim(s, exact_decimal(shortest.digits, shortest.exponent));
    *decimals = -exact_exponent(decimal);
    return surd_compare_exact(s, number, decimal) == 0;
}

// An input such as √3 was rounded to 40 digits, and so is all that follows from it. If a number's
// square agrees with a short fraction to 36 digits, it is shown as the root of that fraction.
static Surd recover_root(Scratch *s, Surd number) {
    enum { SHORT_SQUARE_DIGITS = 22, COMMON_DENOMINATOR = 720720 }; // a multiple of 1 to 16
    if (s->input_error == 0 || !surd_is_rounded(number) || surd_sign(s, number) == 0) {
        return number;
    }
    const Surd scaled = surd_scale(s, number, exact_int(COMMON_DENOMINATOR));
    const Surd square = surd_mul(s, scaled, scaled);
    const Exact nearby = exact_unbox(surd_round(s, square, SHORT_SQUARE_DIGITS)).numerator;
    const double error = surd_to_double(s, surd_div(s, surd_sub_exact(s, square, nearby), square));
    if (fabs(error) >= INPUT_ERROR_FRACTION) {
        return number;
    }
    return (Surd){.b = exact_int(surd_sign(s, number)),
                  .c = exact_trim(s, nearby),
                  .d = exact_int(COMMON_DENOMINATOR)};
}

static Spelling spell(Working *w, Surd number, NumberRole role) {
    const ScratchMark mark = scratch_mark(w->s);
    number = recover_root(w->s, number);
    const double value = surd_to_double(w->s, number);
    int own_decimals = 0;
    const bool is_exact = is_exact_decimal(w->s, number, value, &own_decimals);
    // -p never rounds an exact decimal within a formula, only a result.
    const int asked = is_exact && role != ROLE_RESULT ? PRINT_SHORTEST : w->decimals;
    const double shown = is_exact || asked != PRINT_SHORTEST ? value : round_for_display(value);
    Spelling spelling = {
        .decimal = working_format_double(w, shown, asked),
        .is_decimal = is_exact && (asked == PRINT_SHORTEST || own_decimals <= asked),
    };
    const Printed plain = working_format_double(w, value, PRINT_SHORTEST);
    const Text form =
        is_exact ? text_of(plain.string) : surd_to_symbolic(w->s, number, NOTATION_TEXTBOOK);
    if (form.length <= MAX_EXACT_BYTES) {
        memcpy(spelling.exact, form.data, form.length);
    }
    spelling.is_truncated =
        spelling.exact[0] == '\0' &&
        fabs(strtod(spelling.decimal.string, NULL) - value) > 1e-14 * fabs(value);
    scratch_rewind(w->s, mark);
    return spelling;
}

static const char *in_formula(const Spelling *spelling) {
    return spelling->exact[0] != '\0' ? spelling->exact : spelling->decimal.string;
}

static const char *ellipsis(const Spelling *spelling) {
    return spelling->is_truncated ? "…" : "";
}

NumberText working_format_number(Working *w, Surd number, NumberRole role) {
    const Spelling x = spell(w, number, role);
    const char *term = in_formula(&x);
    NumberText text;
    if (role != ROLE_RESULT) {
        const bool is_bare = role == ROLE_TERM || (term[0] != '-' && strpbrk(term, " /√") == NULL);
        snprintf(text.string, sizeof text.string, "%s%s%s%s", is_bare ? "" : "(", term,
                 ellipsis(&x), is_bare ? "" : ")");
    } else if (x.is_decimal) {
        snprintf(text.string, sizeof text.string, "%s", x.decimal.string);
    } else {
        snprintf(text.string, sizeof text.string, "%s%s≈ %s", x.exact,
                 x.exact[0] != '\0' ? " " : "", x.decimal.string);
    }
    return text;
}

PRINTF_LIKE(2) static void append(NumberText *text, const char *format, ...) {
    const size_t length = strlen(text->string);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text->string + length, sizeof text->string - length, format, arguments);
    va_end(arguments);
}

// A rounded component that is negligible beside another is rounding error, and is shown as zero.
static Surd without_noise(Scratch *s, const SurdVec3 *vector, Axis axis) {
    const Surd component = surd_vec3_at(vector, axis);
    for (Axis other = AXIS_X; other < AXIS_COUNT && surd_is_rounded(component); other++) {
        if (fabs(surd_to_double(s, component)) <
            1e-15 * fabs(surd_to_double(s, surd_vec3_at(vector, other)))) {
            return surd_of_rounded(s, exact_int(0));
        }
    }
    return component;
}

NumberText working_format_vector(Working *w, SurdVec3 vector, NumberRole role) {
    NumberText terms = {""};
    NumberText decimals = {""};
    bool is_decimal = true;
    bool is_exact = true;
    for (Axis axis = AXIS_X; axis < working_axis_count(w); axis++) {
        const Spelling x = spell(w, without_noise(w->s, &vector, axis), role);
        const char *before = axis == AXIS_X ? "(" : ", ";
        append(&terms, "%s%s%s", before, in_formula(&x), ellipsis(&x));
        append(&decimals, "%s%s", before, x.decimal.string);
        is_decimal &= x.is_decimal;
        is_exact &= x.exact[0] != '\0';
    }
    NumberText text = {""};
    if (role != ROLE_RESULT) {
        append(&text, "%s)", terms.string);
    } else if (is_decimal) {
        append(&text, "%s)", decimals.string);
    } else {
        append(&text, "%s%s≈ %s)", is_exact ? terms.string : "", is_exact ? ") " : "",
               decimals.string);
    }
    return text;
}

NumberText working_format_sum(Working *w, const Exact *factors, const char *const *symbols,
                              int count) {
    static const char *const signs[2][2] = {{"", "-"}, {" + ", " - "}};
    NumberText text = {"0"};
    size_t length = 0;
    for (int i = 0; i < count && length < sizeof text.string; i++) {
        const int sign = exact_sign(factors[i]);
        if (sign == 0) {
            continue;
        }
        const bool has_symbol = symbols[i][0] != '\0';
        const Surd size = surd_of(exact_times_sign(factors[i], sign));
        const NumberText number =
            working_format_number(w, size, has_symbol ? ROLE_FACTOR : ROLE_TERM);
        const bool is_one = has_symbol && strcmp(number.string, "1") == 0;
        length += (size_t)snprintf(text.string + length, sizeof text.string - length, "%s%s%s%s",
                                   signs[length > 0][sign < 0], is_one ? "" : number.string,
                                   has_symbol && !is_one ? " " : "", symbols[i]);
    }
    w->overflowed |= length >= sizeof text.string;
    return text;
}

Exact working_rational(Working *w, Surd number) {
    enum { DIGITS = 30 };
    Exact value;
    if (!surd_to_exact(w->s, number, &value)) {
        return surd_round(w->s, number, DIGITS);
    }
    return surd_is_rounded(number) ? exact_mark_rounded(w->s, value) : value;
}

ExactVec working_rational_pair(Working *w, const SurdVec *pair) {
    return (ExactVec){working_rational(w, surd_vec_x(pair)), working_rational(w, surd_vec_y(pair))};
}

enum {
    PURPOSE_WIDTH = 16,
    SYMBOL_WIDTH = 6,
    LINE_WIDTH = 80,
    MAX_STEP_BYTES = 8 * sizeof(NumberText)
};

Working working_start(RecordWriter *writer, int decimals) {
    return (Working){writer, writer->scratch, decimals, .start = writer->out.length};
}

static bool check_numbers(const Working *w, Error *error) {
    if (!scratch_check(w->s, error)) {
        return false;
    }
    if (w->overflowed) {
        return error_set(error, "a step of the working is beyond 1.8e308, the largest "
                                "number that can be printed; rescale the inputs");
    }
    return true;
}

bool working_end(Working *w, Error *error) {
    if (!check_numbers(w, error)) {
        w->writer->out.length = w->start;
        return false;
    }
    w->writer->records++;
    return record_writer_flush_if_full(w->writer, error);
}

// Counts the characters of UTF-8 text. Each of those that the working uses takes one column.
static int display_width(Text text) {
    int width = 0;
    for (size_t i = 0; i < text.length; i++) {
        width += ((unsigned char)text.data[i] & 0xC0) != 0x80;
    }
    return width;
}

// Takes the first clause off a chain such as " = a = b ≈ c": all that comes before the next " = "
// or " ≈ ".
static Text take_clause(const char **chain) {
    const char *start = *chain;
    const char *end = start + 1;
    while (*end != '\0' && strncmp(end, " = ", strlen(" = ")) != 0 &&
           strncmp(end, " ≈ ", strlen(" ≈ ")) != 0) {
        end++;
    }
    *chain = end;
    return text_between(start, end);
}

void working_step(Working *w, const char *purpose, const char *symbol, const char *format, ...) {
    Buffer *out = &w->writer->out;
    char chain[MAX_STEP_BYTES] = " = ";
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(chain + strlen(" = "), sizeof chain - strlen(" = "), format, arguments);
    va_end(arguments);
    const int indent = PURPOSE_WIDTH + SYMBOL_WIDTH;
    const int gap = indent - display_width(text_of(purpose)) - display_width(text_of(symbol));
    buffer_printf(out, "%s%*s%s", purpose, gap > 0 ? gap : 1, "", symbol);
    Text last = TEXT("");
    int column = indent;
    for (const char *rest = chain; *rest != '\0';) {
        const Text clause = take_clause(&rest);
        // Drop the = of "= ≈ 1.5", and a clause that only repeats the one before it.
        if (text_equal(clause, TEXT(" =")) || text_equal(clause, last)) {
            continue;
        }
        if (column > indent && column + display_width(clause) > LINE_WIDTH) {
            buffer_printf(out, "\n%*s", indent, "");
            column = indent;
        }
        buffer_add(out, clause);
        column += display_width(clause);
        last = clause;
    }
    buffer_add_char(out, '\n');
}

void working_remark(Working *w, const char *purpose, const char *format, ...) {
    char line[MAX_STEP_BYTES];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    buffer_printf(&w->writer->out, "%-*s   %s\n", PURPOSE_WIDTH + SYMBOL_WIDTH, purpose, line);
}

void working_blank_line(Working *w) {
    buffer_add_char(&w->writer->out, '\n');
}

void working_paragraph(Working *w) {
    const Buffer *out = &w->writer->out;
    if (out->length < w->start + 2 || out->data[out->length - 2] != '\n') {
        working_blank_line(w);
    }
}

SurdVec3 working_difference(Working *w, const char *purpose, const char *symbol,
                            const char *formula, SurdVec3 u, SurdVec3 v) {
    const SurdVec3 difference = surd_vec3_sub(w->s, &u, &v);
    working_step(w, purpose, symbol, "%s = %s - %s = %s", formula, TERM_VECTOR(w, u),
                 TERM_VECTOR(w, v), RESULT_VECTOR(w, difference));
    return difference;
}

Surd working_dot(Working *w, const char *purpose, const char *symbol, const char *formula,
                 SurdVec3 u, SurdVec3 v) {
    const Surd product = surd_vec3_dot(w->s, &u, &v);
    working_step(w, purpose, symbol, "%s%s%s = %s", formula, formula[0] != '\0' ? " = " : "",
                 working_format_products(w, u, v).string, RESULT(w, product));
    return product;
}

NumberText working_format_products(Working *w, SurdVec3 u, SurdVec3 v) {
    NumberText text = {""};
    for (Axis axis = AXIS_X; axis < working_axis_count(w); axis++) {
        append(&text, "%s%s × %s", axis > AXIS_X ? " + " : "", FACTOR(w, surd_vec3_at(&u, axis)),
               FACTOR(w, surd_vec3_at(&v, axis)));
    }
    return text;
}

NumberText working_format_squares(Working *w, SurdVec3 v) {
    NumberText text = {""};
    for (Axis axis = AXIS_X; axis < working_axis_count(w); axis++) {
        append(&text, "%s%s²", axis > AXIS_X ? " + " : "", FACTOR(w, surd_vec3_at(&v, axis)));
    }
    return text;
}

void working_length(Working *w, const char *purpose, const char *symbol, SurdVec3 v) {
    working_step(w, purpose, symbol, "√(%s) = %s", working_format_squares(w, v).string,
                 RESULT(w, surd_vec3_length(w->s, &v)));
}

void working_along(Working *w, const char *purpose, const char *symbol, const char *formula,
                   SurdVec3 origin, Surd amount, SurdVec3 direction, SurdVec3 end) {
    working_step(w, purpose, symbol, "%s = %s + %s × %s = %s", formula, TERM_VECTOR(w, origin),
                 FACTOR(w, amount), TERM_VECTOR(w, direction), RESULT_VECTOR(w, end));
}
