// A growing run of bytes. Running out of memory sets `failed`, to be checked once at the end.
#ifndef CAROM_BASE_BUFFER_H
#define CAROM_BASE_BUFFER_H

#include "base/hints.h"
#include "base/text.h"

#define PRINTF_LIKE(format_at) __attribute__((format(printf, format_at, (format_at) + 1)))

typedef struct {
    char *data;
    size_t length;
    size_t capacity;
    bool failed;
} Buffer;

bool buffer_grow(Buffer *buffer, size_t extra);
void buffer_free(Buffer *buffer);
void buffer_printf(Buffer *buffer, const char *format, ...) PRINTF_LIKE(2);

// Room for `size` more bytes, or NULL. The caller adds what it uses to `length`, or calls
// buffer_end_at.
static inline char *buffer_reserve(Buffer *buffer, size_t size) {
    const bool has_room =
        LIKELY(buffer->capacity - buffer->length > size) || buffer_grow(buffer, size);
    return has_room ? buffer->data + buffer->length : NULL;
}

static inline void buffer_end_at(Buffer *buffer, const char *end) {
    buffer->length = (size_t)(end - buffer->data);
}

static inline void buffer_add(Buffer *buffer, Text text) {
    char *room = buffer_reserve(buffer, text.length);
    if (room != NULL && text.length > 0) {
        memcpy(room, text.data, text.length);
        buffer->length += text.length;
    }
}

static inline void buffer_add_char(Buffer *buffer, char c) {
    char *room = buffer_reserve(buffer, 1);
    if (room != NULL) {
        *room = c;
        buffer->length++;
    }
}

static inline void buffer_add_string(Buffer *buffer, const char *string) {
    buffer_add(buffer, text_of(string));
}

static inline Text buffer_text(const Buffer *buffer) {
    return (Text){buffer->data != NULL ? buffer->data : "", buffer->length};
}

#endif
