#include "input/text/source.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/utf8.h"

enum { READ_SIZE = 128 * 1024 };

Source source_over(Text memory, const char *name, size_t read_size) {
    return (Source){.fd = -1,
                    .cancel_fd = -1,
                    .memory = memory,
                    .read_size = read_size,
                    .name = shown(text_of(name))};
}

bool source_open(Source *source, const char *path, Error *error) {
    const bool is_stdin = strcmp(path, "-") == 0;
    *source = source_over(TEXT(""), is_stdin ? "stdin" : path, READ_SIZE);
    source->fd = is_stdin ? STDIN_FILENO : open(path, O_RDONLY);
    source->owns_fd = !is_stdin && source->fd >= 0;
    struct stat status;
    if (is_stdin && fstat(source->fd, &status) != 0) {
        return error_set(error, "standard input is closed; name a file, or pipe one in");
    }
    if (source->fd < 0 || fstat(source->fd, &status) != 0) {
        return error_set(error, "cannot open '%s': %s; check the name", source->name.string,
                         strerror(errno));
    }
    source->size = S_ISREG(status.st_mode) ? (uint64_t)status.st_size : 0;
    return true;
}

void source_close(Source *source) {
    if (source->owns_fd) {
        close(source->fd);
    }
    source->fd = -1;
    source->owns_fd = false;
    buffer_free(&source->undecoded);
}

static ssize_t read_when_ready(const Source *source, char *room) {
    for (bool wait = source->cancel_fd >= 0 && source->size == 0;; wait = true) {
        struct pollfd both[] = {{.fd = source->fd, .events = POLLIN},
                                {.fd = source->cancel_fd, .events = POLLIN}};
        if (wait && poll(both, 2, -1) > 0 && both[1].revents != 0) {
            errno = ECANCELED;
            return -1;
        }
        const ssize_t count = read(source->fd, room, source->read_size);
        if (count >= 0 || (errno != EINTR && errno != EAGAIN)) {
            return count;
        }
    }
}

static bool read_raw(Source *source, Buffer *into, Error *error) {
    char *room = buffer_reserve(into, source->read_size);
    if (room == NULL) {
        return error_no_memory(error);
    }
    size_t count =
        source->memory.length < source->read_size ? source->memory.length : source->read_size;
    if (source->fd < 0) {
        memcpy(room, source->memory.data, count);
        source->memory = text_skip(source->memory, count);
    } else {
        const ssize_t got = read_when_ready(source, room);
        if (got < 0) {
            return error_set(error, "cannot read '%s': %s; name a file of rows, or pipe them in",
                             source->name.string, strerror(errno));
        }
        count = (size_t)got;
    }
    into->length += count;
    source->bytes_read += count;
    source->at_end = count == 0;
    return true;
}

// Returns the length of the mark. Leaves the encoding unknown while the bytes may yet be one.
static size_t read_mark(Source *source) {
    static const struct {
        const char *bytes;
        Encoding encoding;
    } marks[] = {{"\xef\xbb\xbf", ENCODING_UTF8},
                 {"\xff\xfe", ENCODING_UTF16_LE},
                 {"\xfe\xff", ENCODING_UTF16_BE}};
    const Text start = buffer_text(&source->undecoded);
    for (size_t i = 0; i < sizeof marks / sizeof marks[0]; i++) {
        const Text mark = text_of(marks[i].bytes);
        if (text_starts_with(start, mark)) {
            source->encoding = marks[i].encoding;
            source->has_utf8_mark = source->encoding == ENCODING_UTF8;
            return mark.length;
        }
        if (text_starts_with(mark, start) && !source->at_end) {
            return 0;
        }
    }
    source->encoding = ENCODING_UTF8;
    return 0;
}

static uint32_t unit_at(const Source *source, const char *bytes) {
    const uint32_t first = (uint8_t)bytes[0];
    const uint32_t second = (uint8_t)bytes[1];
    return source->encoding == ENCODING_UTF16_LE ? second << 8 | first : first << 8 | second;
}

// Returns what is left: a character that has not wholly arrived.
static Text decode_utf16(const Source *source, Text raw, Buffer *into) {
    while (raw.length > 0) {
        uint32_t code = raw.length >= 2 ? unit_at(source, raw.data) : UTF8_REPLACEMENT;
        if (raw.length < (is_high_surrogate(code) ? 4 : 2) && !source->at_end) {
            break;
        }
        raw = text_skip(raw, raw.length >= 2 ? 2 : 1);
        if (is_high_surrogate(code) && raw.length >= 2 &&
            is_low_surrogate(unit_at(source, raw.data))) {
            code = join_surrogates(code, unit_at(source, raw.data));
            raw = text_skip(raw, 2);
        }
        char *room = buffer_reserve(into, UTF8_MAX_BYTES);
        into->length += room != NULL ? utf8_encode(code, room) : 0;
    }
    return raw;
}

static void decode(Source *source, Buffer *into) {
    Text raw = buffer_text(&source->undecoded);
    if (source->encoding == ENCODING_UNKNOWN) {
        raw = text_skip(raw, read_mark(source));
    }
    if (source->encoding == ENCODING_UTF8) {
        buffer_add(into, raw);
        raw.length = 0;
    } else if (source->encoding != ENCODING_UNKNOWN) {
        raw = decode_utf16(source, raw, into);
    }
    memmove(source->undecoded.data, raw.data, raw.length);
    source->undecoded.length = raw.length;
}

bool source_read(Source *source, Buffer *into, Error *error) {
    for (const size_t before = into->length; into->length == before && !source->at_end;) {
        const bool is_plain = source->encoding == ENCODING_UTF8;
        if (!read_raw(source, is_plain ? into : &source->undecoded, error)) {
            return false;
        }
        if (!is_plain) {
            decode(source, into);
        }
        if (into->failed) {
            return error_no_memory(error);
        }
    }
    return true;
}
