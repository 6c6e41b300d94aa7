#include "core/earth/position.h"

#include "core/number/print.h"
#include "core/number/round.h"

Turn turn_of_degrees(double degrees) {
    const double quarters = round(degrees / 90);
    const Turn rest = turn_of((degrees - 90 * quarters) * DEGREE);
    const Turn whole[] = {{0, 1}, {1, 0}, {0, -1}, {-1, 0}};
    return turn_add(rest, whole[(int)quarters & 3]);
}

static bool degrees_fit(Point degrees) {
    return fabs(degrees.x) <= 360 && fabs(degrees.y) <= 90;
}

static bool refuse(Point degrees, Error *error) {
    if (fabs(degrees.y) > 90) {
        error_set(error, "the latitude %s is past 90; ", PRINTED(degrees.y));
    } else {
        error_set(error, "the longitude %s is past 360; ", PRINTED(degrees.x));
    }
    return error_append(error, "%s --earth takes x as longitude and y as latitude, in degrees",
                        fabs(degrees.y) <= 360 && fabs(degrees.x) <= 360
                            ? "are longitude and latitude swapped?"
                            : "is it projected?");
}

bool position_at(Point degrees, Position *position, Error *error) {
    if (!degrees_fit(degrees)) {
        return refuse(degrees, error);
    }
    const double lat = fabs(degrees.y) < BESIDE_POLE ? 0 : degrees.y; // its square would vanish
    const Turn latitude = turn_of_degrees(lat);
    position->lon = fabs(lat) == 90 ? 0 : longitude_wrap(degrees.x);
    position->lat = lat;
    position->reduced =
        turn_toward((1 - FLATTENING) * latitude.sin, greater(latitude.cos, BESIDE_POLE));
    return true;
}

bool position_of(Scratch *s, Vec degrees, Position *position, Error *error) {
    const ScratchMark mark = scratch_mark(s);
    const Point point = {exact_to_double(s, degrees.x), exact_to_double(s, degrees.y)};
    scratch_rewind(s, mark);
    return position_at(point, position, error);
}
