#include "core/earth/earth_side.h"

#include "core/earth/region.h"

// The stroke that is joined on at the foot, or NO_EDGE.
static uint32_t neighbour(const Survey *survey) {
    const Feature feature = survey->foot.feature;
    return feature == FEATURE_START ? survey->stroke->previous
           : feature == FEATURE_END ? survey->stroke->next
                                    : NO_EDGE;
}

// At a joint, the path runs in the mean of its two headings.
static Side path_side(const Survey *survey) {
    const Foot *foot = &survey->foot;
    Point heading = foot->heading;
    if (neighbour(survey) != NO_EDGE) {
        const Way *other = &survey->chart->strokes[neighbour(survey)].course.way;
        heading = point_add(heading, foot->feature == FEATURE_END ? other->depart : other->arrive);
    }
    const int64_t offset = micrometres(foot_offset(foot, heading));
    return offset > 0 ? SIDE_LEFT : offset < 0 ? SIDE_RIGHT : SIDE_NONE;
}

bool earth_is_behind_path(const Survey *survey) {
    const Foot *foot = &survey->foot;
    const bool is_past_end = foot->feature != FEATURE_FACE && neighbour(survey) == NO_EDGE &&
                             survey->stroke->course.extent != EXTENT_LINE &&
                             micrometres(foot_offset(foot, point_left(foot->heading))) != 0;
    return survey->stroke->region == NO_REGION && !is_past_end && path_side(survey) == SIDE_RIGHT;
}

static bool bounds_region(const Chart *chart, const Stroke *stroke, uint32_t region) {
    (void)chart;
    return stroke->region == region;
}

static bool holds_strictly(void *context, uint32_t region) {
    const Survey *survey = context;
    if (!survey_is_on(survey)) {
        return true;
    }
    const Survey outline = survey_among(survey->chart, &survey->p, bounds_region, region);
    return !survey_is_on(&outline);
}

Side earth_side(const Survey *survey) {
    Survey context = *survey;
    if (region_visit_holders(survey->chart, &survey->p, holds_strictly, &context)) {
        return SIDE_INSIDE;
    }
    if (survey_is_on(survey)) {
        return SIDE_ON;
    }
    return survey->stroke->region != NO_REGION ? SIDE_OUTSIDE : path_side(survey);
}
