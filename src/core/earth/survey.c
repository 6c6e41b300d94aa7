#include "core/earth/survey.h"

#include "core/earth/region.h"

// The tree is walked twice: to find the nearest chord, and then to measure every stroke that could
// be nearer than that chord's.
typedef struct {
    Survey best;
    Spot spot;
    StrokeFilter counts;
    uint32_t which;
    bool is_rough;
    const Stroke *guess;
    double reach; // through space
} Search;

static bool holds(const Survey *survey, const Stroke *stroke) {
    return stroke->region != NO_REGION && region_holds(survey->chart, stroke->region, &survey->p);
}

static bool wins_tie(const Survey *best, const Stroke *stroke, const Foot *foot) {
    const bool is_face = foot->feature == FEATURE_FACE;
    if (stroke->part == best->stroke->part) {
        // From afar, a face is barely nearer than its end, even metres from it.
        return is_face != (best->foot.feature == FEATURE_FACE) ? is_face : stroke < best->stroke;
    }
    if (!survey_is_on(best)) {
        const bool is_held = holds(best, stroke);
        if (is_held != holds(best, best->stroke)) {
            return is_held;
        }
    }
    return stroke < best->stroke;
}

static void measure(Search *search, const Stroke *stroke) {
    Survey *best = &search->best;
    const Foot foot = course_foot(&stroke->course, &best->p);
    const double gain = best->foot.distance - foot.distance;
    if (gain >= MICROMETRE || (gain > -MICROMETRE && wins_tie(best, stroke, &foot))) {
        best->stroke = stroke;
        best->foot = foot;
        search->reach = longest_chord(foot.distance) + MICROMETRE;
    }
}

static void visit_leaf(Search *search, Branch leaf) {
    const Chart *chart = search->best.chart;
    for (uint32_t i = leaf.first; i < leaf.first + leaf.count; i++) {
        const Chord *chord = &chart->chords[i];
        const double distance2 = chord_distance2(chord, &search->spot);
        const double reach = search->is_rough ? search->reach : search->reach + chord->bulge;
        const Stroke *stroke = &chart->strokes[chart->stroke_tree.items[i]];
        if (distance2 > reach * reach || stroke == search->guess ||
            (search->counts != NULL && !search->counts(chart, stroke, search->which))) {
            continue;
        }
        if (search->is_rough) {
            search->guess = stroke;
            search->reach = sqrt(distance2);
        } else {
            measure(search, stroke);
        }
    }
}

// Chords tell less the longer they are. A branch that is smaller than their doubt is ruled out by
// the true distance to one of its points.
static bool is_surely_farther(const Search *search, Branch branch) {
    const Chart *chart = search->best.chart;
    const double distance = search->best.foot.distance;
    const double radians = distance / EQUATORIAL_RADIUS;
    const double size = cuboid_diagonal(&chart->cuboids[branch.number]);
    const Stroke *any = &chart->strokes[chart->stroke_tree.items[branch.first]];
    return size < distance * radians * radians * FLATTENING &&
           way_between(&any->course.a, &search->best.p).length - 1.01 * size > distance;
}

static void visit(Search *search, Branch branch, double distance2) {
    if (distance2 > search->reach * search->reach ||
        (!search->is_rough && is_surely_farther(search, branch))) {
        return;
    }
    if (branch_is_leaf(branch)) {
        visit_leaf(search, branch);
        return;
    }
    const Cuboid *cuboids = &search->best.chart->cuboids[(size_t)branch.number * 2];
    const Branch halves[] = {branch_low(branch), branch_high(branch)};
    const double distances2[] = {cuboid_distance2(&cuboids[0], &search->spot),
                                 cuboid_distance2(&cuboids[1], &search->spot)};
    const bool nearer = distances2[1] < distances2[0];
    visit(search, halves[nearer], distances2[nearer]);
    visit(search, halves[!nearer], distances2[!nearer]);
}

Survey survey_among(const Chart *chart, const Position *p, StrokeFilter counts, uint32_t which) {
    if (chart->stroke_count == 1 && counts == NULL) {
        return (Survey){chart, *p, chart->strokes, course_foot(&chart->strokes->course, p)};
    }
    Search search = {{chart, *p, .foot.distance = INFINITY},
                     spot_of(p),
                     counts,
                     which,
                     .is_rough = true,
                     .reach = INFINITY};
    visit(&search, bvh_root(&chart->stroke_tree), 0);
    if (search.guess != NULL) {
        search.is_rough = false;
        measure(&search, search.guess);
        visit(&search, bvh_root(&chart->stroke_tree), 0);
    }
    return search.best;
}

Survey survey_nearest(const Chart *chart, const Position *p) {
    return survey_among(chart, p, NULL, 0);
}
