#include "core/aim/images.h"

#include "core/number/round.h"

// An image is exact while it has at most EXACT_DIGITS. Otherwise it is good to ROUNDED_DIGITS.
enum { EXACT_DIGITS = 200, ROUNDED_DIGITS = 60, NOISE_DIGITS = 10 };

// In a box, each axis is unfolded alone, so the images are a lattice

// The distance to the image along one axis, after |count| bounces of which the first is off the
// high side if the count is positive. Each stretch counts 1/E times as much as the one before, so
// the whole crossings add up as a geometric series.
static Exact unfold_axis(Scratch *s, const AimRequest *request, Axis axis, int count) {
    const AxisRange range = world_axis_range(s, request->world, request->radius, axis);
    const Exact from = exact_vec_component(request->from, axis);
    const Exact to = exact_vec_component(request->to, axis);
    if (count == 0) {
        return exact_sub(s, to, from);
    }
    const int bounces = count < 0 ? -count : count;
    const Exact first_side = count > 0 ? range.high : range.low;
    const Exact last_side = (count > 0) == (bounces % 2 == 1) ? range.high : range.low;
    const Exact e = request->world->restitution;
    const Exact loss = exact_sub(s, exact_int(1), e);
    const Exact decay = exact_power(s, e, bounces, EXACT_DIGITS);
    const Exact crossings = exact_is_zero(loss) ? exact_int(bounces - 1)
                                                : exact_divide(s, exact_sub(s, e, decay), loss);
    const Exact rest = exact_add(s, exact_mul(s, crossings, exact_sub(s, range.high, range.low)),
                                 exact_abs(exact_sub(s, to, last_side)));
    const Surd length =
        surd_add_exact(s, surd_fraction(rest, decay), exact_abs(exact_sub(s, first_side, from)));
    return exact_times_sign(surd_to_rational(s, length, ROUNDED_DIGITS), count < 0 ? -1 : 1);
}

static bool search_lattice(Scratch *s, const ImageSearch *search) {
    const AimRequest *request = search->request;
    for (int across = -request->bounces; across <= request->bounces; across++) {
        const int rest = request->bounces - (across < 0 ? -across : across);
        for (int up = -rest; up <= rest; up += rest > 0 ? 2 * rest : 1) {
            const ScratchMark mark = scratch_mark(s);
            const ExactVec offset = {unfold_axis(s, request, AXIS_X, across),
                                     unfold_axis(s, request, AXIS_Y, up)};
            if (!search->propose(search->context, mark, (Image){offset})) {
                return false;
            }
        }
    }
    return true;
}

// Among other walls, the images come from beam tracing (Heckbert and Hanrahan), in doubles. A beam
// is a wedge of rays that have all bounced off the same faces. It is split among the faces that it
// can see, and each piece is reflected. Only the images that are in a beam at the end are worked
// out exactly. Round walls and vertices cast no shadow here, which at worst proposes too much.

#define ROUNDING 1e-12 // relative; a narrower beam is dropped, and a nearer wall is touched
#define MARGIN 1e-9    // relative; a point that is this near to a beam may be in it

// Work is counted in looks at an edge, of which there are some hundred million in a second. It is
// metered because images_max_bounces predicts it only for a room; scattered walls can take more.
enum { MAX_WORK = 500000000, SHORT_WORK = 5000000, WORK_PER_EXACT_BOUNCE = 300, MAX_SPANS = 20000 };

// The rays are apex + t d(u), where d(u) runs anticlockwise from rays[0] to rays[1] as u goes from
// 0 to 1. The apex is an image of P, and the rays are real from where they cross the latest face.
typedef struct {
    Vec2d apex, rays[2];
    Vec2d normal; // of that face, or zero before the first bounce
    double depth; // of the apex behind it
} Beam;

// A range of u. It is empty if low > high.
typedef struct {
    double low, high;
} Interval;

// The part of a beam that hits one side of an edge, moved out by the ball's radius.
typedef struct SCRATCH_ITEM {
    uint32_t edge;
    int side;
    Vec2d normal;
    double height;  // of the apex above the face
    double rate[2]; // at which each outer ray nears it, so a ray hits at t = height / rate(u)
    Interval seen;
} Span;

typedef struct {
    Scratch *s;
    const ImageSearch *search;
    const AimRequest *request;
    const FloatEdge *edges;
    uint32_t edge_count;
    Vec2d target;
    double radius, restitution;
    uint32_t route[MAX_AIM_BOUNCES]; // the edges that the present beam has bounced off
    bool is_left[MAX_AIM_BOUNCES];   // and on which side of each
    const Span *end_of_spans;
    int64_t work_left;
} Tracer;

// Mirrors a point in the first `count` faces, last first, and proposes that image.
static bool propose_image(Tracer *t, ExactVec point, int count, bool is_of_vertex) {
    Scratch *s = t->s;
    const AimRequest *request = t->request;
    const ScratchMark mark = scratch_mark(s);
    const Exact e = request->world->restitution;
    bool is_rounded = false;
    for (int i = count - 1; i >= 0; i--) {
        const Edge edge = wall_edge(s, request->world->wall->exact, t->route[i]);
        const Surd height = {exact_vec_cross(s, edge.ab, exact_vec_sub(s, point, edge.a)),
                             exact_times_sign(request->radius, t->is_left[i] ? -1 : 1),
                             edge.length2, edge.length2};
        const Surd move = surd_mul(s, height, surd_fraction(exact_add(s, exact_int(1), e), e));
        Exact amount;
        if (!surd_to_exact(s, move, &amount) || exact_digits(amount) > EXACT_DIGITS) {
            amount = surd_round(s, move, ROUNDED_DIGITS);
            is_rounded = true;
        }
        point = exact_vec_sub(s, point, exact_vec_scale(s, exact_vec_perp(edge.ab), amount));
        EXACT_KEEP(s, mark, EXACT_VEC_PARTS(point));
    }
    ExactVec offset = exact_vec_sub(s, point, request->from);
    if (is_rounded && !exact_vec_is_zero(offset)) { // so that a zero comes out as zero
        const int order = surd_order(s, surd_root(exact_vec_dot(s, offset, offset)));
        const SurdVec full = surd_vec_of(offset);
        offset = surd_vec_round_to(s, &full, order - ROUNDED_DIGITS + NOISE_DIGITS);
    }
    t->work_left -= (int64_t)WORK_PER_EXACT_BOUNCE * (count + request->bounces);
    return t->search->propose(t->search->context, mark, (Image){offset, is_of_vertex, t->route});
}

// Liang-Barsky clipping: keeps the part of an interval where a linear function of u, given at 0 and
// 1, is not negative.
static void clip(Interval *interval, double at_0, double at_1) {
    if (at_0 < 0 && at_1 < 0) {
        interval->high = -1;
    } else if (at_0 < 0) {
        interval->low = max_double(interval->low, at_0 / (at_0 - at_1));
    } else if (at_1 < 0) {
        interval->high = min_double(interval->high, at_0 / (at_0 - at_1));
    }
}

// Returns whether any of the beam hits this side of a flat edge, if nothing is in the way.
static bool find_span(const Tracer *t, const Beam *beam, uint32_t index, int side, Span *span) {
    const FloatEdge *edge = &t->edges[index];
    const Vec2d *rays = beam->rays;
    const Vec2d normal = vec2d_scale(vec2d_perp(edge->tangents[0]), side);
    const double height = side * edge->height + vec2d_dot(normal, beam->apex) - t->radius;
    const double slop = ROUNDING * (fabs(edge->height) + vec2d_max_norm(beam->apex));
    if (height < -slop) {
        return false;
    }
    Interval seen = {0, 1};
    const Vec2d apex = vec2d_mul_add(beam->apex, normal, -t->radius);
    for (int end = 0; end < 2; end++) {
        const Vec2d way = vec2d_scale(vec2d_sub(edge->ends[end], apex), end == 0 ? side : -side);
        if (isfinite(way.x + way.y)) {
            clip(&seen, vec2d_cross(way, rays[0]), vec2d_cross(way, rays[1]));
        }
    }
    const bool is_back_of_latest = vec2d_max_norm(vec2d_add(normal, beam->normal)) <= ROUNDING &&
                                   fabs(height - beam->depth) <= slop;
    if (seen.low >= seen.high || is_back_of_latest) {
        return false;
    }
    *span = (Span){index,
                   side,
                   normal,
                   height > slop ? height : 0,
                   {-vec2d_dot(normal, rays[0]), -vec2d_dot(normal, rays[1])},
                   seen};
    clip(&span->seen, span->rate[0], span->rate[1]);
    clip(&span->seen, // the hit comes after the latest bounce
         span->height * vec2d_dot(beam->normal, rays[0]) - beam->depth * span->rate[0],
         span->height * vec2d_dot(beam->normal, rays[1]) - beam->depth * span->rate[1]);
    return span->seen.low < span->seen.high;
}

// Where another face is hit first. Of two that coincide, the first in the file hides the other. One
// that P lies on hides nothing, since P may be on either side of it.
static Interval shadow_on(const Span *span, const Span *other) {
    Interval shadow = other->seen;
    const bool coincide = vec2d_max_norm(vec2d_sub(span->normal, other->normal)) <= ROUNDING &&
                          fabs(span->height - other->height) <= ROUNDING * span->height;
    if (coincide ? other >= span : other->height == 0) {
        shadow.high = -1;
    } else if (!coincide) {
        clip(&shadow, span->height * other->rate[0] - other->height * span->rate[0],
             span->height * other->rate[1] - other->height * span->rate[1]);
    }
    return shadow;
}

// Occlusion culling: trims the ends of a span that are in shadow, across any gap of up to
// `min_width`. A shadow in its middle is left, so that no sequence of faces is followed twice. The
// passes go forward and back in turn, since a wall's edges cast their shadows in one order or the
// other.
static void trim_span(Tracer *t, Span *span, const Span *spans, size_t count, double min_width) {
    Interval *seen = &span->seen;
    bool has_changed = !t->search->sees_through_walls;
    for (bool is_forward = true; has_changed && seen->high - seen->low > min_width;
         is_forward = !is_forward) {
        has_changed = false;
        t->work_left -= (int64_t)count;
        for (size_t i = 0; i < count; i++) {
            const Span *other = &spans[is_forward ? i : count - 1 - i];
            if (other->seen.low >= seen->high || other->seen.high <= seen->low) {
                continue;
            }
            const Interval shadow = shadow_on(span, other);
            if (shadow.low <= seen->low + min_width &&
                shadow.high > max_double(shadow.low, seen->low)) {
                seen->low = shadow.high;
                has_changed = true;
            } else if (shadow.high >= seen->high - min_width &&
                       shadow.low < min_double(shadow.high, seen->high)) {
                seen->high = shadow.low;
                has_changed = true;
            }
        }
    }
}

// Whether a ray that meets this vertex comes from inside a square corner. It then turns straight
// back, whichever face it bounces off first.
static bool enters_square_corner(const Tracer *t, uint32_t vertex, Vec2d ray) {
    const Wall *wall = t->request->world->wall->exact;
    const Part *part = wall_part_of(wall, vertex);
    const bool closes = part_is_closed(part) && vertex == part->first + part->count - 1;
    const uint32_t after = closes ? part->first : vertex;
    const uint32_t before = wall_neighbour(wall, after, FEATURE_START);
    if (before == NO_EDGE || t->edges[before].face != FACE_FLAT ||
        t->edges[after].face != FACE_FLAT) {
        return false;
    }
    const Vec2d in = t->edges[before].tangents[0];
    const Vec2d out = t->edges[after].tangents[0];
    return fabs(vec2d_dot(in, out)) <= ROUNDING && vec2d_dot(ray, in) > MARGIN &&
           vec2d_dot(ray, out) < -MARGIN;
}

// A shot that meets one vertex exactly is at the side of a beam, and is found with it. One that
// meets two may be in no beam: it can pass between two corners that it grazes, or bounce one way at
// the first corner and the other way at the second. So if a ray that bounds a beam meets a second
// vertex, it is proposed alone. `vertices_met` is 1 if the ray was a bound before this stretch too.
static bool propose_ray(Tracer *t, const Beam *beam, Vec2d ray, int vertices_met, int bounces) {
    if (t->radius != 0 || t->search->sees_through_walls) {
        return true;
    }
    Vec2d first = {NAN, NAN};
    t->work_left -= t->edge_count;
    for (uint32_t i = 0; i < t->edge_count; i++) {
        const Vec2d way = vec2d_sub(t->edges[i].ends[0], beam->apex);
        const double margin = MARGIN * vec2d_max_norm(way);
        const bool is_ahead = bounces > 0 ? vec2d_dot(beam->normal, way) > beam->depth + margin
                                          : vec2d_dot(ray, way) > 0;
        if (is_ahead && fabs(vec2d_cross(ray, way)) < margin && isfinite(margin) &&
            (way.x != first.x || way.y != first.y) && !enters_square_corner(t, i, ray)) {
            if (++vertices_met == 2) {
                const Wall *wall = t->request->world->wall->exact;
                return propose_image(t, wall->vertices[i].at, bounces, true);
            }
            first = way;
        }
    }
    return true;
}

static bool holds_target(const Tracer *t, const Beam *beam) {
    const Vec2d way = vec2d_sub(t->target, beam->apex);
    const double margin = MARGIN * (vec2d_max_norm(t->target) + vec2d_max_norm(beam->apex));
    return vec2d_cross(beam->rays[0], way) >= -margin &&
           vec2d_cross(way, beam->rays[1]) >= -margin &&
           vec2d_dot(beam->normal, way) >= beam->depth - margin;
}

// Follows a beam that has made this many bounces. Its spans are listed from `spans` on.
static bool trace(Tracer *t, const Beam *beam, int bounces, Span *spans) {
    if (bounces == t->request->bounces) {
        return !holds_target(t, beam) || propose_image(t, t->request->to, bounces, false);
    }
    size_t count = 0;
    t->work_left -= 4 * (int64_t)t->edge_count;
    for (uint32_t i = 0; i < t->edge_count; i++) {
        for (int side = -1; side <= 1 && t->edges[i].face == FACE_FLAT; side += 2) {
            if (spans + count == t->end_of_spans) {
                return false;
            }
            count += find_span(t, beam, i, side, &spans[count]);
        }
    }
    const double min_width = ROUNDING / vec2d_length(vec2d_sub(beam->rays[1], beam->rays[0]));
    for (Span *span = spans; span < spans + count; span++) {
        trim_span(t, span, spans, count, min_width);
        if (span->seen.high - span->seen.low <= min_width) {
            continue;
        }
        const double rebound = -(1 + t->restitution);
        Beam reflected = {vec2d_mul_add(beam->apex, span->normal, rebound * span->height),
                          .normal = span->normal, .depth = t->restitution * span->height};
        for (int end = 0; end < 2; end++) {
            const double u = end == 0 ? span->seen.low : span->seen.high;
            const Vec2d ray = vec2d_lerp(beam->rays[0], beam->rays[1], u);
            reflected.rays[1 - end] = vec2d_normalize(
                vec2d_mul_add(ray, span->normal, rebound * vec2d_dot(ray, span->normal)));
            if (!propose_ray(t, beam, ray, fabs(u - end) <= min_width, bounces)) {
                return false;
            }
        }
        t->route[bounces] = span->edge;
        t->is_left[bounces] = span->side > 0;
        if (t->work_left < 0 || !trace(t, &reflected, bounces + 1, spans + count)) {
            return false;
        }
    }
    return true;
}

static bool search_beams(Scratch *s, const ImageSearch *search) {
    const AimRequest *request = search->request;
    const FloatWall *wall = request->world->wall;
    const SurdVec from = surd_vec_of(request->from);
    const SurdVec to = surd_vec_of(request->to);
    const size_t needed = 2 * wall->exact->vertex_count * (size_t)request->bounces + 1;
    const size_t capacity = needed < MAX_SPANS ? needed : MAX_SPANS;
    Span *spans = (Span *)scratch_take(s, capacity * sizeof(Span) / sizeof(Limb));
    if (spans == NULL) {
        return false;
    }
    Tracer tracer = {s,
                     search,
                     request,
                     wall->edges,
                     (uint32_t)wall->exact->vertex_count,
                     float_wall_point(s, wall, &to, wall->length_exponent),
                     dd_to_double_scaled(dd_from_exact(request->radius), -wall->length_exponent),
                     exact_to_double(s, request->world->restitution),
                     .end_of_spans = spans + capacity,
                     .work_left = search->sees_through_walls ? SHORT_WORK : MAX_WORK};
    Beam beam = {float_wall_point(s, wall, &from, wall->length_exponent), {{0, -1}, {1, 0}}};
    for (int quadrant = 0; quadrant < 4; quadrant++) {
        beam.rays[0] = beam.rays[1];
        beam.rays[1] = vec2d_perp(beam.rays[0]);
        if (!trace(&tracer, &beam, 0, spans)) {
            return false;
        }
    }
    return true;
}

bool images_search(Scratch *s, const ImageSearch *search) {
    const AimRequest *request = search->request;
    assert(request->bounces >= 1 && request->bounces <= MAX_AIM_BOUNCES);
    assert(exact_sign(request->world->restitution) > 0);
    return request->world->mode == RUN_ARENA ? search_beams(s, search) : search_lattice(s, search);
}

// In a room of V vertices, the beams with up to N bounces number about V N³, and each looks at
// every edge. In a box, shots that lose speed may have to be followed one bounce at a time. Each
// bounce can also magnify an error of rounding by 1/E.
int images_max_bounces(Scratch *s, const World *world, const Wall *wall, const char **reason) {
    const bool is_arena = world->mode == RUN_ARENA;
    const double max_cost = 2e8; // of V² N³
    const double vertices = fmax(1, (double)wall->vertex_count);
    const double e = exact_to_double(s, world->restitution);
    const bool loses_speed = e > 0 && exact_compare(s, world->restitution, exact_int(1)) < 0;
    double limit = loses_speed ? MAX_AIM_BOUNCES / 10.0 : MAX_AIM_BOUNCES;
    *reason = "at a restitution below 1, since the search would be too long";
    if (is_arena) {
        limit = cbrt(max_cost / (vertices * vertices));
        *reason = "among this many walls, since the search would be too long";
    }
    const double least_order = is_arena ? -6 : -100; // of E to the power N
    if (loses_speed && limit * log10(e) < least_order) {
        limit = least_order / log10(e);
        *reason = "at this restitution, since too little of the speed is left";
    }
    return (int)(limit * (1 + ROUNDING)); // a whole number may have been rounded down
}
