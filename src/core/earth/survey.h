// The nearest point of a chart to a point P. Ties go as in the plane, and lengths are tied if they
// differ by under a micrometre.
#ifndef CAROM_CORE_EARTH_SURVEY_H
#define CAROM_CORE_EARTH_SURVEY_H

#include "core/earth/chart.h"

typedef struct {
    const Chart *chart;
    Position p;
    const Stroke *stroke; // the nearest one
    Foot foot;
} Survey;

// Whether a stroke is to count. `which` is passed through.
typedef bool (*StrokeFilter)(const Chart *chart, const Stroke *stroke, uint32_t which);

Survey survey_nearest(const Chart *chart, const Position *p);

// Among the strokes that count. The stroke is NULL if none does.
Survey survey_among(const Chart *chart, const Position *p, StrokeFilter counts, uint32_t which);

static inline bool survey_is_on(const Survey *survey) {
    return micrometres(survey->foot.distance) == 0;
}

#endif
