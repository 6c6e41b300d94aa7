// No text is both a number and a coordinate. One that is read has the value that doubles give for
// its digits, and reads the same as an operand. Text with a line end is also read as rows.
#include "fuzz.h"

#include "../support/transcript.h"
#include "core/number/parse.h"
#include "core/number/round.h"
#include "input/query/operands.h"

// Sums each run of digits, over a higher power of 60 than the run before.
static double size_in_degrees(Text text) {
    Buffer copy = {0};
    buffer_add(&copy, text);
    buffer_add_char(&copy, '\0');
    double sum = 0;
    double unit = 1;
    for (char *at = copy.data; *at != '\0';) {
        if (is_digit(*at) || *at == '.') {
            sum += strtod(at, &at) / unit;
            unit *= 60;
        } else {
            at++;
        }
    }
    buffer_free(&copy);
    return sum;
}

static void check_coordinate(Text text) {
    Scratch s = fresh_scratch();
    Coordinate coordinate;
    Exact number;
    Error error;
    require(coordinate_length(text) <= text.length);
    require(!coordinate_matches(text) || fraction_parse(&s, text, &number) == NUMBER_MALFORMED);
    coordinate_read(&s, text, true, &coordinate, &error);
    if (!coordinate_read(&s, text, false, &coordinate, &error)) {
        return;
    }
    require(coordinate_matches(text) && coordinate_length(text) == text.length);
    const double size = size_in_degrees(text);
    require(fabs(fabs(exact_to_double(&s, coordinate.degrees)) - size) <= size * 1e-14);

    Operands operands = operands_for_points(false);
    operands.on_earth = operands.is_command_line = true;
    require(operands_add_word(&s, &operands, text, &error) &&
            operands_add_word(&s, &operands, TEXT("0"), &error) && operands.count == 2);
    require(
        exact_equal(&s, operands.values[coordinate.axis == GEO_AXIS_LATITUDE], coordinate.degrees));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const Text text = {(const char *)data, size};
    check_coordinate(text);
    operand_is_point(text);
    if (!text_contains(text, '\n')) {
        return 0;
    }

    const ColumnRequest request = {
        .inputs = input_list_without(&contact_command.inputs, INPUT_BIT(INPUT_ENDS)),
        .option = "--columns",
        .on_earth = true};
    Scratch s = fresh_scratch();
    Buffer transcript = {0};
    transcribe(&s, text, &request, size + 1, true, &transcript);
    buffer_free(&transcript);
    return 0;
}
