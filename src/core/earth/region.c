#include "core/earth/region.h"

#include "core/earth/geodesic.h"

#define LEAST_METRES_A_DEGREE 110000 // of latitude

static double degrees_east(const Course *course) {
    return longitude_wrap(course->b.lon - course->a.lon);
}

static Bounds disc_bounds(const Course *circle) {
    const double lat = circle->a.lat;
    const double rise = circle->radius / LEAST_METRES_A_DEGREE;
    if (fabs(lat) + rise >= 90) {
        return (Bounds){{-180, lat - rise}, {180, lat + rise}};
    }
    const double reach = lesser(rise / cos((fabs(lat) + rise) * DEGREE), 180);
    const double west = longitude_wrap(circle->a.lon - reach);
    return (Bounds){{west, lat - rise}, {west + 2 * reach, lat + rise}};
}

Bounds course_bounds(const Course *course) {
    if (course->radius > 0) {
        return disc_bounds(course);
    }
    const bool runs_east = degrees_east(course) > 0;
    const double west = runs_east ? course->a.lon : course->b.lon;
    const double east = runs_east ? course->b.lon : course->a.lon;
    Bounds bounds = bounds_around((Point){west, course->a.lat},
                                  (Point){east < west ? east + 360 : east, course->b.lat});
    const Way *way = &course->way;
    if (way->depart.y * way->arrive.y < 0) {
        const Geodesic g = geodesic_from(&course->a, way->depart);
        const Point summit = {west, copysign(geodesic_summit(&g), way->depart.y)};
        bounds = bounds_join(bounds, (Bounds){summit, summit});
    }
    return bounds;
}

// The area between a course and the South Pole on the unit sphere, negative if it runs west.
static double area_to_south(const Course *course) {
    const double radians = degrees_east(course) * DEGREE;
    const Turn half = turn_of(radians / 2);
    const double a = course->a.reduced.sin / (1 + course->a.reduced.cos);
    const double b = course->b.reduced.sin / (1 + course->b.reduced.cos);
    return radians + 2 * atan2(half.sin * (a + b), half.cos * (1 + a * b));
}

void region_add_ring(Chart *chart, uint32_t first, bool is_hole) {
    Stroke *const start = &chart->strokes[first];
    Stroke *const end = &chart->strokes[chart->stroke_count];
    Bounds bounds = course_bounds(&start->course);
    double area = 0; // of the side without the North Pole; negative if that is on the left
    double degrees = 0;
    for (const Stroke *stroke = start; stroke < end; stroke++) {
        bounds = bounds_join(bounds, course_bounds(&stroke->course));
        area += area_to_south(&stroke->course);
        degrees += degrees_east(&stroke->course);
    }
    const bool holds_north = fabs(area) > 2 * HALF_TURN;
    const bool holds_south = holds_north != (fabs(degrees) > 180);
    if (holds_north || holds_south) {
        bounds = (Bounds){{-180, holds_south ? -90 : bounds.low.y},
                          {180, holds_north ? 90 : bounds.high.y}};
    }
    for (Stroke *stroke = start; stroke < end; stroke++) {
        stroke->holds_left = ((area <= 0) != holds_north) != is_hole;
    }
    if (!is_hole) {
        chart->regions[chart->region_count] = (Region){bounds, first, chart->region_count, false};
        chart->region_count++;
    }
    Region *region = &chart->regions[chart->region_count - 1];
    region->bounds = bounds_join(region->bounds, bounds);
    region->holds_north_pole ^= holds_north;
}

// `lon` is P's longitude, or a whole turn more. An edge has its west end, and not its east.
static bool crosses_north_of(const Course *course, const Position *p, double lon) {
    const bool runs_east = degrees_east(course) > 0;
    const Position *west = runs_east ? &course->a : &course->b;
    const Position *east = runs_east ? &course->b : &course->a;
    const bool wraps = east->lon < west->lon;
    if (lon == p->lon ? lon < west->lon || (!wraps && lon >= east->lon)
                      : !wraps || p->lon >= east->lon) {
        return false;
    }
    // By way of a pole, it crosses every meridian there.
    if (fabs(west->lat) == 90 || fabs(east->lat) == 90 || degrees_east(course) == 180) {
        return west->lat + east->lat > 0;
    }
    const Bounds bounds = course_bounds(course);
    if (p->lat < bounds.low.y || p->lat > bounds.high.y) {
        return p->lat < bounds.low.y;
    }
    return point_cross(way_between(west, east).depart, way_between(west, p).depart) < 0;
}

static bool has_odd_crossings(const Chart *chart, uint32_t region, const Position *p, double lon) {
    const Bvh *tree = &chart->stroke_tree;
    const Bounds ray = {{lon, p->lat}, {lon, chart->regions[region].bounds.high.y}};
    bool is_odd = false;
    BvhSearch search;
    bvh_search_start(&search, tree);
    for (Branch leaf; bvh_search_next(&search, tree, &ray, &leaf);) {
        for (uint32_t i = leaf.first; i < leaf.first + leaf.count; i++) {
            const Stroke *stroke = &chart->strokes[tree->items[i]];
            is_odd ^= stroke->region == region && crosses_north_of(&stroke->course, p, lon);
        }
    }
    return is_odd;
}

bool region_holds(const Chart *chart, uint32_t region, const Position *p) {
    const Region *own = &chart->regions[region];
    const Course *first = &chart->strokes[own->first].course;
    if (first->radius > 0) {
        return way_between(&first->a, p).length < first->radius;
    }
    if (p->lat < own->bounds.low.y || p->lat > own->bounds.high.y) {
        return false;
    }
    return (own->holds_north_pole != has_odd_crossings(chart, region, p, p->lon)) !=
           has_odd_crossings(chart, region, p, p->lon + 360);
}

static bool visit_at(const Chart *chart, const Position *p, double lon, RegionVisitor visit,
                     void *context) {
    const Bvh *tree = &chart->region_tree;
    const Bounds at = {{lon, p->lat}, {lon, p->lat}};
    BvhSearch search;
    bvh_search_start(&search, tree);
    for (Branch leaf; bvh_search_next(&search, tree, &at, &leaf);) {
        for (uint32_t i = leaf.first; i < leaf.first + leaf.count; i++) {
            const uint32_t region = tree->items[i];
            const Bounds *bounds = &chart->regions[region].bounds;
            const bool was_tried = lon != p->lon && bounds->low.x <= p->lon;
            if (!was_tried && bounds_overlap(*bounds, at) && region_holds(chart, region, p) &&
                visit(context, region)) {
                return true;
            }
        }
    }
    return false;
}

bool region_visit_holders(const Chart *chart, const Position *p, RegionVisitor visit,
                          void *context) {
    return chart->region_count > 0 && (visit_at(chart, p, p->lon, visit, context) ||
                                       visit_at(chart, p, p->lon + 360, visit, context));
}
