#include "core/motion/swing.h"

enum { DEGREE = MOST_DEGREE - 1 };

static const double most_ticks = 0.5; // so it turns by well under a quarter

// One term of the product of two series.
static double product_term(const double *a, const double *b, int degree) {
    double sum = 0;
    for (int i = 0; i <= degree; i++) {
        sum += a[i] * b[degree - i];
    }
    return sum;
}

// Where the last two terms have shrunk to the rounding of the first two.
static double ticks_of_accuracy(const double *speed) {
    const double rounding = 0x1p-52 * (fabs(speed[0]) + fabs(speed[1]) * most_ticks);
    const double last = fabs(speed[DEGREE]) + fabs(speed[DEGREE - 1]) / most_ticks;
    return lesser(most_ticks, pow(rounding / last, 1.0 / DEGREE));
}

// Gravity has a part `along` the heading and a part `out` along the normal, and they turn with the
// ball:  along' = -bend v out,  out' = bend v along,  v' = along - friction * pressure,
// where pressure = -out - bend v².
void swing_start(Swing *swing, const Body *body, const Support *support) {
    const double bend = support->obstacle.bend;
    const double grip = 1 + body->friction;
    double *speed = swing->speed.terms;
    double *pressure = swing->pressure.terms;
    double along[DEGREE + 1] = {point_dot(body->gravity, support->heading)};
    double out[DEGREE + 1] = {point_dot(body->gravity, support->obstacle.normal)};
    speed[0] = point_length(body->velocity);
    swing->tick =
        1 / (fabs(bend) * speed[0] * grip + sqrt(fabs(bend) * point_length(body->gravity)) * grip);
    for (int i = 0; i < DEGREE; i++) {
        const double step = swing->tick / (i + 1);
        pressure[i] = -out[i] - bend * product_term(speed, speed, i);
        speed[i + 1] = (along[i] - body->friction * pressure[i]) * step;
        along[i + 1] = -bend * product_term(speed, out, i) * step;
        out[i + 1] = bend * product_term(speed, along, i) * step;
    }
    swing->distance.terms[0] = 0;
    for (int i = 0; i <= DEGREE; i++) {
        swing->distance.terms[i + 1] = speed[i] * swing->tick / (i + 1);
    }
    swing->distance.degree = DEGREE + 1;
    swing->speed.degree = DEGREE;
    swing->pressure.degree = DEGREE - 1;
    swing->span = ticks_of_accuracy(speed) * swing->tick;
}

double swing_time_to_cover(const Swing *swing, double distance, double until) {
    Polynomial left = {swing->distance.degree, {distance}};
    for (int i = 1; i <= left.degree; i++) {
        left.terms[i] = -swing->distance.terms[i];
    }
    return polynomial_at(&left, until / swing->tick) <= 0 ? swing_time_to_zero(swing, &left, until)
                                                          : INFINITY;
}
