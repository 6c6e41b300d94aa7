#include "stream/cpu_quota.h"

#include <stdio.h>

#include "base/text.h"

enum { LONGEST_PATH = 4096 };

// The word at this place in a file's first line, or zero if it is no count, such as max or -1.
static int64_t read_count(const char *folder, const char *name, size_t place) {
    char path[2 * LONGEST_PATH];
    char line[64];
    snprintf(path, sizeof path, "%s/%s", folder, name);
    FILE *file = fopen(path, "r");
    if (file == NULL) {
        return 0;
    }
    Text rest = fgets(line, sizeof line, file) != NULL ? text_trim(text_of(line)) : TEXT("");
    fclose(file);
    Text word = TEXT("");
    for (size_t i = 0; i <= place; i++) {
        if (!text_next_piece(&rest, ' ', &word)) {
            return 0;
        }
    }
    int64_t count = 0;
    return text_to_count(word, &count) ? count : 0;
}

static size_t quota_in(const char *folder, bool is_unified) {
    const int64_t time = read_count(folder, is_unified ? "cpu.max" : "cpu.cfs_quota_us", 0);
    const int64_t period =
        is_unified ? read_count(folder, "cpu.max", 1) : read_count(folder, "cpu.cfs_period_us", 0);
    return time > 0 && period > 0 ? (size_t)((time - 1) / period + 1) : SIZE_MAX;
}

// Every group above this one limits it too, and a container may see only the topmost.
static size_t least_quota(const char *mount, Text group, bool is_unified) {
    size_t least = SIZE_MAX;
    for (size_t end = 0; end <= group.length; end++) {
        if (end == group.length || group.data[end] == '/') {
            char folder[LONGEST_PATH];
            snprintf(folder, sizeof folder, "%s%s%.*s", mount, is_unified ? "" : "/cpu", (int)end,
                     group.data);
            const size_t quota = quota_in(folder, is_unified);
            least = quota < least ? quota : least;
        }
    }
    return least;
}

// The line is "ID:CONTROLLERS:GROUP". The unified tree of version 2 lists no controllers.
static size_t quota_of_line(const char *mount, Text line) {
    Text id;
    Text controllers;
    if (!text_next_piece(&line, ':', &id) || !text_next_piece(&line, ':', &controllers) ||
        line.data == NULL) {
        return SIZE_MAX;
    }
    for (Text name; text_next_piece(&controllers, ',', &name);) {
        if (name.length == 0 || text_equal(name, TEXT("cpu"))) {
            return least_quota(mount, text_trim(line), name.length == 0);
        }
    }
    return SIZE_MAX;
}

size_t cpu_quota(const char *membership, const char *mount) {
    size_t least = SIZE_MAX;
    FILE *file = fopen(membership, "r");
    if (file == NULL) {
        return least;
    }
    for (char line[LONGEST_PATH]; fgets(line, sizeof line, file) != NULL;) {
        const size_t quota = quota_of_line(mount, text_of(line));
        least = quota < least ? quota : least;
    }
    fclose(file);
    return least;
}
