// carom contact A B P [R [V]]: whether a circle touches a line or a wall, and how it bounces. The
// circle is tested where it stands, or with --sweep along its path. On the Earth it cannot move.
#include "base/memory.h"
#include "commands/commands.h"
#include "commands/earth.h"
#include "commands/job/bounce_fields.h"
#include "commands/job/show.h"
#include "commands/label_note.h"
#include "core/collide/push_out.h"
#include "core/collide/sweep.h"
#include "core/earth/geo_contact.h"
#include "core/number/elementary.h"
#include "core/space/contact3.h"

// A result in the plane or in 3D.
typedef struct {
    BounceResult bounce; // its location is the nearest edge, or the one that is hit
    bool is_swept;
    union {
        Contact contact;
        Sweep sweep;
        Contact3 contact3;
        Sweep3 sweep3;
    };
    // What is the same in both dimensions.
    ContactState state; // a sweep's hit counts as a touch
    const Surd *gap, *time;
    const ContactPoint3 *point3; // NULL in the plane
    bool has_velocity;
    SurdVec3 nearest, normal;
    // Several fields share the bounce and the centre, so each is cached for the row.
    bool knows_bounce, knows_centre;
    bool bounced, has_centre;
    SurdVec3 velocity, centre;
} Result;

static bool is_miss(const Result *r) {
    return r->is_swept && r->state == CONTACT_CLEAR;
}

static const SurdVec3 *get_nearest(Scratch *s, void *result) {
    Result *r = result;
    if (is_miss(r)) {
        return NULL;
    }
    if (r->point3 != NULL) {
        r->nearest = contact_point3_position(s, r->point3);
    } else {
        r->nearest =
            VEC3(r->is_swept ? sweep_point(s, &r->sweep) : nearest_point(s, &r->contact.nearest));
    }
    return &r->nearest;
}

static const SurdVec3 *get_normal(Scratch *s, void *result) {
    Result *r = result;
    if (is_miss(r)) {
        return NULL;
    }
    if (r->point3 != NULL && contact_point3_has_normal(s, r->point3)) {
        r->normal = contact_point3_unit_normal(s, r->point3);
    } else if (r->point3 == NULL && (r->is_swept || contact_has_normal(&r->contact))) {
        r->normal = VEC3(r->is_swept ? sweep_normal(s, &r->sweep) : contact_normal(s, &r->contact));
    } else {
        return NULL;
    }
    return &r->normal;
}

// Returns false if there is no centre to push the ball out to.
static bool find_centre(Scratch *s, Result *r) {
    if (!r->is_swept) {
        r->centre.z = surd_of(exact_int(0));
        return r->point3 != NULL ? contact3_push_out(s, &r->contact3, &r->centre)
                                 : push_out(s, &r->contact, &r->centre.xy) != PUSH_FAILED;
    }
    r->centre = r->point3 != NULL ? r->point3->centre : VEC3(sweep_centre(s, &r->sweep));
    return true;
}

static const SurdVec3 *get_centre(Scratch *s, void *result) {
    Result *r = result;
    if (!r->knows_centre) {
        r->has_centre = find_centre(s, r);
        r->knows_centre = true;
    }
    return r->has_centre ? &r->centre : NULL;
}

// These two set the velocity off a wall that is held, and return whether there is a bounce.

static bool bounce_in_plane(Scratch *s, Result *r) {
    r->velocity.z = surd_of(exact_int(0));
    if (!r->is_swept) {
        return contact_bounce(s, &r->contact, &r->velocity.xy);
    }
    r->velocity.xy = sweep_velocity(s, &r->sweep);
    return r->sweep.hit;
}

static bool bounce_in_3d(Scratch *s, Result *r) {
    const ExactVec3 arrival = *r->bounce.velocity_in;
    SurdVec3 normal = r->point3->normal;
    const bool bounces =
        r->is_swept ? r->sweep3.hit : contact3_is_approaching(s, &r->contact3, &normal);
    r->velocity =
        bounces ? reflect3(s, arrival, &normal, &r->bounce.job->rules.surface) : VEC3(arrival);
    return bounces;
}

// A wall that has a mass then shares the change of velocity.
static void find_bounce(Scratch *s, Result *r) {
    r->bounced = r->point3 != NULL ? bounce_in_3d(s, r) : bounce_in_plane(s, r);
    if (masses_recoil(&r->bounce.job->masses)) {
        recoil_apply(s, &r->bounce.job->masses, r->bounce.velocity_in,
                     &r->bounce.job->rules.surface, &r->velocity, &r->bounce.wall_velocity);
    }
    r->knows_bounce = true;
}

static const SurdVec3 *get_velocity(Scratch *s, void *result) {
    Result *r = result;
    if (!r->knows_bounce) {
        find_bounce(s, r);
    }
    return r->has_velocity ? &r->velocity : NULL;
}

static Value get_state(Scratch *s, void *result) {
    const Result *r = result;
    (void)s;
    if (r->is_swept) {
        return value_of_word(text_of(is_miss(r) ? "miss" : "hit"));
    }
    return value_of_word(text_of(contact_state_name(r->state)));
}

static Value get_gap(Scratch *s, void *result) {
    const Result *r = result;
    return value_of_length(s, *r->gap);
}

static Value get_distance(Scratch *s, void *result) {
    const Result *r = result;
    return value_of_length(s, r->point3 != NULL ? r->contact3.nearest.distance
                                                : nearest_distance(s, &r->contact.nearest));
}

static Value get_time(Scratch *s, void *result) {
    const Result *r = result;
    return is_miss(r) ? value_empty() : value_of_surd_at(s, r->time);
}

static Value get_bounced(Scratch *s, void *result) {
    const Result *r = result;
    return get_velocity(s, result) != NULL ? value_of_flag(r->bounced) : value_empty();
}

// A result on the Earth.
typedef struct {
    EarthResult common;
    GeoContact contact;
    double radius;
    Exact gap;
    ContactState state;
    // Two fields share the centre that is pushed out, so it is cached for the row.
    bool knows_centre, has_centre;
    GeoPosition centre;
} EarthContact;

static Value earth_get_state(Scratch *s, void *result) {
    const EarthContact *r = result;
    (void)s;
    return value_of_word(text_of(contact_state_name(r->state)));
}

static Value earth_get_gap(Scratch *s, void *result) {
    const EarthContact *r = result;
    return value_of_double(exact_to_double(s, r->gap));
}

// A centre on a lone point has a zero normal, which is printed as none.
static Value earth_normal_component(const EarthContact *r, Axis axis) {
    const Vec2d normal = r->contact.normal;
    if (vec2d_max_norm(normal) > 0) {
        return earth_value_rounded(axis == AXIS_X ? normal.x : normal.y, EARTH_RATIO_SCALE);
    }
    return value_empty();
}

static Value earth_get_normal_x(Scratch *s, void *result) {
    (void)s;
    return earth_normal_component(result, AXIS_X);
}

static Value earth_get_normal_y(Scratch *s, void *result) {
    (void)s;
    return earth_normal_component(result, AXIS_Y);
}

static Value earth_centre_component(EarthContact *r, Axis axis) {
    if (!r->knows_centre) {
        r->has_centre = geo_push_out(&r->contact, r->radius, &r->centre);
        r->knows_centre = true;
    }
    if (!r->has_centre) {
        return value_empty();
    }
    return earth_value_rounded(axis == AXIS_X ? r->centre.lon : r->centre.lat, EARTH_CENTRE_SCALE);
}

static Value earth_get_out_x(Scratch *s, void *result) {
    (void)s;
    return earth_centre_component(result, AXIS_X);
}

static Value earth_get_out_y(Scratch *s, void *result) {
    (void)s;
    return earth_centre_component(result, AXIS_Y);
}

static const CommandField fields[] = {
    {{"state", FIELD_WORD, 0, get_state, "clear, touch or overlap; in a sweep, hit or miss"},
     earth_get_state},
    {{"gap", FIELD_NUMBER, HAS_NO_SWEEP, get_gap, "the distance minus the radius"}, earth_get_gap},
    {{"distance", FIELD_NUMBER, HAS_NO_SWEEP, get_distance, "from the centre to the wall"},
     earth_get_distance},
    {{"time", FIELD_NUMBER, HAS_SWEEP, get_time, "the time of impact"}},
    {{"nearest_x", FIELD_NUMBER, 0, NULL, "x of the nearest point, or of the point of impact",
      AXIS_X, get_nearest},
     earth_get_nearest_x},
    {{"nearest_y", FIELD_NUMBER, 0, NULL, "y of that point", AXIS_Y, get_nearest},
     earth_get_nearest_y},
    {{"nearest_z", FIELD_NUMBER, HAS_Z, NULL, "z of that point", AXIS_Z, get_nearest}},
    {{"normal_x", FIELD_NUMBER, 0, NULL, "x of the unit normal, from the wall to the centre",
      AXIS_X, get_normal},
     earth_get_normal_x},
    {{"normal_y", FIELD_NUMBER, 0, NULL, "y of that normal", AXIS_Y, get_normal},
     earth_get_normal_y},
    {{"normal_z", FIELD_NUMBER, HAS_Z, NULL, "z of that normal", AXIS_Z, get_normal}},
    {{"out_x", FIELD_NUMBER, 0, NULL, "x of the centre after push-out, or after the sweep", AXIS_X,
      get_centre},
     earth_get_out_x},
    {{"out_y", FIELD_NUMBER, 0, NULL, "y of that centre", AXIS_Y, get_centre}, earth_get_out_y},
    {{"out_z", FIELD_NUMBER, HAS_Z, NULL, "z of that centre", AXIS_Z, get_centre}},
    {{"out_vx", FIELD_NUMBER, HAS_VELOCITY, NULL, "x of the velocity afterwards", AXIS_X,
      get_velocity}},
    {{"out_vy", FIELD_NUMBER, HAS_VELOCITY, NULL, "y of that velocity", AXIS_Y, get_velocity}},
    {{"out_vz", FIELD_NUMBER, HAS_VELOCITY | HAS_Z, NULL, "z of that velocity", AXIS_Z,
      get_velocity}},
    {{"bounced", FIELD_FLAG, HAS_VELOCITY, get_bounced, "true if in contact and approaching"}},
    {{"part", FIELD_COUNT, HAS_WALL, location_get_part, "the path, ring or point, from 1"},
     location_get_part},
    {{"segment", FIELD_COUNT, HAS_WALL, location_get_segment, "the segment of that part, from 1"},
     location_get_segment},
    {{"label", FIELD_WORD, HAS_LABEL, location_get_label, "the name of that part"},
     location_get_label},
    {{"out_wall_vx", FIELD_NUMBER, HAS_RECOIL, NULL, "x of the wall's new velocity", AXIS_X,
      bounce_get_wall_velocity}},
    {{"out_wall_vy", FIELD_NUMBER, HAS_RECOIL, NULL, "y of that velocity", AXIS_Y,
      bounce_get_wall_velocity}},
    {{"out_wall_vz", FIELD_NUMBER, HAS_RECOIL | HAS_Z, NULL, "z of that velocity", AXIS_Z,
      bounce_get_wall_velocity}},
    {{"speed_out", FIELD_NUMBER, HAS_VELOCITY, bounce_get_speed_out, "the speed afterwards"}},
    {{"heading_out", FIELD_NUMBER, HAS_VELOCITY | HAS_NO_Z, bounce_get_heading_out,
      "its direction, in degrees from +x"}},
    MOMENTUM_FIELDS(HAS_VELOCITY),
};

static const char *default_fields(const Job *job) {
#define VELOCITIES "out_vx,out_vy,out_vz,out_wall_vx,out_wall_vy,out_wall_vz"
    return job_has(job, HAS_SWEEP) ? "state,time,out_x,out_y,out_z," VELOCITIES
                                   : "state,gap," VELOCITIES;
#undef VELOCITIES
}

// Returns the point's distance from the origin if it was rounded, and 0 if it is exact.
static double length_if_rounded(Scratch *s, ExactVec3 point) {
    return exact_vec3_is_rounded(point) ? surd_to_double(s, exact_vec3_length(s, point)) : 0;
}

static double radius_if_rounded(Scratch *s, Exact radius) {
    return exact_is_rounded(radius) ? exact_to_double(s, radius) : 0;
}

// A ball could never touch exactly if its centre, its radius or the wall had to be rounded. The
// default tolerance is therefore 1e-15 of the longest such point, which covers polar form. With or
// without that, it is at least the error of an expression such as sqrt(2).
static Exact least_tolerance(Scratch *s, const Options *options) {
    const Query *fixed = &options->query;
    double size =
        fmax(length_if_rounded(s, fixed->space.p),
             fmax(length_if_rounded(s, fixed->space.a), length_if_rounded(s, fixed->space.b)));
    double radius = radius_if_rounded(s, fixed->r);
    for (size_t i = 0; i < options->walls.count; i++) {
        const WallSource *source = &options->walls.sources[i];
        size = fmax(size, length_if_rounded(s, exact_vec3(source->centre, source->z)));
        radius = fmax(radius, radius_if_rounded(s, source->radius));
    }
    if (option_given(options, OPTION_PLANE)) {
        size = fmax(size, length_if_rounded(s, equation_foot(s, &options->equation)));
    }
    const double for_expressions = fmin(s->input_error, INPUT_ERROR_FRACTION * fmax(size, radius));
    const double for_polar = option_given(options, OPTION_TOLERANCE) ? 0 : size * 1e-15;
    return exact_from_double(s, fmax(for_polar, for_expressions));
}

static bool prepare(Scratch *s, Job *job, Error *error) {
    const Options *options = job->options;
    const bool needs_least =
        exact_is_zero(options->tolerance) && !option_given(options, OPTION_SWEEP);
    job->rules.one_sided = option_given(options, OPTION_SIGNED);
    job->rules.tolerance = needs_least ? least_tolerance(s, options) : options->tolerance;
    job_prepare_bounce(job);
    return job_prepare_shape(s, job, error);
}

// A Result is not zeroed, since it is large and there is one for every row.
static void result_init(Result *r, const Job *job, const Query *query) {
    r->bounce.job = job;
    r->bounce.velocity_in = &query->space.v;
    r->bounce.get_velocity = get_velocity;
    r->is_swept = job_has(job, HAS_SWEEP);
    r->point3 = NULL;
    r->has_velocity = query_has(query, INPUT_VELOCITY);
    r->knows_bounce = r->knows_centre = false;
}

static bool answer(const Job *job, const Query *query, RecordWriter *writer, Error *error) {
    Scratch *s = writer->scratch;
    Shape row_shape;
    Circle circle;
    const Shape *shape = job_shape_for(s, job, query, &row_shape, error);
    if (shape == NULL || !circle_from_query(s, query, &circle, error)) {
        return false;
    }
    Result r;
    result_init(&r, job, query);
    r.bounce.location.wall = shape->wall;
    if (r.is_swept) {
        sweep_find(s, shape, &circle, &job->rules, job->options->sweep, &r.sweep);
        r.bounce.location.edge = r.sweep.hit ? r.sweep.impact.point.edge : NO_EDGE;
        r.state = r.sweep.hit ? CONTACT_TOUCH : CONTACT_CLEAR;
        r.time = &r.sweep.impact.time;
    } else {
        contact_find(s, shape, &circle, &job->rules, &r.contact);
        r.bounce.location.edge = r.contact.nearest.edge.index;
        r.state = r.contact.state;
        r.gap = &r.contact.gap;
        if (job->misleading_row != NULL) {
            label_check_in_plane(job, &r.contact.nearest, writer);
        }
    }
    if (job->explains_or_draws) {
        return r.is_swept ? show_sweep(job, &r.sweep, writer, error)
                          : show_contact(job, &r.contact, r.has_velocity, writer, error);
    }
    return record_write(writer, &r, r.state != CONTACT_CLEAR, error);
}

static bool answer_in_3d(const Job *job, const Query *query, RecordWriter *writer, Error *error) {
    Scratch *s = writer->scratch;
    Shape3 row_shape;
    const Shape3 *shape = job_shape3_for(s, job, query, &row_shape, error);
    if (shape == NULL || !wall_check_size(s, "radius", query->r, error)) {
        return false;
    }
    const Ball ball = ball_of_query(query);
    Result r;
    result_init(&r, job, query);
    if (r.is_swept && !job->explains_or_draws) {
        r.sweep3 = sweep3_find(s, shape, &ball, &job->rules, job->options->sweep);
        r.state = r.sweep3.hit ? CONTACT_TOUCH : CONTACT_CLEAR;
        r.time = &r.sweep3.time;
        r.point3 = &r.sweep3.point;
    } else {
        contact3_find(s, shape, &ball, &job->rules, &r.contact3);
        r.state = r.contact3.state;
        r.gap = &r.contact3.gap;
        r.point3 = &r.contact3.point;
    }
    return job->explains_or_draws ? show_contact3(job, &r.contact3, r.has_velocity, writer, error)
                                  : record_write(writer, &r, r.state != CONTACT_CLEAR, error);
}

// The distance is rounded to micrometres before the exact radius is subtracted, so that the state
// always agrees with the printed gap.
static bool answer_on_earth(const Job *job, const Query *query, RecordWriter *writer,
                            Error *error) {
    Scratch *s = writer->scratch;
    EarthQuery earth;
    Circle circle;
    if (!earth_query_init(s, job, query, &earth, error) ||
        !circle_from_query(s, query, &circle, error)) {
        return false;
    }
    EarthContact r = {.radius = exact_to_double(s, circle.radius)};
    r.contact = geo_contact_find(&earth.wall, &earth.p, option_given(job->options, OPTION_SIGNED));
    r.common = earth_result_of(job, query, &r.contact.nearest);
    if (job->misleading_row != NULL) {
        label_check_on_earth(job, &r.contact.nearest, writer);
    }
    r.gap =
        exact_sub(s, exact_decimal(to_micrometres(r.contact.signed_distance), -6), circle.radius);
    r.state = contact_state_of(s, surd_of(r.gap), job->options->tolerance);
    if (job->explains_or_draws) {
        return show_geo_contact(job, &r.contact, r.radius, r.state, writer, error);
    }
    return record_write(writer, &r, r.state != CONTACT_CLEAR, error);
}

const Command contact_command = {
    .id = COMMAND_CONTACT,
    .name = "contact",
    .summary = "does the circle at P touch the line, and bounce?",
    .examples = "$ carom contact 0,0 10,0 3,0.4 0.5 1,-2\n"
                "overlap -0.1 1 2\n"
                "$ carom contact --circle 3,4 2 0,0 3\n"
                "touch 0\n"
                "$ carom contact --segment 5,-10 5,10 0,0 0.5 600,0 --sweep 1/60 -f state,time\n"
                "hit 0.0075\n"
                "$ carom contact -q 0,0 3,4 -0.4,0.3 0.5 && echo touching\n"
                "touching\n",
    .common_options = OPTION_LIST(OPTION_SEGMENT, OPTION_RADIUS, OPTION_WALL, OPTION_CIRCLE,
                                  OPTION_SIGNED, OPTION_SWEEP, OPTION_RESTITUTION, OPTION_WALL_MASS,
                                  OPTION_FIELDS, OPTION_PRECISION, OPTION_FILTER, OPTION_EXPLAIN),
    .inputs = {{INPUT_ENDS, INPUT_POINT, INPUT_RADIUS, INPUT_VELOCITY},
               4,
               INPUT_BIT(INPUT_ENDS) | INPUT_BIT(INPUT_POINT)},
    .fields = fields,
    .field_count = COUNT_OF(fields),
    .default_fields = default_fields,
    .prepare = prepare,
    .answer = answer,
    .answer_on_earth = answer_on_earth,
    .answer_in_3d = answer_in_3d,
};
