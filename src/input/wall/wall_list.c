#include "input/wall/wall_list.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/array.h"
#include "base/console.h"
#include "input/wall/wall_file.h"
#include "input/wall/wall_part.h"

// What the texts have turned out to be so far.
typedef struct {
    size_t count, loaded;
    bool has_rows, has_labels;
    int length_unit;
    WallReport example; // the latest GeoJSON, or else the first text
} Texts;

bool wall_list_add(WallList *list, WallSource source, Error *error) {
    return ARRAY_PUSH(list->sources, list->count, list->capacity, source) || error_no_memory(error);
}

void wall_list_free(WallList *list) {
    free(list->sources);
    *list = (WallList){0};
}

static void take_unit(Texts *texts, const WallReport *report) {
    if (texts->length_unit == 0) {
        texts->length_unit = report->length_unit;
    } else if (report->length_unit != 0 && report->length_unit != texts->length_unit) {
        console_note("%s: warning: this wall is in %s and an earlier one is in %s, and neither is "
                     "converted; convert one of them first",
                     report->name.string, SHOWN(unit_length_symbol(report->length_unit)),
                     SHOWN(unit_length_symbol(texts->length_unit)));
    }
}

static bool load_text(Scratch *s, Wall *wall, const char *argument, const WallRequest *request,
                      Texts *texts, Error *error) {
    char option[32] = "--wall";
    WallReport report;
    if (texts->count > 1) {
        snprintf(option, sizeof option, "--wall #%zu", texts->loaded + 1);
    }
    if (!wall_load(s, wall, argument, option, request, &report, error)) {
        return false;
    }
    texts->has_rows |= report.format == WALL_ROWS;
    texts->has_labels |= report.label.is_found;
    if (texts->loaded++ == 0 || report.format == WALL_GEOJSON) {
        texts->example = report;
    }
    take_unit(texts, &report);
    return true;
}

// With no rows among the texts, only GeoJSON can have had a use for any of the request.
static bool check_used_without_rows(const WallRequest *request, const Texts *texts, Error *error) {
    const WallReport *example = &texts->example;
    const bool lacks_labels = request->label != NULL && !texts->has_labels;
    const char *option = request->form != FORM_UNSAID                  ? "--as"
                         : request->columns != NULL                    ? "--wall-columns"
                         : request->group != NULL                      ? "--group"
                         : lacks_labels && example->format == WALL_WKT ? "--label"
                                                                       : NULL;
    if (option != NULL) {
        return error_set(error, "%s does not apply to %s, which is %s%s; leave it out", option,
                         example->name.string, example->format == WALL_WKT ? "WKT" : "GeoJSON",
                         texts->count > 1 ? ", and no other wall is rows" : "");
    }
    return !lacks_labels || error_set(error, "%s", example->label.absence.message);
}

bool wall_list_load(Scratch *s, Wall *wall, const WallList *list, const WallRequest *request,
                    int *length_unit, Error *error) {
    Texts texts = {0};
    for (size_t i = 0; i < list->count; i++) {
        texts.count += list->sources[i].kind == WALL_FROM_TEXT;
    }
    bool ok = true;
    for (size_t i = 0; ok && i < list->count; i++) {
        const WallSource *source = &list->sources[i];
        const ScratchMark mark = scratch_mark(s);
        ok = source->kind == WALL_FROM_TEXT
                 ? load_text(s, wall, source->argument, request, &texts, error)
             : source->kind == WALL_FROM_POINT
                 ? wall_add_point(s, wall, source->centre, error)
                 : wall_add_circle(s, wall, source->centre, source->radius, error);
        scratch_rewind(s, mark);
    }
    *length_unit = texts.length_unit;
    return ok && (texts.has_rows || check_used_without_rows(request, &texts, error));
}
