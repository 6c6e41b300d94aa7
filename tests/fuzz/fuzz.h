// What the fuzz targets share. Each aborts when a property fails, and the sanitizers do the rest.
#ifndef CAROM_TESTS_FUZZ_H
#define CAROM_TESTS_FUZZ_H

#include <stdlib.h>

#include "base/text.h"
#include "core/number/scratch.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static inline void require(bool holds) {
    if (!holds) {
        abort();
    }
}

static inline Scratch fresh_scratch(void) {
    static Limb limbs[SCRATCH_LIMBS];
    return scratch_over(limbs, SCRATCH_LIMBS);
}

#endif
