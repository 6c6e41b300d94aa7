// Checks each fast path for numbers against exact arithmetic or the C library. The tests also count
// how often it is taken, so that they cannot pass by always falling back to the general code.
#include "scenes.h"

#include <float.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "core/number/parse.h"
#include "core/number/print.h"
#include "core/query/nearest.h"
#include "core/query/prepared_line.h"
#include "random.h"

// Returns an integer of 1 to `max_bits` bits, so that short and long ones are equally common.
static int64_t random_integer(uint64_t *seed, int max_bits) {
    const int64_t size = (int64_t)(random_next(seed) >> random_between(seed, 64 - max_bits, 63));
    return random_next(seed) % 2 == 0 ? size : -size;
}

static ExactVec random_vec(uint64_t *seed, int max_bits, int max_decimals) {
    ExactVec v;
    v.x = exact_decimal(random_integer(seed, max_bits), -random_between(seed, 0, max_decimals));
    v.y = exact_decimal(random_integer(seed, max_bits), -random_between(seed, 0, max_decimals));
    return v;
}

// Asserts correct rounding: the exact value is no further than halfway to the double on either
// side, and a tie goes to the even one.
static void assert_nearest(Scratch *s, double rounded, Surd value) {
    const ScratchMark mark = scratch_mark(s);
    const int min_sign = double_to_bits(rounded) % 2 == 0 ? 0 : 1;
    for (int side = -1; side <= 1; side += 2) {
        const Exact sum = exact_add(s, scene_test_double(s, rounded),
                                    scene_test_double(s, nextafter(rounded, side * DBL_MAX)));
        assert_true(side * surd_compare(s, surd_fraction(sum, exact_int(2)), value) >= min_sign);
    }
    scratch_rewind(s, mark);
}

static void a_prepared_line_gives_the_nearest_double_or_declines(void **state) {
    (void)state;
    uint64_t seed = 11;
    int measured = 0;
    for (int i = 0; i < 200; i++) {
        Scratch *s = scene_test_scratch();
        const int bits = i % 4 == 0 ? 63 : 30;
        const ExactVec a = random_vec(&seed, bits, 6);
        const ExactVec b =
            exact_vec_add(s, random_vec(&seed, bits, 6), (ExactVec){exact_decimal(1, -7)});
        const Shape shape = shape_of_edge(edge_between(s, a, b, EXTENT_LINE));
        PreparedLine prepared;
        prepared_line_init(s, &shape.edge, &prepared);
        for (int j = 0; j < 100; j++) {
            const int p_bits = j % 2 == 0 ? 63 : 30;
            const ExactVec p = j == 0 ? b : random_vec(&seed, p_bits, j % 24);
            Nearest nearest;
            nearest_find(s, &shape, p, &nearest);
            double distance = 0;
            if (prepared_line_distance(&prepared, &p, &distance)) {
                assert_nearest(s, distance, nearest_signed_distance(s, &nearest));
                measured++;
            }
        }
    }
    assert_in_range(measured, 5000, 19000);
}

// A line that is given by its equation has fractions in A, as 3x + 6y = 1 has in every point.
static void a_prepared_line_may_pass_through_fractions(void **state) {
    (void)state;
    uint64_t seed = 17;
    int measured = 0;
    for (int i = 0; i < 2000; i++) {
        Scratch *s = scene_test_scratch();
        const Exact part = exact_divide(s, exact_int(1), exact_int(random_between(&seed, 1, 99)));
        const ExactVec a = exact_vec_scale(s, random_vec(&seed, 10, 2), part);
        const ExactVec b = {exact_int(2000), exact_divide(s, exact_int(i), exact_int(7))};
        const Shape shape = shape_of_edge(edge_between(s, a, b, EXTENT_LINE));
        const ExactVec p = random_vec(&seed, 30, 6);
        PreparedLine prepared;
        prepared_line_init(s, &shape.edge, &prepared);
        Nearest nearest;
        nearest_find(s, &shape, p, &nearest);
        double distance = 0;
        if (prepared_line_distance(&prepared, &p, &distance)) {
            assert_nearest(s, distance, nearest_signed_distance(s, &nearest));
            measured++;
        }
    }
    assert_in_range(measured, 1900, 2000);
}

static void a_passing_line_gives_the_nearest_double_or_declines(void **state) {
    (void)state;
    uint64_t seed = 12;
    int measured = 0;
    for (int i = 0; i < 10000; i++) {
        Scratch *s = scene_test_scratch();
        const ExactVec a = random_vec(&seed, 32, i % 4);
        const ExactVec b = i % 50 == 0 ? a : random_vec(&seed, 32, i % 4);
        const ExactVec p = i % 10 == 1 ? b : random_vec(&seed, 32, i % 4);
        double distance = 0;
        if (line_distance_fast(&a, &b, &p, &distance)) {
            assert_false(exact_vec_equal(s, a, b));
            const Shape shape = shape_of_edge(edge_between(s, a, b, EXTENT_LINE));
            Nearest nearest;
            nearest_find(s, &shape, p, &nearest);
            assert_nearest(s, distance, nearest_signed_distance(s, &nearest));
            measured++;
        }
    }
    assert_in_range(measured, 2000, 9000);
}

// One distance in a few hundred is so near the midpoint of two doubles that a slightly wrong scale
// factor would round it the wrong way.
static void a_passing_line_is_right_in_any_unit(void **state) {
    (void)state;
    enum { LINES = 60000 };
    uint64_t seed = 16;
    int measured = 0;
    for (int i = 0; i < LINES; i++) {
        Scratch *s = scene_test_scratch();
        const int unit = i % 20 == 0 ? (int)random_between(&seed, -330, 330) : i % 9 - 6;
        ExactVec v[3];
        for (size_t j = 0; j < 3; j++) {
            v[j].x = exact_decimal(random_integer(&seed, 30), unit);
            v[j].y = exact_decimal(random_integer(&seed, 30), unit);
        }
        double distance = 0;
        if (line_distance_fast(&v[0], &v[1], &v[2], &distance)) {
            const ExactVec ab = exact_vec_sub(s, v[1], v[0]);
            const Exact across = exact_vec_cross(s, ab, exact_vec_sub(s, v[2], v[0]));
            assert_nearest(s, distance, surd_over_root(across, exact_vec_dot(s, ab, ab)));
            measured++;
        }
    }
    assert_in_range(measured, LINES * 9 / 10, LINES * 99 / 100);
}

static void two_points_give_the_nearest_double_or_decline(void **state) {
    (void)state;
    enum { PAIRS = 40000 };
    uint64_t seed = 17;
    int measured = 0;
    for (int i = 0; i < PAIRS; i++) {
        Scratch *s = scene_test_scratch();
        const int unit = i % 20 == 0 ? (int)random_between(&seed, -330, 330) : i % 9 - 8;
        const int bits = i % 10 == 1 ? 62 : 1 + i % 33;
        ExactVec v[2];
        for (size_t j = 0; j < 2; j++) {
            v[j].x = exact_decimal(random_integer(&seed, bits), unit);
            v[j].y = exact_decimal(random_integer(&seed, bits), unit - (i % 7 == 0));
        }
        double distance = 0;
        if (point_distance_fast(&v[0], &v[1], &distance)) {
            const ExactVec way = exact_vec_sub(s, v[1], v[0]);
            assert_nearest(s, distance, surd_root(exact_vec_dot(s, way, way)));
            measured++;
        }
    }
    assert_in_range(measured, PAIRS * 7 / 10, PAIRS * 99 / 100);
}

// Nineteen digits may not fit a machine integer. number_parse gives the expected value.
static void a_scientific_number_is_scanned_and_measured(void **state) {
    (void)state;
    uint64_t seed = 15;
    int measured = 0;
    for (int i = 0; i < 5000; i++) {
        Scratch *s = scene_test_scratch();
        Exact parts[2];
        for (size_t j = 0; j < 2; j++) {
            char text[64];
            Exact full;
            snprintf(text, sizeof text, "%.*e", i % 3 == 0 ? i % 19 : 18,
                     (double)random_integer(&seed, 40) / 3e6);
            assert_ptr_equal(number_scan_scientific(s, text_of(text), text, '.', &parts[j]),
                             text_end(text_of(text)));
            assert_int_equal(number_parse(s, text_of(text), &full), NUMBER_OK);
            assert_true(exact_equal(s, parts[j], full));
        }
        const ExactVec p = {parts[0], parts[1]};
        const ExactVec a = random_vec(&seed, 20, 3);
        const Shape shape = shape_of_edge(edge_between(
            s, a, exact_vec_add(s, a, (ExactVec){exact_int(7), exact_int(i)}), EXTENT_LINE));
        PreparedLine prepared;
        Nearest nearest;
        double distance = 0;
        prepared_line_init(s, &shape.edge, &prepared);
        nearest_find(s, &shape, p, &nearest);
        if (prepared_line_distance(&prepared, &p, &distance)) {
            assert_nearest(s, distance, nearest_signed_distance(s, &nearest));
            measured++;
        }
    }
    assert_in_range(measured, 4000, 5000);
}

// From the x axis the distance is y. Above 2^53 the odd ones lie midway between two doubles.
static void a_prepared_line_declines_ties_and_ends(void **state) {
    (void)state;
    Scratch *s = scene_test_scratch();
    Edge axis = edge_between(s, (ExactVec){0}, (ExactVec){exact_int(3)}, EXTENT_LINE);
    PreparedLine prepared;
    prepared_line_init(s, &axis, &prepared);
    double distance = 0;
    for (int64_t y = INT64_C(1) << 53; y < (INT64_C(1) << 53) + 100; y += 2) {
        assert_true(prepared_line_distance(&prepared, &(ExactVec){.y = exact_int(-y)}, &distance));
        assert_true(distance == (double)-y);
        assert_false(
            prepared_line_distance(&prepared, &(ExactVec){.y = exact_int(y + 1)}, &distance));
    }
    axis.extent = EXTENT_RAY;
    prepared_line_init(s, &axis, &prepared);
    assert_false(prepared_line_distance(&prepared, &(ExactVec){.y = exact_int(1)}, &distance));
}

// Scans the number between its neighbours, in a heap block of exactly their size, so that a
// sanitizer catches any read outside the text.
static void check_scan(const char *before, const char *number, const char *after) {
    char whole[64];
    const size_t length = (size_t)snprintf(whole, sizeof whole, "%s%s%s", before, number, after);
    char *copy = memcpy(test_malloc(length), whole, length);
    Exact value;
    const char *end = number_scan_plain((Text){copy, length}, copy + strlen(before), '.', &value);
    const char *point = strchr(number, '.');
    char digits[32];
    snprintf(digits, sizeof digits, "%.*s%s", (int)strcspn(number, "."), number,
             point != NULL ? point + 1 : "");
    const size_t count = strlen(digits) - (number[0] == '-');
    if (count == 0 || count > 18) {
        assert_null(end);
    } else {
        assert_ptr_equal(end, copy + length - strlen(after));
        assert_true(exact_is_inline(value) && exact_small(value) == strtoll(digits, NULL, 10));
        assert_int_equal(exact_exponent(value), point != NULL ? -(int)strlen(point + 1) : 0);
    }
    test_free(copy);
}

// Tries every length, every position of the decimal point, and each kind of neighbour.
static void a_plain_number_is_scanned_wherever_it_stands(void **state) {
    (void)state;
    static const char *const afters[] = {"", ",", ",12345678", "e5", "/", ":", "\xb5", "-1"};
    const char *digits = "90817263544536271809";
    for (int count = 0; count <= 20; count++) {
        for (int whole = 0; whole <= count + 1; whole++) {
            char number[32];
            const bool has_point = whole <= count;
            snprintf(number, sizeof number, "-%.*s%s%.*s", has_point ? whole : count, digits,
                     has_point ? "." : "", has_point ? count - whole : 0, digits + whole % 21);
            for (size_t i = 0; i < 4 * sizeof afters / sizeof afters[0]; i++) {
                check_scan(i % 2 == 0 ? "" : "7654321,", number + (i / 2 % 2 != 0 && count > 0),
                           afters[i / 4]);
            }
            if (has_point) {
                check_scan("", number, ".5");
            }
        }
    }
}

static void a_short_decimal_prints_as_its_double_would(void **state) {
    (void)state;
    uint64_t seed = 13;
    int fast_count = 0;
    for (int i = 0; i < 20000; i++) {
        const int64_t digits = random_integer(&seed, 54) * (i % 3 == 0 ? 100 : 1);
        const int exponent =
            i % 10 == 0 ? random_between(&seed, -330, 289) : random_between(&seed, -24, 24);
        const int decimals = i % 2 == 0 ? PRINT_SHORTEST : random_between(&seed, 0, 20);
        const Surd number = surd_of(exact_decimal(digits, exponent));
        Decimal decimal;
        if (surd_is_own_shortest(&number, &decimal)) {
            char text[PRINT_BUFFER_SIZE];
            snprintf(text, sizeof text, "%" PRId64 "e%d", digits, exponent);
            const Printed expected = printed(strtod(text, NULL), decimals);
            *print_decimal(text, decimal, decimals) = '\0';
            assert_string_equal(text, expected.string);
            fast_count++;
        }
    }
    assert_in_range(fast_count, 15000, 19000);
}

// Sixteenths have four decimals, so printf has nothing to round.
static void every_width_prints_as_printf_does(void **state) {
    (void)state;
    uint64_t seed = 14;
    for (int i = 0; i < 5000; i++) {
        char text[PRINT_BUFFER_SIZE];
        char expected[PRINT_BUFFER_SIZE];
        const uint64_t count = random_next(&seed) >> i % 64;
        snprintf(expected, sizeof expected, "%" PRIu64, count);
        *print_count(text, count) = '\0';
        assert_string_equal(text, expected);

        const double value = (double)random_integer(&seed, 40) / 16;
        const int decimals = random_between(&seed, 4, 20);
        snprintf(expected, sizeof expected, "%.*f", decimals, value);
        const Printed fixed = printed(value, decimals);
        assert_string_equal(fixed.string, expected);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCENE_TEST(a_prepared_line_gives_the_nearest_double_or_declines),
        SCENE_TEST(a_passing_line_gives_the_nearest_double_or_declines),
        SCENE_TEST(a_passing_line_is_right_in_any_unit),
        SCENE_TEST(two_points_give_the_nearest_double_or_decline),
        SCENE_TEST(a_scientific_number_is_scanned_and_measured),
        SCENE_TEST(a_prepared_line_may_pass_through_fractions),
        SCENE_TEST(a_prepared_line_declines_ties_and_ends),
        cmocka_unit_test(a_plain_number_is_scanned_wherever_it_stands),
        cmocka_unit_test(a_short_decimal_prints_as_its_double_would),
        cmocka_unit_test(every_width_prints_as_printf_does),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
