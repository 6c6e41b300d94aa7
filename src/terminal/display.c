#include "terminal/display.h"

#include <stdlib.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "base/array.h"

enum { PIPE_COLUMNS = 80, PIPE_ROWS = 30, MOST_CELLS_A_SIDE = 1000 };

static const char *variable(const char *name) {
    const char *value = getenv(name);
    return value != NULL ? value : "";
}

static bool locale_is_utf8(void) {
    static const char *const names[] = {"LC_ALL", "LC_CTYPE", "LANG"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const char *locale = variable(names[i]);
        if (*locale != '\0') {
            const char *dot = strchr(locale, '.');
            const char *charset = dot != NULL ? dot + 1 : locale;
            return text_is_one_of((Text){charset, strcspn(charset, "@")}, "utf-8 utf8");
        }
    }
    return false;
}

static int side_or(int side, int fallback) {
    return side == 0 ? fallback : side < MOST_CELLS_A_SIDE ? side : MOST_CELLS_A_SIDE;
}

bool display_is_interactive(void) {
    return isatty(STDOUT_FILENO) && strcmp(variable("TERM"), "dumb") != 0;
}

Display display_detect(void) {
    struct winsize size = {0};
    if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) != 0) {
        size = (struct winsize){0};
    }
    return (Display){.columns = side_or(size.ws_col, PIPE_COLUMNS),
                     .rows = side_or(size.ws_row, PIPE_ROWS),
                     .has_unicode = locale_is_utf8(),
                     .has_colour = display_is_interactive() && *variable("NO_COLOR") == '\0'};
}
