#include "core/earth/survey.h"

#include "core/earth/region.h"

enum { MOST_WAITING = 16 };

typedef struct {
    const Stroke *stroke;
    double least; // distance through space
} Candidate;

// Measuring over the ground is slow, so strokes wait while chords rule out as many as they can.
typedef struct {
    Survey best;
    Spot spot;
    StrokeFilter counts;
    uint32_t which;
    double reach; // through space: nothing beyond it is nearer than what has been seen
    double doubt; // how loose that bound is, over the ground
    Candidate waiting[MOST_WAITING];
    size_t waiting_count;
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
    if (best->stroke == NULL || gain >= MICROMETRE ||
        (gain > -MICROMETRE && wins_tie(best, stroke, &foot))) {
        const double radians = foot.distance / EQUATORIAL_RADIUS;
        best->stroke = stroke;
        best->foot = foot;
        search->reach = lesser(search->reach, longest_chord(foot.distance) + MICROMETRE);
        search->doubt = foot.distance * radians * radians * FLATTENING;
    }
}

static void measure_waiting(Search *search) {
    while (search->waiting_count > 0) {
        const Candidate *nearest = &search->waiting[--search->waiting_count];
        if (nearest->least <= search->reach) {
            measure(search, nearest->stroke);
        }
    }
}

// The nearest is kept last.
static void add_waiting(Search *search, Candidate candidate) {
    size_t at = search->waiting_count++;
    for (; at > 0 && search->waiting[at - 1].least < candidate.least; at--) {
        search->waiting[at] = search->waiting[at - 1];
    }
    search->waiting[at] = candidate;
    if (search->waiting_count == MOST_WAITING) {
        measure_waiting(search);
    }
}

static void visit_leaf(Search *search, Branch leaf) {
    const Chart *chart = search->best.chart;
    double surest = INFINITY;
    for (uint32_t i = leaf.first; i < leaf.first + leaf.count; i++) {
        const Chord *chord = &chart->chords[i];
        const double distance = sqrt(chord_distance2(chord, &search->spot));
        const Stroke *stroke = &chart->strokes[chart->stroke_tree.items[i]];
        if (distance - chord->bulge <= search->reach &&
            (search->counts == NULL || search->counts(chart, stroke, search->which))) {
            surest = lesser(surest, distance + chord->bulge);
            add_waiting(search, (Candidate){stroke, distance - chord->bulge});
        }
    }
    if (surest < search->reach) {
        search->reach = lesser(search->reach, longest_rival_chord(surest) + MICROMETRE);
    }
}

// Chords tell less the longer they are. A branch that is smaller than their doubt is ruled out by
// the true distance to one of its points.
static bool is_surely_farther(const Search *search, Branch branch) {
    const Chart *chart = search->best.chart;
    const double size = cuboid_diagonal(&chart->cuboids[branch.number]);
    const Stroke *any = &chart->strokes[chart->stroke_tree.items[branch.first]];
    return size < search->doubt &&
           way_between(&any->course.a, &search->best.p).length - 1.01 * size >
               search->best.foot.distance;
}

// A large chart outgrows the cache, so what lies under a branch's halves is sent for early.
ALWAYS_INLINE void fetch_below(const Chart *chart, Branch branch) {
    if (branch_is_leaf(branch_high(branch))) {
        for (uint32_t i = 0; i < branch.count; i++) {
            __builtin_prefetch(&chart->chords[branch.first + i]);
        }
    } else {
        for (size_t i = 0; i < 4; i++) {
            __builtin_prefetch(&chart->cuboids[(size_t)branch.number * 4 + i].high);
        }
    }
}

static void visit(Search *search, Branch branch) {
    if (search->doubt > 0 && is_surely_farther(search, branch)) {
        return;
    }
    if (branch_is_leaf(branch)) {
        visit_leaf(search, branch);
        return;
    }
    fetch_below(search->best.chart, branch);
    const Cuboid *cuboids = &search->best.chart->cuboids[(size_t)branch.number * 2];
    const double low2 = cuboid_distance2(&cuboids[0], &search->spot);
    const double high2 = cuboid_distance2(&cuboids[1], &search->spot);
    const bool low_first = low2 <= high2;
    if (lesser(low2, high2) <= search->reach * search->reach) {
        visit(search, low_first ? branch_low(branch) : branch_high(branch));
    }
    if (greater(low2, high2) <= search->reach * search->reach) {
        visit(search, low_first ? branch_high(branch) : branch_low(branch));
    }
}

Survey survey_among(const Chart *chart, const Position *p, StrokeFilter counts, uint32_t which) {
    if (chart->stroke_count == 1 && counts == NULL) {
        return (Survey){chart, *p, chart->strokes, course_foot(&chart->strokes->course, p)};
    }
    Search search = {{chart, *p, .foot.distance = INFINITY}, spot_of(p), counts, which, INFINITY};
    visit(&search, bvh_root(&chart->stroke_tree));
    measure_waiting(&search);
    return search.best;
}

Survey survey_nearest(const Chart *chart, const Position *p) {
    return survey_among(chart, p, NULL, 0);
}
