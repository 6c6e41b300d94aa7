// If a push along the normal will not do, rays look for the nearest room, and the best of them is
// then slid along the walls toward the start.
#include "core/earth/room.h"

#include "core/earth/geodesic.h"

enum { RAYS = 48, MOST_STRIDES = 100, HALVINGS = 50, SLIDES = 40 };

#define SNUG (MICROMETRE / 8)

typedef struct {
    const Clearance *start;
    double radius;
    Clearance best;
    double distance; // to the best, or INFINITY
} Search;

static Clearance walk(const Clearance *from, Point heading, double metres) {
    const Fix fix = geodesic_walk(&from->survey.p, heading, metres);
    return clearance_find(from->survey.chart, &fix.at, from->one_sided);
}

static bool is_clear(const Search *search, const Clearance *at) {
    return at->height > search->radius - SNUG;
}

static void offer(Search *search, const Clearance *at) {
    const double distance = way_between(&search->start->survey.p, &at->survey.p).length;
    if (is_clear(search, at) && distance < search->distance) {
        search->best = *at;
        search->distance = distance;
    }
}

// No room is nearer than the height is short of the radius, which sets the stride. One that is
// covered by the clear ground at its two ends has crossed no wall.
static void follow_ray(Search *search, Point heading) {
    const Clearance *start = search->start;
    const double least = (search->radius - start->height) / 16;
    Clearance now = *start;
    double travelled = 0;
    double stride = search->radius - now.height;
    for (int i = 0; i < MOST_STRIDES && stride > least / 16 && !is_clear(search, &now); i++) {
        if (travelled + stride > lesser(search->distance, HALF_TURN * POLAR_RADIUS)) {
            return;
        }
        const Clearance next = walk(start, heading, travelled + stride);
        const double cover = now.height + next.height + (now.height == 0 ? MICROMETRE : -SNUG);
        if (start->height < 0 || stride < cover) {
            travelled += stride;
            now = next;
            stride = greater(search->radius - now.height, least);
        } else {
            stride /= 2;
        }
    }
    offer(search, &now);
}

// Back along the ray, to where the circle just touches.
static void draw_back(Search *search) {
    const Point heading = way_between(&search->start->survey.p, &search->best.survey.p).depart;
    double blocked = 0;
    for (int i = 0; i < HALVINGS && search->best.height > search->radius + SNUG; i++) {
        const double middle = (blocked + search->distance) / 2;
        const Clearance there = walk(search->start, heading, middle);
        offer(search, &there);
        blocked = is_clear(search, &there) ? blocked : middle;
    }
}

// The step toward the start, of at most `reach` along the nearest wall, that would clear that wall
// and the one before it, were both straight.
static Point step_home(const Search *search, const Clearance *now, const Stroke *before,
                       double reach) {
    const Way home = way_between(&now->survey.p, &search->start->survey.p);
    const Point along = point_left(now->normal);
    const Point step =
        point_along(point_scale(now->normal, search->radius - now->height), along,
                    greater(-reach, lesser(home.length * point_dot(home.depart, along), reach)));
    if (before == NULL) {
        return step;
    }
    const Foot other = course_foot(&before->course, &now->survey.p);
    const double lack = search->radius - other.distance - point_dot(step, other.away);
    return lack > 0 ? point_along(step, along, lack / point_dot(along, other.away)) : step;
}

static void slide_home(Search *search) {
    Clearance now = search->best;
    const Stroke *before = NULL;
    double reach = search->distance * HALF_TURN / RAYS;
    for (int i = 0; i < SLIDES; i++, reach *= 0.8) {
        const Point step = step_home(search, &now, before, reach);
        const double length = point_length(step);
        if (!(length > SNUG && length < search->distance)) {
            return;
        }
        const Clearance next = walk(&now, point_unit(step), length);
        before = next.survey.stroke != now.survey.stroke ? now.survey.stroke : before;
        now = next;
        offer(search, &now);
    }
}

bool room_find(const Clearance *start, double radius, Position *centre) {
    const double depth = radius - start->height;
    *centre = start->survey.p;
    if (depth < MICROMETRE / 2 || point_extent(start->normal) == 0) {
        return depth < MICROMETRE / 2;
    }
    Search search = {start, radius, .distance = INFINITY};
    follow_ray(&search, start->normal);
    if (search.distance > depth + MICROMETRE) {
        for (int i = 1; i < RAYS; i++) {
            const Turn turn = turn_of(2 * HALF_TURN * i / RAYS);
            follow_ray(&search, point_along(point_scale(start->normal, turn.cos),
                                            point_left(start->normal), turn.sin));
        }
        if (isinf(search.distance)) {
            return false;
        }
        slide_home(&search);
        draw_back(&search);
    }
    *centre = search.best.survey.p;
    return true;
}
