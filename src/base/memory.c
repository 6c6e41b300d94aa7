#include "base/memory.h"

#include <stdlib.h>

void *memory_resize(void *block, size_t count, size_t item_size) {
    size_t size = 0;
    if (__builtin_mul_overflow(count, item_size, &size)) {
        return NULL;
    }
    return realloc(block, size > 0 ? size : 1);
}
