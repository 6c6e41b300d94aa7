// Seeded random numbers, the same on every machine (SplitMix64).
#ifndef CAROM_TESTS_RANDOM_H
#define CAROM_TESTS_RANDOM_H

#include <stdint.h>

static inline uint64_t random_next(uint64_t *seed) {
    uint64_t z = *seed += 0x9E3779B97F4A7C15;
    z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9;
    z = (z ^ z >> 27) * 0x94D049BB133111EB;
    return z ^ z >> 31;
}

static inline int random_between(uint64_t *seed, int low, int high) {
    return low + (int)(random_next(seed) % (uint64_t)(high - low + 1));
}

#endif
