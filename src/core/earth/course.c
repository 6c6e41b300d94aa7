#include "core/earth/course.h"

#include "core/earth/circle.h"
#include "core/earth/geodesic.h"
#include "core/earth/interception.h"
#include "core/number/print.h"

bool course_between(const Position *a, const Position *b, Extent extent, Course *course,
                    Error *error) {
    *course = (Course){*a, *b, way_between(a, b), 0, extent};
    // Between opposite latitudes a lone shortest way ends with the heading that it began with.
    const bool has_twin = a->lat == -b->lat && !position_equal(a, b) &&
                          (fabs(a->lat) == 90 || course->way.depart.y * course->way.arrive.y < 0);
    if (has_twin) {
        error_set(error, "%s,%s and ", PRINTED(a->lon), PRINTED(a->lat));
        return error_append(error,
                            "%s,%s are antipodes, or so nearly that no one way between them is the "
                            "shortest; put a point between them",
                            PRINTED(b->lon), PRINTED(b->lat));
    }
    return true;
}

bool course_around(const Position *centre, double radius, Course *course, Error *error) {
    *course = (Course){*centre, *centre, .radius = radius, .extent = EXTENT_SEGMENT};
    return radius <= LARGEST_CIRCLE ||
           error_set(error,
                     "a circle of radius %s m does not fit on the Earth; give at most %d metres",
                     PRINTED(radius), LARGEST_CIRCLE);
}

Foot course_foot(const Course *course, const Position *p) {
    if (course_is_point(course)) {
        const Way way = way_between(&course->a, p);
        return (Foot){FEATURE_START, course->a, 0, {0, 0}, way.length, way.depart, way.arrive};
    }
    return course->radius > 0 ? circle_foot(course, p) : intercept(course, p);
}

double course_along(const Course *course, const Foot *foot) {
    if (course->radius > 0) {
        return circle_along(course, foot->arc);
    }
    if (foot->arc == 0) {
        return 0;
    }
    const Geodesic g = geodesic_from(&course->a, course->way.depart);
    return foot->arc == course->way.arc ? course->way.length
                                        : geodesic_length(&g, geodesic_stretch(&g, foot->arc));
}

double course_length(const Course *course) {
    return course->radius > 0 ? circle_along(course, 2 * HALF_TURN) : course->way.length;
}
