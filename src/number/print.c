#include "number/print.h"

#include "number/powers.h"
#include "number/wide.h"

enum {
    DOUBLE_MOST_DIGITS = 17,
    PLAIN_MAX_POINT = 21, // an exponent is used from 1e21...
    PLAIN_MIN_POINT = -5, // ...and below 1e-6
};

// digits * 10^exponent.
typedef struct {
    uint64_t digits;
    int exponent;
} Decimal;

// power * factor / 2^128, with the lowest bit set if anything was lost.
static uint64_t scale_to_odd(PowerOfTen power, uint64_t factor) {
    const Uint128 product = (Uint128)power.high * factor + (((Uint128)power.low * factor) >> 64);
    return (uint64_t)(product >> 64) | ((uint64_t)product > 1);
}

// Giulietti's Schubfach method, for value > 0. The interval that rounds to the double is scaled
// so that it holds at least one integer and at most one multiple of ten. That multiple is the
// shortest form if it is there; otherwise the nearest integer inside is.
ALWAYS_INLINE Decimal shortest(double value) {
    const uint64_t bits = double_to_bits(value);
    const uint64_t leading_one = UINT64_C(1) << 52;
    const uint64_t fraction = bits & (leading_one - 1);
    const int biased = (int)(bits >> 52);
    const uint64_t integer = biased > 0 ? leading_one | fraction : fraction;
    const int binary = (biased > 0 ? biased : 1) - 1075;

    // Just under a power of two the doubles are twice as dense.
    const bool narrow_below = fraction == 0 && biased > 1;
    const int exponent = (binary * 1262611 - (narrow_below ? 524031 : 0)) >> 22;
    const int shift = binary + power_of_ten_log2(-exponent) + 1;
    const PowerOfTen power = power_of_ten(-exponent);

    // These three count quarters. An odd double does not own the ends of its interval.
    const uint64_t open = integer & 1;
    const uint64_t lower = scale_to_odd(power, (4 * integer - 2 + narrow_below) << shift) + open;
    const uint64_t middle = scale_to_odd(power, 4 * integer << shift);
    const uint64_t upper = scale_to_odd(power, (4 * integer + 2) << shift) - open;

    const uint64_t units = middle / 4;
    const uint64_t tens = units / 10;
    const bool ten_below = lower <= 40 * tens;
    const bool ten_above = 40 * tens + 40 <= upper;
    const bool unit_below = lower <= 4 * units;
    const bool unit_above = 4 * units + 4 <= upper;
    const bool nearer_above = middle + (units & 1) > 4 * units + 2;
    const uint64_t nearest = units + (unit_above & (nearer_above | !unit_below));

    // Which of the two it is cannot be foreseen, so a mask chooses instead of a branch.
    const bool has_ten = (tens > 0) & (ten_below != ten_above);
    const uint64_t mask = -(uint64_t)has_ten;
    return (Decimal){((tens + ten_above) & mask) | (nearest & ~mask), exponent + has_ten};
}

static inline Decimal without_zeros(Decimal decimal, uint64_t power, int count) {
    if (decimal.digits % power != 0) {
        return decimal;
    }
    return (Decimal){decimal.digits / power, decimal.exponent + count};
}

static Decimal trimmed(Decimal decimal) {
    if (decimal.digits % 10 != 0) {
        return decimal;
    }
    decimal = without_zeros(without_zeros(decimal, 100000000, 8), 100000000, 8);
    return without_zeros(without_zeros(without_zeros(decimal, 10000, 4), 100, 2), 10, 1);
}

// A decimal of up to fifteen digits that reads back as the double is its shortest form. Many
// results are whole or have few places, and are found so at once.
static inline Decimal digits_of(double value) {
    if (value < 1e11) {
        const int64_t whole = (int64_t)value;
        const int64_t scaled = (int64_t)(value * 1e4 + 0.5);
        if ((double)whole == value) {
            return (Decimal){(uint64_t)whole, 0};
        }
        if ((double)scaled / 1e4 == value) {
            return without_zeros(without_zeros((Decimal){(uint64_t)scaled, -4}, 100, 2), 10, 1);
        }
    }
    return trimmed(shortest(value));
}

static Decimal rounded(Decimal decimal, int decimals) {
    const int excess = -decimal.exponent - decimals;
    if (excess <= 0) {
        return decimal;
    }
    const uint64_t unit = limb_powers_of_ten[excess < LIMB_DIGITS ? excess : LIMB_DIGITS];
    return (Decimal){(decimal.digits + unit / 2) / unit, -decimals};
}

static int count_digits(uint64_t value) {
    const int guess = power_of_two_log10(64 - __builtin_clzll(value | 1));
    return guess + ((value | 1) >= limb_powers_of_ten[guess]);
}

// Splits eight digits into halves, quarters and eighths, all side by side in one word.
static inline void spell_eight(char *text, uint64_t value) {
    const uint64_t fours = value / 10000 | (value % 10000) << 32;
    const uint64_t hundreds = (fours * 10486) >> 20 & 0x0000007F0000007F;
    const uint64_t twos = hundreds | (fours - 100 * hundreds) << 16;
    const uint64_t tens = (twos * 103) >> 10 & 0x000F000F000F000F;
    uint64_t ones = (tens | (twos - 10 * tens) << 8) + 0x3030303030303030;
#if __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
    ones = __builtin_bswap64(ones);
#endif
    memcpy(text, &ones, sizeof ones);
}

// Writes a value of at most `width` digits, up to 17, padded with zeros. Returns their end.
ALWAYS_INLINE char *spell(char *text, uint64_t value, int width) {
    const uint64_t eight_digits = 100000000;
    if (width == 1) {
        *text = (char)('0' + value);
    } else if (width <= 8) {
        spell_eight(text, value * limb_powers_of_ten[8 - width]);
    } else {
        const uint64_t full = value * limb_powers_of_ten[DOUBLE_MOST_DIGITS - width];
        text[0] = (char)('0' + full / eight_digits / eight_digits);
        spell_eight(text + 1, full / eight_digits % eight_digits);
        spell_eight(text + 9, full % eight_digits);
    }
    return text + width;
}

static char *add_zeros(char *text, int count) {
    if (count > 0) {
        memset(text, '0', (size_t)count);
    }
    return text + (count > 0 ? count : 0);
}

// Writes the digits with a point after the first `whole` of them, which is not all.
static char *spell_with_point(char *text, uint64_t digits, int count, int whole) {
    char *end = spell(text + 1, digits, count);
    for (int i = 0; i < whole; i++) {
        text[i] = text[i + 1];
    }
    text[whole] = '.';
    return end;
}

ALWAYS_INLINE char *write_plain(char *text, Decimal decimal, int count) {
    const int whole = count + decimal.exponent;
    if (decimal.exponent >= 0) {
        return add_zeros(spell(text, decimal.digits, count), decimal.exponent);
    }
    if (whole > 0) {
        return spell_with_point(text, decimal.digits, count, whole);
    }
    *text++ = '0';
    *text++ = '.';
    return spell(add_zeros(text, -whole), decimal.digits, count);
}

static char *write_shortest(char *text, Decimal decimal) {
    const int count = count_digits(decimal.digits);
    const int point = count + decimal.exponent;
    if (point >= PLAIN_MIN_POINT && point <= PLAIN_MAX_POINT) {
        return write_plain(text, decimal, count);
    }
    text = write_plain(text, (Decimal){decimal.digits, 1 - count}, count);
    *text++ = 'e';
    *text++ = point > 0 ? '+' : '-';
    return text + print_count(text, (uint64_t)(point > 0 ? point - 1 : 1 - point));
}

static char *write_fixed(char *text, Decimal decimal, int decimals) {
    text = write_plain(text, decimal, count_digits(decimal.digits));
    if (decimal.exponent >= 0 && decimals > 0) {
        *text++ = '.';
    }
    return add_zeros(text, decimal.exponent < 0 ? decimals + decimal.exponent : decimals);
}

size_t print_number(char text[PRINT_ROOM], double value, int decimals) {
    Decimal decimal = digits_of(fabs(value));
    decimal = decimals == PRINT_SHORTEST ? decimal : rounded(decimal, decimals);
    text[0] = '-';
    char *start = text + (value < 0 && decimal.digits != 0);
    const char *end = decimals == PRINT_SHORTEST ? write_shortest(start, decimal)
                                                 : write_fixed(start, decimal, decimals);
    return (size_t)(end - text);
}

size_t print_count(char *text, uint64_t count) {
    const uint64_t split = limb_powers_of_ten[DOUBLE_MOST_DIGITS];
    if (count < split) {
        return (size_t)(spell(text, count, count_digits(count)) - text);
    }
    char *rest = text + print_count(text, count / split);
    return (size_t)(spell(rest, count % split, DOUBLE_MOST_DIGITS) - text);
}

Printed printed(double value, int decimals) {
    Printed result;
    if (!isfinite(value)) {
        memcpy(result.string, value < 0 ? "-inf" : "+inf", sizeof "+inf");
        return result;
    }
    result.string[print_number(result.string, value, decimals)] = '\0';
    return result;
}
