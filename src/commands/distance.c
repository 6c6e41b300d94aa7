// carom distance A B P. A result is a Nearest.
#include "base/array.h"
#include "commands/scene.h"
#include "commands/show.h"

static Value get_distance(Scratch *s, void *nearest) {
    return value_of_surd(s, nearest_distance(nearest));
}

static Value get_signed_distance(Scratch *s, void *nearest) {
    return value_of_surd(s, nearest_signed_distance(s, nearest));
}

static Value get_side(Scratch *s, void *nearest) {
    static const char *const names[] = {
        [SIDE_NONE] = "none",   [SIDE_ON] = "on",         [SIDE_LEFT] = "left",
        [SIDE_RIGHT] = "right", [SIDE_INSIDE] = "inside", [SIDE_OUTSIDE] = "outside",
    };
    return value_of_word(text_of(names[nearest_side(s, nearest)]));
}

static Value get_nearest_x(Scratch *s, void *nearest) {
    const SurdVec point = nearest_point(s, nearest);
    return value_of_surd(s, surd_vec_x(&point));
}

static Value get_nearest_y(Scratch *s, void *nearest) {
    const SurdVec point = nearest_point(s, nearest);
    return value_of_surd(s, surd_vec_y(&point));
}

static Value get_t(Scratch *s, void *nearest) {
    return value_of_surd(s, nearest_t(s, nearest));
}

static Value get_along(Scratch *s, void *nearest) {
    return value_of_double(nearest_along(s, nearest));
}

static Value get_part(Scratch *s, void *result) {
    const Nearest *nearest = result;
    (void)s;
    return scene_part(nearest->barrier->wall, nearest->segment.index);
}

static Value get_segment(Scratch *s, void *result) {
    const Nearest *nearest = result;
    (void)s;
    return scene_segment(nearest->barrier->wall, nearest->segment.index);
}

static Value get_label(Scratch *s, void *result) {
    const Nearest *nearest = result;
    (void)s;
    return scene_label(nearest->barrier->wall, nearest->segment.index);
}

static const Field fields[] = {
    {"distance", FIELD_NUMBER, 0, get_distance, "to the nearest point of the wall"},
    {"signed_distance", FIELD_NUMBER, 0, get_signed_distance,
     "negative on the right of A to B (y up), or inside"},
    {"side", FIELD_WORD, 0, get_side, "left, right, inside, outside, on or none"},
    {"nearest_x", FIELD_NUMBER, 0, get_nearest_x, "x of the nearest point"},
    {"nearest_y", FIELD_NUMBER, 0, get_nearest_y, "y of the nearest point"},
    {"t", FIELD_NUMBER, 0, get_t, "its place on the segment: 0 at A, 1 at B"},
    {"along", FIELD_NUMBER, 0, get_along, "its distance along the wall from the start"},
    {"part", FIELD_COUNT, HAS_WALL, get_part, "which path, ring or point, from 1"},
    {"segment", FIELD_COUNT, HAS_WALL, get_segment, "which segment of that part, from 1"},
    {"label", FIELD_WORD, HAS_LABEL, get_label, "the name of that part"},
};

static const char *default_fields(const Job *job) {
    return option_given(job->options, OPTION_SIGNED) ? "signed_distance" : "distance";
}

static bool answer(const Job *job, const Query *query, Pen *pen, Error *error) {
    Barrier own;
    const Barrier *barrier = scene_barrier(pen->scratch, job, query, &own, error);
    if (barrier == NULL) {
        return false;
    }
    Nearest nearest;
    nearest_find(pen->scratch, barrier, query->p, &nearest);
    return job->is_shown ? show_nearest(job, &nearest, pen, error)
                         : pen_record(pen, &nearest, true, error);
}

const Command distance_command = {
    .id = COMMAND_DISTANCE,
    .name = "distance",
    .summary = "how far is point P from the line through A and B?",
    .examples = "$ carom distance 400,320 240,80 480,80\n"
                "199.6920706410825\n"
                "$ carom distance --segment 0,0 10,0 13,4 -f distance,nearest_x,side\n"
                "5 10 left\n"
                "$ carom distance -s -w 'POLYGON((0 0,10 0,10 10,0 10,0 0))' 3,5\n"
                "-3\n"
                "$ printf 'id,x,y\\na,3,4\\n' | carom distance 0,0.1 1,0.1 --append\n"
                "id,x,y,distance\n"
                "a,3,4,3.9\n",
    .inputs = {{INPUT_ENDS, INPUT_POINT}, 2, INPUT_BIT(INPUT_ENDS) | INPUT_BIT(INPUT_POINT)},
    .fields = fields,
    .field_count = COUNT_OF(fields),
    .default_fields = default_fields,
    .prepare = scene_prepare_barrier,
    .answer = answer,
};
