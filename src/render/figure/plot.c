#include "render/figure/plot.h"

#include <math.h>

enum { BRAILLE_BLANK = 0x2800, BULLET = 0x25CF, MIN_COLUMNS = 4, MIN_ROWS = 7, AXIS_ROWS = 2 };

// The parameters of ANSI's SGR sequence, ESC [ ... m. They select from the terminal's own palette,
// which suits its background.
static const char *const palette[COLOUR_COUNT] = {
    [COLOUR_WALL] = "0",
    [COLOUR_GUIDE] = "0;2",
    [COLOUR_BALL] = "0;36",
    [COLOUR_MEASURE] = "0;33",
    [COLOUR_BEFORE] = "0;35",
    [COLOUR_AFTER] = "0;32",
    [COLOUR_HIT] = "0;31",
    [COLOUR_LOWEST] = "0;34",
    "0;36",
    "0;32",
    "0;33",
    "0;31",
    [COLOUR_MOST_NEGATIVE] = "0;34",
    "0;94",
    "0;36",
    [COLOUR_LEAST_POSITIVE] = "0;33",
    "0;91",
    "0;31",
};

typedef struct {
    Buffer *out;
    const Display *display;
    Colour colour; // the current one, so that only changes are written
} PlotWriter;

static void set_colour(PlotWriter *writer, Colour colour) {
    if (writer->display->has_colour && colour != writer->colour) {
        buffer_printf(writer->out, "\033[%sm", palette[colour]);
    }
    writer->colour = colour;
}

// Writes a Unicode character, or its stand-in if the display has only ASCII.
static void put_char(PlotWriter *writer, uint32_t code, char ascii) {
    char bytes[UTF8_MAX_BYTES] = {ascii};
    const size_t length = writer->display->has_unicode ? utf8_encode(code, bytes) : 1;
    buffer_add(writer->out, (Text){bytes, length});
}

static bool is_blank(const PlotWriter *writer, const CanvasCell *cell) {
    return cell->letter == 0 &&
           (cell->dots == 0 || (!writer->display->has_unicode && cell->ascii == ' '));
}

static char ascii_for_letter(uint32_t letter) {
    if (letter < 0x80) {
        return (char)letter;
    }
    if (letter == U'−') {
        return '-';
    }
    return letter == U'°' ? ' ' : '?';
}

static void put_cell(PlotWriter *writer, const CanvasCell *cell) {
    if (cell->letter == LETTER_COVERED) {
        buffer_add_string(writer->out, writer->display->has_unicode ? "" : "?");
    } else if (cell->letter != 0) {
        set_colour(writer, cell->colour);
        put_char(writer, cell->letter, ascii_for_letter(cell->letter));
    } else if (!is_blank(writer, cell)) {
        set_colour(writer, cell->colour);
        put_char(writer, cell->is_marked ? BULLET : BRAILLE_BLANK + (uint32_t)cell->dots,
                 cell->ascii);
    } else {
        buffer_add_char(writer->out, ' ');
    }
}

// The text of the tick that falls in this cell of the axis, or NULL if none does.
static const char *tick_in(const AxisTicks *axis, int cell, int cell_size) {
    for (size_t i = 0; i < axis->count; i++) {
        if ((int)(axis->ticks[i].position / cell_size) == cell) {
            return axis->ticks[i].text;
        }
    }
    return NULL;
}

static void put_row(PlotWriter *writer, const Canvas *canvas, const AxisTicks *axis, int gutter,
                    int row) {
    const char *tick = tick_in(axis, row, CELL_HEIGHT);
    buffer_printf(writer->out, "%*s", gutter - 1, tick != NULL ? tick : "");
    put_char(writer, tick != NULL ? U'┤' : U'│', tick != NULL ? '+' : '|');
    const CanvasCell *cell = canvas_cell(canvas, 0, row);
    const CanvasCell *end = cell + canvas->view.columns;
    while (end > cell && is_blank(writer, end - 1)) {
        end--;
    }
    for (; cell < end; cell++) {
        put_cell(writer, cell);
    }
    set_colour(writer, COLOUR_WALL);
    buffer_add_char(writer->out, '\n');
}

static void put_x_axis(PlotWriter *writer, const PlotLayout *layout, const AxisTicks *axis) {
    buffer_printf(writer->out, "%*s", layout->gutter - 1, "");
    put_char(writer, U'└', '+');
    for (int column = 0; column < layout->view.columns; column++) {
        const bool has_tick = tick_in(axis, column, CELL_WIDTH) != NULL;
        put_char(writer, has_tick ? U'┬' : U'─', has_tick ? '+' : '-');
    }
    buffer_add_char(writer->out, '\n');
    int written = 0;
    for (const Tick *tick = axis->ticks; tick < axis->ticks + axis->count; tick++) {
        const int length = (int)strlen(tick->text);
        const int start = layout->gutter + (int)(tick->position / CELL_WIDTH) - length / 2;
        if (start >= written && start + length <= layout->gutter + layout->view.columns) {
            buffer_printf(writer->out, "%*s%s", start - written, "", tick->text);
            written = start + length;
        }
    }
    buffer_add_char(writer->out, '\n');
}

// Braille without colour draws every kind of dot alike, so it has no legend.
static void put_legend(PlotWriter *writer, const Figure *figure) {
    const Display *display = writer->display;
    if (display->has_unicode && !display->has_colour) {
        return;
    }
    int column = 0;
    for (size_t i = 0; i < figure->item_count; i++) {
        const FigureItem *entry = &figure->items[i];
        if (entry->kind != ITEM_LEGEND) {
            continue;
        }
        const int width = (int)entry->text_length + 2;
        if (column > 0) {
            const bool fits = column + width <= display->columns;
            buffer_add_string(writer->out, fits ? "  " : "\n");
            column = fits ? column : 0;
        }
        set_colour(writer, entry->colour);
        put_char(writer, BULLET, canvas_symbol(entry->colour));
        set_colour(writer, COLOUR_WALL);
        buffer_add_char(writer->out, ' ');
        buffer_add(writer->out, figure_text(figure, entry));
        column += width + 2;
    }
    buffer_add_string(writer->out, column > 0 ? "\n" : "");
}

// Writes the wrapped caption and the legend into an empty buffer. Returns the number of lines.
static int put_footer(Buffer *out, const Figure *figure, const Display *display) {
    Text rest = buffer_text(&figure->caption);
    for (Text line; text_next_piece(&rest, '\n', &line) && line.length > 0;) {
        while (line.length > 0) {
            buffer_add(out, text_take_line(&line, (size_t)display->columns));
            buffer_add_char(out, '\n');
        }
    }
    put_legend(&(PlotWriter){out, display, COLOUR_WALL}, figure);
    int lines = 0;
    for (size_t i = 0; i < out->length; i++) {
        lines += out->data[i] == '\n';
    }
    return lines;
}

// The gutter must hold the texts of the y ticks, which depend on the width that the gutter leaves.
// So it is widened until they fit.
static PlotLayout lay_out(const Figure *figure, const Display *display, int rows, ViewTicks *axes) {
    const int min_rows = display->is_full_screen ? rows : MIN_ROWS;
    for (int gutter = 1;; gutter = axes->y.longest + 1) {
        const int columns = (int)fmax(display->columns - gutter, MIN_COLUMNS);
        const View view = view_fit(figure, columns, min_rows, rows);
        *axes = view_ticks(&view);
        if (axes->y.longest < gutter) {
            return (PlotLayout){view, gutter};
        }
    }
}

PlotLayout plot_render(Buffer *out, const Figure *figure, const Display *display) {
    assert(!figure->out_of_memory && !figure->out_of_range);
    Buffer footer = {0};
    const int rows = display->rows - AXIS_ROWS - put_footer(&footer, figure, display);
    ViewTicks axes;
    const PlotLayout layout = lay_out(figure, display, rows > 2 ? rows : 2, &axes);
    Canvas canvas;
    if (canvas_draw(&canvas, &layout.view, figure)) {
        PlotWriter writer = {out, display, COLOUR_WALL};
        size_t cursor = 0;
        while (canvas_place_next_label(&canvas, figure, &cursor, &(CellRun){0}) != NULL) {
        }
        for (int row = 0; row < layout.view.rows; row++) {
            put_row(&writer, &canvas, &axes.y, layout.gutter, row);
        }
        put_x_axis(&writer, &layout, &axes.x);
        buffer_add(out, buffer_text(&footer));
    }
    out->failed |= canvas.cells == NULL || footer.failed;
    canvas_free(&canvas);
    buffer_free(&footer);
    return layout;
}
