// A recursive descent parser that evaluates as it goes. The grammar is:
//
//   equation = sum "=" sum
//   sum      = product { ("+" | "-") product }
//   product  = factor { ("*" | "/") factor | factor that starts with a name, a root or "(" }
//   factor   = ("+" | "-") factor | primary [ "^" factor ]
//   primary  = number | "pi" | "x" | "y" | "z" | "(" sum ")" | ("sqrt" | "√") primary
//
// Every value is a linear form, ax + by + cz + d. Its coefficients are surds, so arithmetic with
// one square root is exact until the end, however much it cancels.
#include "input/query/expression.h"

#include "base/memory.h"
#include "core/number/elementary.h"
#include "core/number/parse.h"
#include "core/number/round.h"

#include <stdlib.h>

enum {
    RESULT_DIGITS = 40,
    WORKING_DIGITS = 100, // of pi, and of any step whose result is not a surd
    CANCELLED_DIGITS = 90,
};

#define PI_DIGITS                                                                                  \
    "3.14159265358979323846264338327950288419716939937510582097494459230781640628620899862803482"  \
    "5342117068"

// Tokens

typedef enum {
    TOKEN_END,
    TOKEN_UNKNOWN,
    TOKEN_NUMBER,
    TOKEN_CLOSE,
    TOKEN_EQUALS,
    TOKEN_SQUARED,
    // Operators that stand between two operands.
    TOKEN_PLUS,
    TOKEN_MINUS,
    TOKEN_TIMES,
    TOKEN_DIVIDE,
    TOKEN_POWER,
    // Those that can start a factor with no * before it.
    TOKEN_OPEN,
    TOKEN_ROOT,
    TOKEN_PI,
    TOKEN_X,
    TOKEN_Y,
    TOKEN_Z,
} TokenKind;

typedef struct {
    TokenKind kind;
    Text text;
} Token;

// The first match is taken, so ** comes before *. Letters match in any case.
static const struct {
    const char *spelling;
    TokenKind kind;
} symbols[] = {
    {"**", TOKEN_POWER}, {"^", TOKEN_POWER},   {"²", TOKEN_SQUARED}, {"+", TOKEN_PLUS},
    {"-", TOKEN_MINUS},  {"−", TOKEN_MINUS},   {"–", TOKEN_MINUS},   {"*", TOKEN_TIMES},
    {"×", TOKEN_TIMES},  {"·", TOKEN_TIMES},   {"/", TOKEN_DIVIDE},  {"÷", TOKEN_DIVIDE},
    {"(", TOKEN_OPEN},   {")", TOKEN_CLOSE},   {"=", TOKEN_EQUALS},  {"√", TOKEN_ROOT},
    {"π", TOKEN_PI},     {"sqrt", TOKEN_ROOT}, {"pi", TOKEN_PI},     {"x", TOKEN_X},
    {"y", TOKEN_Y},      {"z", TOKEN_Z},
};

static bool is_operator(TokenKind kind) {
    return kind >= TOKEN_PLUS && kind <= TOKEN_POWER;
}

// Returns the symbol that the text starts with, or a token of unknown kind and no length.
static Token match_symbol(Text text) {
    for (size_t i = 0; i < COUNT_OF(symbols); i++) {
        const Text spelling = text_of(symbols[i].spelling);
        const Text start = {text.data, spelling.length};
        if (text.length >= spelling.length && text_equal_ignore_case(start, spelling)) {
            return (Token){symbols[i].kind, start};
        }
    }
    return (Token){TOKEN_UNKNOWN, {text.data, 0}};
}

// Returns the length of the decimal, without a sign, that the text starts with. It may be
// malformed.
static size_t number_length(Text text) {
    size_t length = 0;
    while (length < text.length && (is_digit(text.data[length]) || text.data[length] == '.')) {
        length++;
    }
    if (length == 0 || length == text.length || to_lower(text.data[length]) != 'e') {
        return length;
    }
    const Token sign = match_symbol(text_skip(text, ++length));
    length += sign.kind == TOKEN_PLUS || sign.kind == TOKEN_MINUS ? sign.text.length : 0;
    while (length < text.length && is_digit(text.data[length])) {
        length++;
    }
    return length;
}

// Returns the token that the text starts with, after any blanks. An unknown one is a run of letters
// or else one character.
static Token first_token(Text text) {
    const char *end = text_end(text);
    text = text_trim(text);
    if (text.length == 0) {
        return (Token){TOKEN_END, {end, 0}};
    }
    Token token = match_symbol(text);
    if (token.kind != TOKEN_UNKNOWN) {
        return token;
    }
    token.text.length = number_length(text);
    if (token.text.length > 0) {
        return (Token){TOKEN_NUMBER, token.text};
    }
    while (token.text.length < text.length && is_letter(text.data[token.text.length])) {
        token.text.length++;
    }
    if (token.text.length == 0) {
        token.text.length = utf8_decode(text).length;
    }
    return token;
}

static Token token_after(Token token, Text text) {
    return first_token(text_between(text_end(token.text), text_end(text)));
}

bool expression_starts(Text text) {
    Token token = first_token(text);
    while (token.kind == TOKEN_PLUS || token.kind == TOKEN_MINUS || token.kind == TOKEN_OPEN) {
        token = token_after(token, text);
    }
    const Token next = token_after(token, text);
    const bool is_in_longer_name = next.kind == TOKEN_UNKNOWN && is_letter(next.text.data[0]) &&
                                   !text_is_one_of(next.text, "rad deg");
    return (token.kind == TOKEN_ROOT || token.kind == TOKEN_PI) && !is_in_longer_name;
}

// Whether blanks between two tokens separate two expressions. As in a MATLAB list, "1 - 2" is one
// and "1 -2" is two.
static bool blanks_separate(Token before, Token after, Text text) {
    if (text_end(before.text) == after.text.data || is_operator(before.kind) ||
        before.kind == TOKEN_OPEN || before.kind == TOKEN_ROOT || after.kind == TOKEN_CLOSE) {
        return false;
    }
    if (after.kind == TOKEN_PLUS || after.kind == TOKEN_MINUS) {
        return token_after(after, text).text.data == text_end(after.text);
    }
    return !is_operator(after.kind);
}

size_t expression_length(Text list) {
    const char *end = list.data; // of the latest token that is outside all brackets
    int depth = 0;
    bool is_bracket_needed = false; // the outermost one follows an operator or a root
    Token before = {TOKEN_END, {list.data, 0}};
    for (Token token = first_token(list); depth <= EXPRESSION_MAX_DEPTH;
         before = token, token = token_after(token, list)) {
        const bool is_list_mark = text_is_one_of(token.text, depth > 0 ? ", [ ] @" : ", [ ]");
        const bool ends = token.kind == TOKEN_END || is_list_mark ||
                          blanks_separate(before, token, list) ||
                          (token.kind == TOKEN_CLOSE && depth == 0);
        if (ends && depth > 0 && is_bracket_needed) {
            break; // a mistake, which the parser will point out
        }
        if (ends) {
            return (size_t)(end - list.data);
        }
        if (depth == 0) {
            is_bracket_needed = is_operator(before.kind) || before.kind == TOKEN_ROOT;
        }
        depth += (token.kind == TOKEN_OPEN) - (token.kind == TOKEN_CLOSE);
        end = depth == 0 ? text_end(token.text) : end;
    }
    return list.length;
}

// Arithmetic on coefficients

static Surd to_working_digits(Scratch *s, Surd x) {
    return surd_of(exact_mark_rounded(s, surd_round(s, x, WORKING_DIGITS)));
}

// Returns the same value as a + b√c in lowest terms, where b is 0 if the value is rational.
static Surd reduce(Scratch *s, Surd x) {
    Exact value;
    if (surd_is_rounded(x)) {
        return to_working_digits(s, x);
    }
    if (surd_to_exact(s, x, &value)) {
        return surd_of(exact_trim(s, value));
    }
    return (Surd){exact_divide(s, x.a, x.d), exact_divide(s, x.b, x.d), x.c, exact_int(1)};
}

// Gives two surds the same radicand, as √8 = 2√2 allows, or else rounds the second.
static void share_radicand(Scratch *s, const Surd *x, Surd *y) {
    Exact ratio;
    if (surd_is_fraction(*x) || surd_is_fraction(*y)) {
        return;
    }
    if (exact_sqrt(s, exact_divide(s, y->c, x->c), &ratio)) {
        *y = (Surd){y->a, exact_mul(s, y->b, ratio), x->c, y->d};
    } else {
        *y = to_working_digits(s, *y);
    }
}

// Rounded terms that cancel in nearly all their digits leave only their error, so the sum is 0.
static Surd coefficient_add(Scratch *s, Surd x, Surd y) {
    share_radicand(s, &x, &y);
    const Surd sum = surd_add(s, x, y);
    const bool cancels = surd_is_rounded(sum) && surd_sign(s, sum) != 0 && surd_sign(s, x) != 0 &&
                         surd_order(s, sum) < surd_order(s, x) - CANCELLED_DIGITS;
    return cancels ? surd_of(exact_int(0)) : reduce(s, sum);
}

static Surd coefficient_mul(Scratch *s, Surd x, Surd y) {
    const bool are_pure_roots = exact_is_zero(x.a) && exact_is_zero(y.a);
    if (are_pure_roots) { // √c √d = √(cd)
        return reduce(s, (Surd){exact_int(0), exact_mul(s, x.b, y.b), exact_mul(s, x.c, y.c),
                                exact_mul(s, x.d, y.d)});
    }
    share_radicand(s, &x, &y);
    return reduce(s, surd_mul(s, x, y));
}

static Surd coefficient_sqrt(Scratch *s, Surd x) {
    if (surd_is_fraction(x)) {
        return reduce(s, surd_root(exact_divide(s, x.a, x.d)));
    }
    const Surd root = reduce(s, surd_sqrt(s, x, WORKING_DIGITS));
    const bool is_exact = surd_compare(s, surd_mul(s, root, root), x) == 0;
    return is_exact ? root : to_working_digits(s, root);
}

static bool is_too_long(Exact a) {
    // exact_digits estimates up to a tenth too many.
    return exact_digits(a) > 3 * EXPRESSION_MAX_DIGITS ||
           (!exact_is_zero(a) && abs(exact_exponent(a)) > EXPRESSION_MAX_DIGITS);
}

// The parser

enum { TERM_X, TERM_Y, TERM_Z, TERM_CONSTANT, TERM_COUNT };

typedef struct {
    Surd terms[TERM_COUNT];
} LinearForm;

// An angle is a linear form too, with pi in the place of x, so that pi/6 is exactly 30 degrees.
typedef enum { READ_NUMBER, READ_ANGLE, READ_EQUATION } Goal;

typedef struct {
    Scratch *s;
    Goal goal;
    Text text, word;
    Token token;             // the next to be used
    const char *end_of_used; // the end of the token before it
    int depth;
    Error *error;
    bool has_z;
} Parser;

static Parser parser_over(Scratch *s, Goal goal, Text text, Text word, Error *error) {
    assert(text.data >= word.data && text_end(text) <= text_end(word));
    return (Parser){s, goal, text, word, first_token(text), text.data, 0, error};
}

static void advance(Parser *parser) {
    parser->end_of_used = text_end(parser->token.text);
    parser->token = token_after(parser->token, parser->text);
}

static bool accept(Parser *parser, TokenKind kind) {
    const bool matches = parser->token.kind == kind;
    if (matches) {
        advance(parser);
    }
    return matches;
}

// Puts the place before the message that has been set. Returns false.
static bool locate(const Parser *parser, const char *at) {
    if (at == text_end(parser->word)) {
        return error_prepend(parser->error, "at the end of '%s', ", ESCAPED(parser->word));
    }
    size_t position = 1;
    for (Text before = text_between(parser->word.data, at); before.length > 0; position++) {
        before = text_skip(before, utf8_decode(before).length);
    }
    return error_prepend(parser->error, "in '%s' at character %zu, ", ESCAPED(parser->word),
                         position);
}

// Fails with a message about all that has been parsed since `start`.
static bool refuse_term(const Parser *parser, const char *start, const char *complaint) {
    error_set(parser->error, "'%s' %s", ESCAPED(text_between(start, parser->end_of_used)),
              complaint);
    return locate(parser, start);
}

static bool refuse_not_linear(const Parser *parser, const char *start) {
    if (parser->goal == READ_ANGLE) {
        return refuse_term(parser, start,
                           "is not a multiple of pi; write an angle as pi/6 or 0.5rad");
    }
    return refuse_term(parser, start,
                       "is not linear; in the equation of a line or a plane, x, y and z are only "
                       "multiplied by numbers");
}

// Fails because the next token is not the one that is `expected`.
static bool refuse_token(const Parser *parser, const char *expected) {
    const Token token = parser->token;
    if (token.kind == TOKEN_UNKNOWN && is_letter(token.text.data[0])) {
        error_set(parser->error, "'%s' is not known; the only names are %ssqrt and pi",
                  ESCAPED(token.text), parser->goal == READ_EQUATION ? "x, y, z, " : "");
    } else if (token.kind == TOKEN_EQUALS && text_contains(parser->text, 'z')) {
        error_set(parser->error, "there is a second '='; give a line in 3D by two of its points");
    } else if (token.kind == TOKEN_END) {
        error_set(parser->error, "%s is missing", expected);
    } else {
        error_set(parser->error, "'%s' is found where %s is expected", ESCAPED(token.text),
                  expected);
    }
    return locate(parser, token.text.data);
}

static LinearForm form_of(int term, Surd coefficient) {
    LinearForm form;
    for (int i = 0; i < TERM_COUNT; i++) {
        form.terms[i] = i == term ? coefficient : surd_of(exact_int(0));
    }
    return form;
}

static bool is_zero(Surd reduced) {
    return exact_is_zero(reduced.a) && exact_is_zero(reduced.b);
}

static bool is_constant(const LinearForm *form) {
    return is_zero(form->terms[TERM_X]) && is_zero(form->terms[TERM_Y]) &&
           is_zero(form->terms[TERM_Z]);
}

// Each step is checked, so that no input can take long.
static bool check_size(const Parser *parser, const char *start, const LinearForm *form) {
    bool fits = !parser->s->exhausted;
    for (int i = 0; i < TERM_COUNT && fits; i++) {
        const Surd *term = &form->terms[i];
        fits = !is_too_long(term->a) && !is_too_long(term->b) && !is_too_long(term->c);
    }
    return fits || refuse_term(parser, start, "needs too many digits; simplify it");
}

// The next four functions leave their result in *form. `start` is where its text starts.

static bool add(const Parser *parser, const char *start, LinearForm *form, const LinearForm *other,
                int sign) {
    for (int i = 0; i < TERM_COUNT; i++) {
        const Surd term = sign < 0 ? surd_negate(other->terms[i]) : other->terms[i];
        form->terms[i] = coefficient_add(parser->s, form->terms[i], term);
    }
    return check_size(parser, start, form);
}

static bool multiply(const Parser *parser, const char *start, LinearForm *form, LinearForm other) {
    if (!is_constant(form) && !is_constant(&other)) {
        return refuse_not_linear(parser, start);
    }
    Surd factor = other.terms[TERM_CONSTANT];
    if (is_constant(form)) {
        factor = form->terms[TERM_CONSTANT];
        *form = other;
    }
    for (int i = 0; i < TERM_COUNT; i++) {
        form->terms[i] = coefficient_mul(parser->s, form->terms[i], factor);
    }
    return check_size(parser, start, form);
}

static bool invert(const Parser *parser, const char *start, LinearForm *form) {
    Surd *value = &form->terms[TERM_CONSTANT];
    if (!is_constant(form)) {
        return refuse_not_linear(parser, start);
    }
    if (is_zero(*value)) {
        return refuse_term(parser, start, "divides by zero; write a fraction such as 1/60");
    }
    *value = reduce(parser->s, surd_div(parser->s, surd_of(exact_int(1)), *value));
    return check_size(parser, start, form);
}

// Exponentiation by squaring.
static bool raise_to(const Parser *parser, const char *start, LinearForm *form,
                     const LinearForm *exponent) {
    const Surd *power = &exponent->terms[TERM_CONSTANT];
    if (!is_constant(exponent)) {
        return refuse_not_linear(parser, start);
    }
    if (!surd_is_fraction(*power) || exact_is_boxed(power->a) || exact_exponent(power->a) < 0) {
        return refuse_term(parser, start,
                           "has an exponent that is not an integer; write a square root with sqrt");
    }
    int64_t count = exact_to_int64(parser->s, exact_abs(power->a));
    if (count == INT64_MAX) {
        return refuse_term(parser, start, "is too high a power; simplify it");
    }
    LinearForm base = *form;
    *form = form_of(TERM_CONSTANT, surd_of(exact_int(1)));
    for (; count > 0; count /= 2) {
        if ((count % 2 != 0 && !multiply(parser, start, form, base)) ||
            (count > 1 && !multiply(parser, start, &base, base))) {
            return false;
        }
    }
    return exact_sign(power->a) >= 0 || invert(parser, start, form);
}

// An integer may be longer than other numbers, since --symbolic prints such integers. It is read by
// Horner's rule, from pieces that are short enough.
static NumberStatus parse_long_integer(Scratch *s, Text digits, Exact *value) {
    *value = exact_int(0);
    while (digits.length > 0) {
        const size_t length = digits.length < NUMBER_MAX_DIGITS ? digits.length : NUMBER_MAX_DIGITS;
        Exact piece;
        const NumberStatus status = number_parse(s, (Text){digits.data, length}, &piece);
        if (status != NUMBER_OK) {
            return status;
        }
        *value = exact_add(s, exact_shift(*value, (int)length), piece);
        digits = text_skip(digits, length);
    }
    return NUMBER_OK;
}

static bool parse_number(Parser *parser, LinearForm *form) {
    const Text text = parser->token.text;
    const bool is_integer = text.length <= EXPRESSION_MAX_DIGITS && !text_contains(text, '.') &&
                            !text_contains(text, 'e') && !text_contains(text, 'E');
    Exact value;
    const NumberStatus status =
        (is_integer ? parse_long_integer : number_parse)(parser->s, text, &value);
    if (status != NUMBER_OK) {
        number_set_error(status, text, parser->error);
        return locate(parser, text.data);
    }
    advance(parser);
    *form = form_of(TERM_CONSTANT, surd_of(exact_trim(parser->s, value)));
    return check_size(parser, text.data, form);
}

static bool parse_name(Parser *parser, LinearForm *form) {
    const Token name = parser->token;
    advance(parser);
    if (name.kind != TOKEN_PI && parser->goal != READ_EQUATION) {
        return refuse_term(
            parser, name.text.data,
            "belongs in an equation; write a line as one argument, such as '3x+4y-5=0'");
    }
    if (name.kind == TOKEN_PI && parser->goal != READ_ANGLE) {
        Exact pi;
        number_parse(parser->s, TEXT(PI_DIGITS), &pi);
        *form = form_of(TERM_CONSTANT, surd_of(exact_mark_rounded(parser->s, pi)));
    } else {
        const int term = name.kind == TOKEN_PI ? TERM_X : TERM_X + (int)(name.kind - TOKEN_X);
        *form = form_of(term, surd_of(exact_int(1)));
        parser->has_z |= term == TERM_Z;
    }
    return true;
}

// NOLINTBEGIN(misc-no-recursion): parse_nested limits the depth.

typedef bool (*ParseFn)(Parser *parser, LinearForm *form);

static bool parse_sum(Parser *parser, LinearForm *form);

static bool parse_nested(Parser *parser, ParseFn parse, LinearForm *form) {
    if (parser->depth == EXPRESSION_MAX_DEPTH) {
        error_set(parser->error, "the nesting is more than %d deep; simplify it",
                  EXPRESSION_MAX_DEPTH);
        return locate(parser, parser->token.text.data);
    }
    parser->depth++;
    const bool ok = parse(parser, form);
    parser->depth--;
    return ok;
}

static bool take_root(const Parser *parser, const char *start, LinearForm *form) {
    Surd *value = &form->terms[TERM_CONSTANT];
    if (!is_constant(form)) {
        return refuse_not_linear(parser, start);
    }
    if (surd_sign(parser->s, *value) < 0) {
        return refuse_term(parser, start, "is the root of a negative number; check its sign");
    }
    *value = coefficient_sqrt(parser->s, *value);
    return check_size(parser, start, form);
}

static bool parse_primary(Parser *parser, LinearForm *form) {
    const char *start = parser->token.text.data;
    if (accept(parser, TOKEN_OPEN)) {
        return parse_nested(parser, parse_sum, form) &&
               (accept(parser, TOKEN_CLOSE) || refuse_token(parser, "')'"));
    }
    if (accept(parser, TOKEN_ROOT)) {
        return parse_nested(parser, parse_primary, form) && take_root(parser, start, form);
    }
    if (parser->token.kind == TOKEN_NUMBER) {
        return parse_number(parser, form);
    }
    return parser->token.kind >= TOKEN_PI ? parse_name(parser, form)
                                          : refuse_token(parser, "a number");
}

static bool parse_factor(Parser *parser, LinearForm *form) {
    const char *start = parser->token.text.data;
    const int sign = parser->token.kind == TOKEN_MINUS ? -1 : 1;
    if (accept(parser, TOKEN_MINUS) || accept(parser, TOKEN_PLUS)) {
        return parse_nested(parser, parse_factor, form) &&
               multiply(parser, start, form, form_of(TERM_CONSTANT, surd_of(exact_int(sign))));
    }
    if (!parse_primary(parser, form)) {
        return false;
    }
    if (accept(parser, TOKEN_SQUARED)) {
        return multiply(parser, start, form, *form);
    }
    LinearForm exponent;
    return !accept(parser, TOKEN_POWER) || (parse_nested(parser, parse_factor, &exponent) &&
                                            raise_to(parser, start, form, &exponent));
}

// A product without * has the same precedence as one with it, so 1/2x is (1/2)x.
static bool parse_product(Parser *parser, LinearForm *form) {
    const char *start = parser->token.text.data;
    bool ok = parse_factor(parser, form);
    while (ok) {
        const bool divides = accept(parser, TOKEN_DIVIDE);
        if (!divides && !accept(parser, TOKEN_TIMES) && parser->token.kind < TOKEN_OPEN) {
            break;
        }
        LinearForm factor;
        ok = parse_factor(parser, &factor) && (!divides || invert(parser, start, &factor)) &&
             multiply(parser, start, form, factor);
    }
    return ok;
}

static bool parse_sum(Parser *parser, LinearForm *form) {
    const char *start = parser->token.text.data;
    bool ok = parse_product(parser, form);
    while (ok && (parser->token.kind == TOKEN_PLUS || parser->token.kind == TOKEN_MINUS)) {
        const int sign = parser->token.kind == TOKEN_MINUS ? -1 : 1;
        advance(parser);
        LinearForm term;
        ok = parse_product(parser, &term) && add(parser, start, form, &term, sign);
    }
    return ok;
}

// NOLINTEND(misc-no-recursion)

// Rounds a coefficient if it is irrational. Fails if no double is near it, as for a typed number.
static bool finish_term(const Parser *parser, Surd term, Exact *value) {
    Scratch *s = parser->s;
    const bool is_exact = surd_is_fraction(term) && !surd_is_rounded(term);
    *value = is_exact ? term.a : exact_mark_rounded(s, surd_round(s, term, RESULT_DIGITS));
    const NumberStatus status = number_check_range(s, *value);
    if (status == NUMBER_OK && !is_exact) {
        s->input_error =
            fmax(s->input_error, INPUT_ERROR_FRACTION * fabs(exact_to_double(s, *value)));
    }
    return status == NUMBER_OK || number_set_error(status, parser->text, parser->error);
}

// Parses the parser's whole text, and gives the coefficients of its value.
static bool evaluate(Parser *parser, Exact values[TERM_COUNT]) {
    const ScratchMark mark = scratch_mark(parser->s);
    LinearForm form;
    LinearForm right;
    bool ok = parse_sum(parser, &form);
    if (ok && parser->goal == READ_EQUATION) {
        ok = (accept(parser, TOKEN_EQUALS) || refuse_token(parser, "an operator or '='")) &&
             parse_sum(parser, &right) && add(parser, parser->text.data, &form, &right, -1);
    }
    ok = ok && (parser->token.kind == TOKEN_END || refuse_token(parser, "an operator"));
    for (int i = 0; i < TERM_COUNT && ok; i++) {
        ok = finish_term(parser, form.terms[i], &values[i]);
    }
    if (!ok) {
        scratch_recover(parser->s, mark);
        return false;
    }
    EXACT_KEEP(parser->s, mark, &values[TERM_X], &values[TERM_Y], &values[TERM_Z],
               &values[TERM_CONSTANT]);
    return true;
}

// Numbers, angles and equations

bool expression_has_arithmetic(Text text) {
    Token token = first_token(text);
    if (token.kind == TOKEN_PLUS || token.kind == TOKEN_MINUS) {
        token = token_after(token, text);
    }
    for (; token.kind != TOKEN_END; token = token_after(token, text)) {
        if (token.kind >= TOKEN_CLOSE && token.kind <= TOKEN_PI) {
            return true;
        }
    }
    return false;
}

bool expression_read(Scratch *s, Text text, Text word, Exact *value, Error *error) {
    const NumberStatus status = fraction_parse(s, text, value);
    if (status == NUMBER_OK) {
        return true;
    }
    const Token first = first_token(text);
    if (text_starts_with(text, TEXT("~"))) {
        return error_set(error, "in '%s', ~ marks a number that was rounded; remove it",
                         ESCAPED(word));
    }
    if (text_contains(text, '<') || text_contains(text, '>')) {
        return error_set(error, "'%s' is an inequality; give its line with =, and ask for -f side",
                         ESCAPED(word));
    }
    const bool has_dash = first.kind == TOKEN_MINUS && first.text.length > 1; // a pasted minus
    if (!has_dash && !expression_has_arithmetic(text)) {
        number_set_error(status, text, error);
        if (status == NUMBER_MALFORMED) {
            error_append(error, ", or a fraction such as 2/3");
        }
        return text.length < word.length && error_prepend(error, "in '%s', ", ESCAPED(word));
    }
    Parser parser = parser_over(s, READ_NUMBER, text, word, error);
    Exact values[TERM_COUNT];
    if (!evaluate(&parser, values)) {
        return false;
    }
    *value = values[TERM_CONSTANT];
    return true;
}

// Removes the suffix if the text ends in it, and returns whether it did.
static bool strip_suffix(Text *text, Text suffix) {
    if (text->length < suffix.length ||
        !text_equal(text_skip(*text, text->length - suffix.length), suffix)) {
        return false;
    }
    text->length -= suffix.length;
    return true;
}

AngleUnit angle_take_unit(Text *text) {
    if (strip_suffix(text, TEXT("deg")) || strip_suffix(text, TEXT("°"))) {
        return ANGLE_IN_DEGREES;
    }
    return strip_suffix(text, TEXT("rad")) ? ANGLE_IN_RADIANS : ANGLE_WITHOUT_UNIT;
}

bool angle_read(Scratch *s, Text text, Exact *degrees, Error *error) {
    Text number = text;
    const AngleUnit unit = angle_take_unit(&number);
    Exact values[TERM_COUNT] = {0};
    Exact *half_turns = &values[TERM_X];
    const NumberStatus status = fraction_parse(s, number, &values[TERM_CONSTANT]);
    if (status != NUMBER_OK && !expression_has_arithmetic(number)) {
        return status == NUMBER_MALFORMED
                   ? error_set(error, "'%s' is not an angle; write 30 in degrees, or 0.5rad",
                               ESCAPED(text))
                   : number_set_error(status, number, error);
    }
    Parser parser = parser_over(s, READ_ANGLE, number, text, error);
    if (status != NUMBER_OK && !evaluate(&parser, values)) {
        return false;
    }
    *degrees = values[TERM_CONSTANT];
    const bool has_degrees =
        unit == ANGLE_IN_DEGREES || (unit == ANGLE_WITHOUT_UNIT && !exact_is_zero(*degrees));
    if (has_degrees && !exact_is_zero(*half_turns)) {
        return error_set(error, "'%s' mixes degrees with pi; write 30, pi/6 or '(pi-1)rad'",
                         ESCAPED(text));
    }
    if (unit == ANGLE_IN_RADIANS) {
        if (exact_compare(s, exact_abs(*degrees), exact_decimal(1, 30)) > 0) {
            return error_set(error, "'%s' is more than 1e30 radians; subtract whole turns",
                             ESCAPED(text));
        }
        *degrees = exact_radians_to_degrees(s, *degrees);
    }
    if (!exact_is_zero(*half_turns)) {
        *degrees = exact_add(s, *degrees, exact_mul(s, *half_turns, exact_int(180)));
    }
    return true;
}

bool equation_read(Scratch *s, Text text, Equation *equation, Error *error) {
    assert(equation_is_meant(text));
    if (text.data[0] == '=' || text_end(text)[-1] == '=') {
        return error_set(error,
                         "'%s' has nothing on one side of the =; put the whole equation in quotes, "
                         "as in 'y = 2x + 1'",
                         ESCAPED(text));
    }
    Parser parser = parser_over(s, READ_EQUATION, text, text, error);
    Exact values[TERM_COUNT];
    if (!evaluate(&parser, values)) {
        return false;
    }
    const ExactVec3 normal = {.at = {values[TERM_X], values[TERM_Y], values[TERM_Z]}};
    *equation = (Equation){text_trim(text), normal, values[TERM_CONSTANT], parser.has_z};
    if (exact_vec3_is_zero(normal)) {
        return error_set(error,
                         parser.has_z
                             ? "'%s' has no x, y or z left when its terms are collected, so it "
                               "is not a plane; write one such as 2x-y+2z=5"
                             : "'%s' has no x or y left when its terms are collected, so it is "
                               "not a line; write one such as y=2x+1",
                         ESCAPED(text));
    }
    if (isinf(surd_to_double(
            s, surd_over_root(equation->constant, exact_vec3_dot(s, normal, normal))))) {
        return error_set(error, "'%s' is more than 1.8e308 from the origin; rescale it",
                         ESCAPED(text));
    }
    return true;
}

ExactVec3 equation_foot(Scratch *s, const Equation *equation) {
    const ExactVec3 normal = equation->normal;
    assert(!exact_vec3_is_zero(normal));
    return exact_vec3_scale(
        s, normal,
        exact_divide(s, exact_negate(equation->constant), exact_vec3_dot(s, normal, normal)));
}

void equation_points(Scratch *s, const Equation *equation, ExactVec *a, ExactVec *b) {
    assert(!equation->has_z);
    *a = equation_foot(s, equation).xy;
    *b = exact_vec_sub(s, *a, exact_vec_perp(equation->normal.xy));
}
