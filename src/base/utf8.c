#include "base/utf8.h"

static bool is_surrogate(uint32_t code) {
    return is_high_surrogate(code) || is_low_surrogate(code);
}

static uint8_t encoded_length(uint32_t code) {
    return code < 0x80 ? 1 : code < 0x800 ? 2 : code < 0x10000 ? 3 : 4;
}

Character utf8_decode(Text text) {
    const uint8_t lead = (uint8_t)text.data[0];
    const Character lone = {.code = lead, .length = 1, .valid = lead < 0x80};
    const uint8_t length = lead >= 0xF0 ? 4 : lead >= 0xE0 ? 3 : 2;
    if (lead < 0xC0 || lead >= 0xF8 || length > text.length) {
        return lone;
    }
    uint32_t code = lead & (0x7FU >> length);
    for (size_t i = 1; i < length; i++) {
        const uint8_t next = (uint8_t)text.data[i];
        if ((next & 0xC0) != 0x80) {
            return lone;
        }
        code = code << 6 | (next & 0x3FU);
    }
    if (encoded_length(code) != length || code > 0x10FFFF || is_surrogate(code)) {
        return lone;
    }
    return (Character){.code = code, .length = length, .valid = true};
}

size_t utf8_encode(uint32_t code, char bytes[UTF8_MAX_BYTES]) {
    static const uint8_t lead_marks[] = {0, 0, 0xC0, 0xE0, 0xF0};
    if (is_surrogate(code)) {
        code = UTF8_REPLACEMENT;
    }
    const size_t length = encoded_length(code);
    for (size_t i = length - 1; i > 0; i--) {
        bytes[i] = (char)(0x80 | (code & 0x3F));
        code >>= 6;
    }
    bytes[0] = (char)(lead_marks[length] | code);
    return length;
}
