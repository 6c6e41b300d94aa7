// When a circle in flight touches a round face.
#include "core/shape/arc.h"

#include "core/number/round.h"
#include "core/number/square_root.h"

enum { TIME_DIGITS = 110 }; // more than can be typed

// The centre's radial squared is speed2 t² - 2 lead t + start2, all magnified.
typedef struct {
    Exact speed2, lead, start2;
} Pass;

// A crossing of a rim whose radius has a root is a root of a root, so it is rounded: late, so that
// the circle does touch. The digits cover a flight that is long beside the ball or the crossing.
static Surd late_crossing(Scratch *s, const Pass *pass, Surd rim2, Surd room, int way,
                          Exact radius) {
    const int half = surd_order(s, room) / 2;
    const int ball =
        surd_order(s, surd_of(exact_mul(s, exact_square(s, radius), pass->speed2))) / 2;
    const int far = exact_is_zero(pass->lead) ? half : surd_order(s, surd_of(pass->lead));
    const int span = (far > half ? far : half) - (ball < half ? ball : half);
    const int digits = TIME_DIGITS + span;
    const Surd spread = surd_scale(s, surd_sqrt(s, room, digits + 2), exact_int(way));
    // The product of the two times is known, so the one that would cancel comes from the other.
    const Surd time =
        way * exact_sign(pass->lead) >= 0
            ? surd_div(s, surd_add_exact(s, spread, pass->lead), surd_of(pass->speed2))
            : surd_div(s, surd_sub_exact(s, rim2, pass->start2),
                       surd_sub_exact(s, spread, pass->lead));
    const Exact rounded = surd_round(s, time, digits + 2);
    return surd_of(exact_add(s, rounded, exact_shift(exact_abs(rounded), -digits)));
}

// When the centre comes within the radius of the circle: from outside for a way of -1, and for 1
// from within, once it is past its closest. False if it never does from outside.
static bool first_in_reach(Scratch *s, const Arc *arc, const Pass *pass, Exact radius, int way,
                           Surd *time) {
    const Surd rim = arc_radius_plus(s, arc, exact_times_sign(radius, -way));
    const Surd rim2 = exact_is_zero(radius) ? surd_of(arc->radius2) : surd_mul(s, rim, rim);
    const Surd room =
        surd_add_exact(s, surd_scale(s, surd_sub_exact(s, rim2, pass->start2), pass->speed2),
                       exact_square(s, pass->lead));
    if (surd_sign(s, rim) <= 0 || surd_sign(s, room) <= 0) {
        *time = surd_fraction(pass->lead, pass->speed2);
        return way > 0 || exact_is_zero(radius);
    }
    *time = surd_is_fraction(room)
                ? (Surd){pass->lead, exact_int(way), room.a, pass->speed2}
                : late_crossing(s, pass, rim2, room, way, exact_mul(s, radius, arc->scale));
    return true;
}

// Takes a time by which the centre has come in reach.
static FaceTouch touch_at(Scratch *s, const Edge *edge, const Flight *flight, int side, Surd time) {
    const SurdVec centre = surd_vec_along(s, flight->origin, flight->velocity, time);
    SurdProjection projection;
    arc_project_surd(s, edge, &centre, &projection);
    const bool is_within = side == edge->arc->sense;
    const bool is_point = exact_is_zero(flight->radius);
    const int closing =
        (is_within ? 1 : -1) * surd_vec_lean(s, &projection.offset, flight->velocity);
    if (projection.side == -side || (is_point && projection.side != 0) ||
        !projection.is_nearest[FEATURE_FACE] || closing < 0) {
        return FACE_MISSED;
    }
    return closing > 0 ? FACE_STRUCK : is_within || is_point ? FACE_GLANCED : FACE_MISSED;
}

FaceTouch arc_touch_face(Scratch *s, const Edge *edge, const Flight *flight, int side, Surd *time) {
    const Arc *arc = edge->arc;
    const Vec start = arc_radial(s, arc, flight->origin);
    const Vec velocity = vec_scale(s, flight->velocity, arc->scale);
    const Pass pass = {vec_dot(s, velocity, velocity), exact_negate(vec_dot(s, start, velocity)),
                       vec_dot(s, start, start)};
    Surd reached;
    if (!first_in_reach(s, arc, &pass, flight->radius, side == arc->sense ? 1 : -1, &reached)) {
        return FACE_MISSED;
    }
    *time = surd_max(s, reached, *time);
    const FaceTouch touch = touch_at(s, edge, flight, side, *time);
    const int spin = vec_turn(s, start, velocity);
    if (touch != FACE_MISSED || spin == 0 || vec_is_zero(edge->ab)) {
        return touch;
    }
    // It may yet come abreast of the face, over the end that it is going round toward.
    const Vec end =
        arc_radial(s, arc, edge_vertex(s, edge, spin == arc->sense ? FEATURE_START : FEATURE_END));
    if (vec_turn(s, end, velocity) != spin) {
        return FACE_MISSED;
    }
    const Surd abreast = surd_fraction(vec_cross(s, start, end), vec_cross(s, end, velocity));
    const bool is_later = surd_compare(s, abreast, *time) > 0;
    *time = abreast;
    return is_later ? touch_at(s, edge, flight, side, abreast) : FACE_MISSED;
}
