// Lines of delimited text, where a quoted cell may hold line ends.
#include "input/text/framer.h"

#include "base/hints.h"
#include "base/swar.h"

FrameStatus framer_emit(Framer *framer, Text bytes, size_t length, Record *record) {
    *record = (Record){(uint32_t)framer->start, (uint32_t)length, framer->line & INT64_MAX, false};
    const size_t end = framer->start + length;
    framer->after_return = framer->after_two_returns = false;
    while (framer->spans_lines && framer->start < end) {
        framer_pass_byte(framer, bytes.data[framer->start]);
    }
    framer->start = end;
    framer->seen = framer->closed_at = framer->restart = 0;
    framer->in_quotes = framer->spans_lines = framer->escaped = false;
    framer->depth = 0;
    return FRAME_RECORD;
}

// The first line end or quote from `at` on. All three are below '#', which few other bytes are.
static size_t find_special(Text row, size_t at) {
    while (at < row.length) {
        const Swar flags = swar_flag_below(swar_within(row, row.data + at), '#');
        at += swar_first_flag(flags);
        if (flags != 0 && (at == row.length || is_line_end(row.data[at]) || row.data[at] == '"')) {
            break;
        }
        at += flags != 0;
    }
    return at;
}

static bool separates(char separator, char c) {
    return c == separator || (c == '\t' && separator == ' ') ||
           (separator == '\0' && (c == ',' || c == ';' || c == '\t'));
}

bool framer_ignores_mark(const Framer *framer, Text line) {
    const char separator = framer->dialect.separator;
    const Text cells = text_trim(line);
    for (size_t i = 0; framer->no_comments && i < cells.length; i++) {
        if (separates(separator, cells.data[i]) || (separator == '\0' && cells.data[i] == ' ')) {
            return true;
        }
    }
    return false;
}

// A quote opens at the start of a cell, after any padding, or straight after one that closed.
static bool quote_opens(const Framer *framer, Text row, size_t at) {
    if (at == framer->closed_at) {
        return true;
    }
    if (is_comment((Text){row.data, at}) && !framer->no_comments) {
        return false;
    }
    for (; at > 0; at--) {
        const char c = row.data[at - 1];
        if (separates(framer->dialect.separator, c)) {
            return true;
        }
        if (c != ' ' && c != '\t') {
            return false;
        }
    }
    return true;
}

typedef enum { QUOTE_SOUND, QUOTE_STRAY, QUOTE_UNKNOWN } Quote;

// A quote that closes on a later line has to end its cell.
NOT_INLINE static Quote judge_close(const Framer *framer, Text row, size_t at, bool at_end) {
    const char separator = framer->dialect.separator;
    // Until the separator is known, a quote opens among spaces only at the start of a row.
    const bool may_be_spaced = separator == '\0' && text_trim(row).data[0] == '"';
    for (size_t i = at + 1; i < row.length; i++) {
        const char c = row.data[i];
        if (is_line_end(c) || separates(separator, c) || (c == ' ' && may_be_spaced)) {
            return QUOTE_SOUND;
        }
        if (c != ' ' && c != '\t') {
            return QUOTE_STRAY;
        }
    }
    return at_end ? QUOTE_SOUND : QUOTE_UNKNOWN;
}

ALWAYS_INLINE Quote pass_quote(Framer *framer, Text row, size_t at, bool at_end) {
    if (!framer->in_quotes) {
        framer->in_quotes = quote_opens(framer, row, at);
        return QUOTE_SOUND;
    }
    if (framer->restart > 0 && !text_starts_with(text_skip(row, at), TEXT("\"\""))) {
        const Quote quote = judge_close(framer, row, at, at_end);
        if (quote != QUOTE_SOUND) {
            return quote;
        }
        framer->restart = 0;
    }
    framer->closed_at = at + 1;
    framer->in_quotes = false;
    return QUOTE_SOUND;
}

ALWAYS_INLINE FrameStatus emit_line(Framer *framer, Text bytes, size_t length, Record *record) {
    framer_emit(framer, bytes, length, record);
    framer_pass_byte(framer, bytes.data[framer->start]);
    return FRAME_RECORD;
}

// Passes the rest of a CR LF or a CR CR LF. False if it takes another byte to tell.
static bool finish_line_end(Framer *framer, Text bytes, bool at_end) {
    const Text rest = text_skip(bytes, framer->start);
    if (text_starts_with(rest, TEXT("\n"))) {
        framer_pass_byte(framer, '\n');
    } else if (text_starts_with(rest, TEXT("\r\n"))) {
        framer_pass_byte(framer, '\r');
        framer_pass_byte(framer, '\n');
    } else if (text_equal(rest, TEXT("\r"))) {
        return at_end;
    }
    return true;
}

FrameStatus framer_next_line(Framer *framer, Text bytes, bool at_end, Record *record) {
    if (framer->after_return && !finish_line_end(framer, bytes, at_end)) {
        return FRAME_NEEDS_MORE;
    }
    const Text row = text_skip(bytes, framer->start);
    for (size_t at = find_special(row, framer->seen); at < row.length;
         at = find_special(row, at + 1)) {
        if (row.data[at] == '"') {
            const Quote quote = pass_quote(framer, row, at, at_end);
            if (quote == QUOTE_UNKNOWN) {
                framer->seen = at;
                return FRAME_NEEDS_MORE;
            }
            if (quote == QUOTE_STRAY) { // the lines that it swallowed are rows
                return emit_line(framer, bytes, framer->restart, record);
            }
        } else if (framer->in_quotes && !framer->single_lines) {
            framer->restart = framer->restart > 0 ? framer->restart : at;
            framer->spans_lines = true;
        } else {
            return emit_line(framer, bytes, at, record);
        }
    }
    framer->seen = row.length;
    if (!at_end || row.length == 0) {
        return FRAME_NEEDS_MORE;
    }
    if (framer->in_quotes && framer->spans_lines) { // the lines it swallowed are rows after all
        framer->single_lines = true;
        framer->seen = framer->closed_at = framer->restart = 0;
        framer->in_quotes = framer->spans_lines = false;
        return framer_next_line(framer, bytes, at_end, record);
    }
    return framer_emit(framer, bytes, row.length, record);
}
