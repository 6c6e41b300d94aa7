#include "core/earth/clearance.h"

#include "core/earth/earth_side.h"
#include "core/earth/geodesic.h"
#include "core/earth/region.h"

enum { MOST_PUSHES = 64 };

static bool is_exposed(const Chart *chart, const Stroke *stroke, uint32_t unused) {
    (void)chart;
    (void)unused;
    return !stroke->is_seam;
}

static bool bounds_solid(const Chart *chart, const Stroke *stroke, uint32_t solid) {
    return !stroke->is_seam && stroke->region != NO_REGION &&
           chart->regions[stroke->region].solid == solid;
}

static bool keep_deepest(void *context, uint32_t region) {
    Survey *deepest = context;
    const Chart *chart = deepest->chart;
    Survey exit = survey_among(chart, &deepest->p, bounds_solid, chart->regions[region].solid);
    if (exit.stroke == NULL) { // the solid covers the Earth
        exit = survey_nearest(chart, &deepest->p);
    }
    if (exit.foot.distance > deepest->foot.distance) {
        *deepest = exit;
    }
    return false;
}

static Survey nearest_exposed(const Chart *chart, const Position *centre) {
    const Survey survey = survey_nearest(chart, centre);
    const Survey exposed =
        survey.stroke->is_seam ? survey_among(chart, centre, is_exposed, 0) : survey;
    return exposed.stroke != NULL ? exposed : survey;
}

Clearance clearance_find(const Chart *chart, const Position *centre, bool one_sided) {
    Survey survey = {chart, *centre};
    if (one_sided) {
        region_visit_holders(chart, centre, keep_deepest, &survey);
    }
    const bool is_within = !survey_is_on(&survey);
    survey = is_within ? survey : nearest_exposed(chart, centre);
    const Foot *foot = &survey.foot;
    if (survey_is_on(&survey)) {
        const double side = one_sided && survey.stroke->holds_left ? -1 : 1;
        return (Clearance){survey, one_sided, 0, point_scale(point_left(foot->heading), side)};
    }
    const double sign = is_within || (one_sided && earth_is_behind_path(&survey)) ? -1 : 1;
    return (Clearance){survey, one_sided, sign * foot->distance, point_scale(foot->away, sign)};
}

// The step to the point nearest the start that would clear the nearest wall and the one before it,
// were both straight.
static Point step_out(const Clearance *now, const Position *start, const Stroke *before,
                      double radius) {
    const Point alone = point_scale(now->normal, radius - now->height);
    if (before == NULL || now->height <= 0) {
        return alone;
    }
    const Way back = way_between(&now->survey.p, start);
    const Foot other = course_foot(&before->course, &now->survey.p);
    const Point slide = point_left(now->normal);
    const Point step = point_along(alone, slide, back.length * point_dot(back.depart, slide));
    const double lack = radius - other.distance - point_dot(step, other.away);
    return lack > 0 ? point_along(step, slide, lack / point_dot(slide, other.away)) : step;
}

bool clearance_push_out(const Clearance *clearance, double radius, Position *centre) {
    Clearance now = *clearance;
    const Stroke *before = NULL;
    double share = 1;
    for (int i = 0; i < MOST_PUSHES && now.height < radius - MICROMETRE / 2; i++) {
        const Point step = point_scale(step_out(&now, &clearance->survey.p, before, radius), share);
        const double length = point_length(step);
        if (!(length > 0 && length < HALF_TURN * POLAR_RADIUS)) {
            return false;
        }
        const Fix fix = geodesic_walk(&now.survey.p, point_unit(step), length);
        const Clearance next = clearance_find(now.survey.chart, &fix.at, now.one_sided);
        // A step that is covered by the clear ground at its two ends has crossed no wall.
        if (now.height < 0 || length < now.height + next.height + MICROMETRE) {
            before = next.survey.stroke != now.survey.stroke ? now.survey.stroke : before;
            now = next;
            share = 1;
        } else {
            share /= 2;
        }
    }
    *centre = now.survey.p;
    return now.height >= radius - MICROMETRE / 2;
}
