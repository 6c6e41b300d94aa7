// Eight bytes of text side by side in one word, the first in the lowest place on any machine. One
// operation then tests or changes them all, with no branch for each byte.
#ifndef CAROM_BASE_SWAR_H
#define CAROM_BASE_SWAR_H

#include "base/hints.h"
#include "base/text.h"

typedef uint64_t Octet;

enum { OCTET_BYTES = 8 };

static inline Octet octet_of(uint8_t every_byte) {
    return every_byte * UINT64_C(0x0101010101010101);
}

static inline Octet octet_as_in_memory(Octet octet) {
#if __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
    return __builtin_bswap64(octet);
#else
    return octet;
#endif
}

static inline Octet octet_load(const char *from) {
    Octet octet = 0;
    memcpy(&octet, from, sizeof octet);
    return octet_as_in_memory(octet);
}

static inline void octet_store(char *to, Octet octet) {
    octet = octet_as_in_memory(octet);
    memcpy(to, &octet, sizeof octet);
}

// These two move the bytes by 0 to 8 places, in two halves: C allows no shift by all 64 bits.
static inline Octet octet_earlier(Octet octet, size_t places) {
    return octet >> 4 * places >> 4 * places;
}

static inline Octet octet_later(Octet octet, size_t places) {
    return octet << 4 * places << 4 * places;
}

// The bytes of the text from `at` on, with zeros past its end. Nothing outside the text is read.
static inline Octet octet_within(Text text, const char *at) {
    if (LIKELY(text.length >= OCTET_BYTES)) {
        const char *last = text_end(text) - OCTET_BYTES;
        const char *from = at < last ? at : last;
        return octet_earlier(octet_load(from), (size_t)(at - from));
    }
    Octet octet = 0;
    for (const char *from = text_end(text); from > at;) {
        octet = octet << 8 | (uint8_t)(*--from);
    }
    return octet;
}

// The tests below flag a byte by setting its top bit. The bound is at most 0x80.
static inline Octet octet_flag_below(Octet octet, uint8_t bound) {
    return ~(((octet & octet_of(0x7F)) + octet_of((uint8_t)(0x80 - bound))) | octet) &
           octet_of(0x80);
}

static inline Octet octet_flag_equal(Octet octet, uint8_t byte) {
    return octet_flag_below(octet ^ octet_of(byte), 1);
}

// The place of the first flag, or 8 if there is none.
static inline size_t octet_first_flag(Octet flags) {
    return flags != 0 ? (unsigned)__builtin_ctzll(flags) / 8 : OCTET_BYTES;
}

#endif
