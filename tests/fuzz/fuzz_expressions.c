// An expression that is accepted is in range, and equals its own exact form read back. An equation
// that is accepted holds at both of its points.
#include "fuzz.h"

#include "core/number/parse.h"
#include "core/number/symbolic.h"
#include "input/query/expression.h"

static bool satisfies(Scratch *s, const Equation *equation, ExactVec3 point) {
    return exact_is_zero(
        exact_add(s, exact_vec3_dot(s, equation->normal, point), equation->constant));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Scratch s = fresh_scratch();
    const Text text = {(const char *)data, size};
    Exact value;
    Error error;
    require(expression_length(text) <= size);
    expression_starts(text);
    angle_read(&s, text, &value, &error);
    if (expression_read(&s, text, text, &value, &error)) {
        require(number_check_range(&s, value) == NUMBER_OK);
        const Text form = surd_to_symbolic(&s, surd_of(value), NOTATION_CODE);
        Exact again;
        if (expression_read(&s, form, form, &again, &error)) {
            require(exact_equal(&s, value, again));
        }
    }
    Equation equation;
    if (equation_is_meant(text) && equation_read(&s, text, &equation, &error)) {
        ExactVec3 a = equation_foot(&s, &equation);
        ExactVec3 b = a;
        if (!equation.has_z) {
            equation_points(&s, &equation, &a.xy, &b.xy);
        }
        require(satisfies(&s, &equation, a) && satisfies(&s, &equation, b));
    }
    require(!s.exhausted);
    return 0;
}
