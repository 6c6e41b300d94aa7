#include "input/table/sniff.h"

#include "input/table/line_kind.h"

bool sniff_start(Reader *reader, size_t count, Text *start, Error *error) {
    size_t at = 0;
    for (; reader_peek(reader, at + count, start, error); at++) {
        if (at == start->length || at == ROW_MAX_BYTES ||
            !(is_space(start->data[at]) || start->data[at] == JSON_RECORD_MARK)) {
            *start = text_skip(*start, at);
            start->length = start->length < count ? start->length : count;
            return true;
        }
    }
    return false;
}

// Lengthens *start a byte at a time, for as long as its last one says to go on.
static bool extend(Reader *reader, Text *start, bool (*goes_on)(char), Error *error) {
    for (size_t count = start->length + 1; sniff_start(reader, count, start, error); count++) {
        if (start->length < count || count == SNIFFED_BYTES || !goes_on(text_end(*start)[-1])) {
            return true;
        }
    }
    return false;
}

static bool is_padding(char c) {
    return c == ' ' || c == '\t';
}

static bool is_within_line(char c) {
    return !is_line_end(c);
}

bool sniff_line(Reader *reader, Text *line, Error *error) {
    return sniff_start(reader, 1, line, error) && (line->length == 0 || is_space(line->data[0]) ||
                                                   text_contains(TEXT("{["), line->data[0]) ||
                                                   extend(reader, line, is_within_line, error));
}

bool sniff_json(Scratch *s, Reader *reader, const Wants *wants, bool *is_json, Error *error) {
    Text start;
    if (!sniff_start(reader, 1, &start, error)) {
        return false;
    }
    *is_json = text_equal(start, TEXT("{"));
    if (!text_equal(start, TEXT("["))) {
        return true;
    }
    if (!extend(reader, &start, is_padding, error)) {
        return false;
    }
    // A title may be in brackets too; the only words that JSON has here are null and NaN.
    const char next = text_end(start)[-1];
    *is_json = !is_letter(next) || to_lower(next) == 'n';
    if (*is_json && is_digit(next) && reader->held.count > 0) { // below a title, as in [2024-01-05]
        *is_json = false;
    }
    if (*is_json && next != '[' && next != '{' && !is_line_end(next) &&
        input_list_width(&wants->inputs) > 2) {
        if (!extend(reader, &start, is_within_line, error)) {
            return false;
        }
        *is_json = !line_is_bracketed_operands(s, wants, start);
    }
    return true;
}
