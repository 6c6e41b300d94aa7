// The one door to the heap, so that tests can link a version that fails on cue.
#ifndef CAROM_BASE_MEMORY_H
#define CAROM_BASE_MEMORY_H

#include <stddef.h>

// Like realloc for `count` items. On failure returns NULL and leaves `block` as it was.
void *memory_resize(void *block, size_t count, size_t item_size);

#endif
