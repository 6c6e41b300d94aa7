#include "commands/bearing.h"

#include "commands/earth.h"

// On the Earth a bearing keeps 9 decimals. The last is at most about 0.1 mm at the far end.
#define EARTH_BEARING_SCALE 1e9

// Returns 0 for an angle that would be printed as 360 at the job's precision, and otherwise the
// angle itself.
static double wrap_printed_turn(const Job *job, double degrees) {
    const bool prints_as_360 =
        degrees > 359 &&
        memcmp(printed(degrees, options_decimals(job->options)).string, "360", 3) == 0;
    return prints_as_360 ? 0 : degrees;
}

// Swapping x and y turns an angle anticlockwise from x into one clockwise from y.
Angle bearing_of(Scratch *s, const Job *job, const SurdVec *direction) {
    Angle angle = angle_from_vector(s, surd_vec_y(direction), surd_vec_x(direction));
    angle.degrees = wrap_printed_turn(job, angle.degrees + (angle.degrees < 0 ? 360 : 0));
    return angle;
}

Value bearing_on_earth(const Job *job, Vec2d heading, double metres) {
    if (to_micrometres(metres) == 0) {
        return value_empty();
    }
    const double azimuth = atan2(heading.x, heading.y) / RADIANS_PER_DEGREE;
    const double degrees = azimuth + (azimuth < 0 ? 360 : 0);
    return value_of_double(
        wrap_printed_turn(job, round(degrees * EARTH_BEARING_SCALE) / EARTH_BEARING_SCALE));
}
