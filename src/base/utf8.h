// Characters to bytes and back.
#ifndef CAROM_BASE_UTF8_H
#define CAROM_BASE_UTF8_H

#include "base/text.h"

enum { UTF8_MAX_BYTES = 4, UTF8_REPLACEMENT = 0xFFFD };

typedef struct {
    uint32_t code;
    uint8_t length;
    bool valid;
} Character;

// The first character of a text that is not empty. A byte that starts no valid sequence is
// returned alone, with its own value as the code, which reads it as Latin-1.
Character utf8_decode(Text text);

// Returns the number of bytes written. A lone surrogate becomes U+FFFD.
size_t utf8_encode(uint32_t code, char bytes[UTF8_MAX_BYTES]);

static inline bool is_control(uint32_t code) {
    return code < 0x20 || (code >= 0x7F && code < 0xA0);
}

static inline bool is_high_surrogate(uint32_t unit) {
    return unit >= 0xD800 && unit < 0xDC00;
}

static inline bool is_low_surrogate(uint32_t unit) {
    return unit >= 0xDC00 && unit < 0xE000;
}

static inline uint32_t join_surrogates(uint32_t high, uint32_t low) {
    return 0x10000 + ((high - 0xD800) << 10) + (low - 0xDC00);
}

#endif
