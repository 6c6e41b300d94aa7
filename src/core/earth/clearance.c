#include "core/earth/clearance.h"

#include "core/earth/earth_side.h"
#include "core/earth/region.h"
#include "core/earth/seams.h"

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

// Where a one-sided wall is measured from, if the centre is within it.
static Survey deepest_exit(const Survey *nearest) {
    Survey deepest = {nearest->chart, nearest->p};
    region_visit_holders(nearest->chart, &nearest->p, keep_deepest, &deepest);
    if (nearest->stroke->is_seam && nearest->foot.distance < WIDEST_SEAM) {
        keep_deepest(&deepest, nearest->stroke->region);
    }
    return deepest;
}

static Survey nearest_exposed(const Survey *nearest) {
    const Survey exposed = nearest->stroke->is_seam
                               ? survey_among(nearest->chart, &nearest->p, is_exposed, 0)
                               : *nearest;
    return exposed.stroke != NULL ? exposed : *nearest;
}

Clearance clearance_find(const Chart *chart, const Position *centre, bool one_sided) {
    const Survey nearest = survey_nearest(chart, centre);
    const Survey exit = one_sided ? deepest_exit(&nearest) : (Survey){0};
    const bool is_within = !survey_is_on(&exit);
    const Survey survey = is_within ? exit : nearest_exposed(&nearest);
    const Foot *foot = &survey.foot;
    if (survey_is_on(&survey)) {
        const double side = one_sided && survey.stroke->holds_left ? -1 : 1;
        return (Clearance){survey, one_sided, 0, point_scale(point_left(foot->heading), side)};
    }
    const double sign = is_within || (one_sided && earth_is_behind_path(&survey)) ? -1 : 1;
    return (Clearance){survey, one_sided, sign * foot->distance, point_scale(foot->away, sign)};
}
