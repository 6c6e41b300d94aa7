// Bytes from a file or a pipe, as UTF-8 whatever their byte-order mark says they were.
#ifndef CAROM_INPUT_TEXT_SOURCE_H
#define CAROM_INPUT_TEXT_SOURCE_H

#include "base/error.h"

typedef enum { ENCODING_UNKNOWN, ENCODING_UTF8, ENCODING_UTF16_LE, ENCODING_UTF16_BE } Encoding;

typedef struct {
    int fd;        // or -1 to read `memory`
    bool owns_fd;  // with standard input closed, a file gets its number
    int cancel_fd; // if not -1, a read that would block gives up once this is readable
    Text memory;
    size_t read_size; // the most to ask for at a time
    Shown name;
    Encoding encoding;
    bool has_utf8_mark;
    bool at_end;
    Buffer undecoded;
    uint64_t bytes_read;
    uint64_t size; // zero if it is not known
} Source;

// "-" is standard input.
bool source_open(Source *source, const char *path, Error *error);
Source source_over(Text memory, const char *name, size_t read_size);
void source_close(Source *source);

// Adds at least one byte to the buffer or sets `at_end`, and waits no longer than that takes.
bool source_read(Source *source, Buffer *into, Error *error);

#endif
