// Bouncing balls: none escapes, every run ends, and the three ways of running agree.
#include "scenes.h"

#include "core/simulate/run.h"

enum { ARENAS = 1000, EVENTS = 25 };

static const double slack = 1e-9; // for the tests' own doubles, in grid units

typedef struct {
    GridPoint at[SCENE_MAX_SPOKES];
    int count;
} Ring;

typedef struct {
    int number;
    GridFrame frame;
    double radius;
    Ring outline;
    Ring obstacle; // may be empty, flat, or across the outline
} Room;

static double in_units(Scratch *s, const GridFrame *frame, Surd length) {
    return surd_to_double(s, surd_div(s, length, surd_of(frame->unit)));
}

static Vec2d grid_position(Scratch *s, const GridFrame *frame, const BallState *state) {
    return (Vec2d){in_units(s, frame, surd_sub_exact(s, state->position[AXIS_X], frame->origin.x)),
                   in_units(s, frame, surd_sub_exact(s, state->position[AXIS_Y], frame->origin.y))};
}

// Negative outside.
static double depth_in(const Ring *ring, Vec2d p) {
    double least = INFINITY;
    for (int i = 0; i < ring->count; i++) {
        least = fmin(least, scene_test_distance(ring->at[i], ring->at[(i + 1) % ring->count], p));
    }
    return scene_test_encloses(ring->at, ring->count, p.x, p.y) ? least : -least;
}

static double clearance(const Room *room, Vec2d p) {
    return fmin(depth_in(&room->outline, p), -depth_in(&room->obstacle, p));
}

static void add_ring(Scratch *s, Wall *wall, const Room *room, const Ring *ring) {
    if (ring->count > 0) {
        scene_test_add_part(s, wall, &room->frame, PART_LOOP, ring->at, ring->count);
    }
}

static GridPoint any_vertex(const Ring *ring) {
    return ring->at[scene_test_random(0, ring->count - 1)];
}

static void assert_inside(Scratch *s, const Room *room, const BallState *state) {
    const Vec2d p = grid_position(s, &room->frame, state);
    if (!(clearance(room, p) >= room->radius - slack)) {
        fail_msg("the ball has left arena %d, at %g,%g", room->number, p.x, p.y);
    }
}

// A ball that gets out of a closed room has no more bounces, and is soon far away.
static void follow_in(Scratch *s, const Room *room, const World *world, const Circle *ball) {
    Run run;
    BallState state;
    Error error;
    assert_true(run_start(s, &run, world, ball, &error));
    for (int event = 0; event < EVENTS; event++) {
        const EventStatus status = run_to_event(s, &run, NULL, &state, &error);
        if (status == EVENT_FAILED) {
            fail_msg("arena %d: %s", room->number, error.message);
        }
        if (status == EVENT_NONE) {
            const Moment late = {surd_of(exact_decimal(1, 300))};
            assert_true(run_to(s, &run, &late, &state, &error));
            assert_inside(s, room, &state);
            return;
        }
        assert_inside(s, room, &state);
        run_compact(s, &run);
    }
}

// The restitution is 0, 0.5 and 1 by turns.
static void follow(Scratch *s, const Room *room, const Circle *ball) {
    Wall wall = {0};
    add_ring(s, &wall, room, &room->outline);
    add_ring(s, &wall, room, &room->obstacle);
    scene_test_finish(s, &wall);
    const World world = scene_test_arena(s, &wall, exact_decimal(room->number % 3 * 5L, -1));
    follow_in(s, room, &world, ball);
    wall_free(&wall);
}

static bool can_start_at(const Room *room, GridPoint at) {
    const Vec2d p = {(double)at.x, (double)at.y};
    return depth_in(&room->outline, p) >= room->radius &&
           depth_in(&room->obstacle, p) < -room->radius - slack;
}

// Half of the shots are aimed exactly at a vertex; from a wall, that is often along it.
static Circle random_ball(Scratch *s, const Room *room) {
    GridPoint p;
    do {
        p = scene_test_random(0, 3) == 0 ? any_vertex(&room->outline) : scene_test_random_point(6);
    } while (!can_start_at(room, p));
    const bool at_obstacle = room->obstacle.count > 0 && scene_test_random(0, 1);
    const GridPoint target = any_vertex(at_obstacle ? &room->obstacle : &room->outline);
    const GridPoint v = scene_test_random(0, 1) ? (GridPoint){target.x - p.x, target.y - p.y}
                                                : scene_test_random_point(3);
    const Exact speed = exact_decimal(1, scene_test_random(-9, 9));
    return (Circle){scene_test_point(s, &room->frame, p),
                    scene_test_length(s, &room->frame, scene_test_double(s, room->radius)),
                    exact_vec_scale(s, scene_test_vector(s, &room->frame, v), speed)};
}

static void play_arenas(double radius) {
    for (int i = 0; i < ARENAS; i++) {
        Scratch *s = scene_test_scratch();
        Room room = {i, scene_test_frame(s, i % 4 == 0 ? i : 0), .radius = radius};
        room.outline.count = scene_test_star(room.outline.at);
        do {
            room.obstacle.count = scene_test_random(0, 3);
            for (int k = 0; k < room.obstacle.count; k++) {
                room.obstacle.at[k] = scene_test_random_point(5);
            }
        } while (!can_start_at(&room, (GridPoint){0, 0}));
        const Circle ball = random_ball(s, &room);
        follow(s, &room, &ball);
    }
}

static void no_point_escapes(void **state) {
    (void)state;
    play_arenas(0);
}

static void no_ball_escapes(void **state) {
    (void)state;
    play_arenas(0.5);
}

static void no_ball_escapes_a_wedge(void **state) {
    (void)state;
    for (int i = 0; i < 36; i++) {
        Scratch *s = scene_test_scratch();
        const int64_t length = 10L << (i / 6);
        const Room room = {i, scene_test_frame(s, i / 2), i % 2,
                           .outline = {{{-3, -3}, {length, 0}, {-3, 3}}, 3}};
        const Circle ball = {room.frame.origin, scene_test_length(s, &room.frame, exact_int(i % 2)),
                             scene_test_vector(s, &room.frame, (GridPoint){1, 0})};
        follow(s, &room, &ball);
    }
}

// Its speed would take millions of bounces to die away, but the end is plain long before.
static void a_collapse_in_a_narrow_wedge_is_seen_early(void **state) {
    (void)state;
    static const GridPoint wedge[] = {{-3, -4}, {477, 0}, {-3, 4}};
    for (int tenths = 0; tenths <= 9; tenths += 3) {
        Scratch *s = scene_test_scratch();
        const GridFrame frame = scene_test_frame(s, 0);
        Wall wall = {0};
        scene_test_add_part(s, &wall, &frame, PART_LOOP, wedge, 3);
        scene_test_finish(s, &wall);
        const World world = scene_test_arena(s, &wall, exact_decimal(tenths, -1));
        const Circle ball = {frame.origin, exact_int(1), {exact_int(1), exact_int(0)}};
        Run run;
        BallState event;
        Error error;
        assert_true(run_start(s, &run, &world, &ball, &error));
        assert_int_equal(run_to_event(s, &run, NULL, &event, &error), EVENT_FOUND);
        assert_true(event.hits & HIT_REST);
        assert_true(fabs(surd_to_double(s, event.position[AXIS_X]) - (477 - hypot(120, 1))) <
                    slack);
        assert_false(event.counted);
        wall_free(&wall);
    }
}

// The ceiling rises by 1e-21 a unit, which the bounces must round but is too little to see.
static void long_walls_cost_no_accuracy(void **state) {
    (void)state;
    static const GridPoint floor[] = {{-1, 0}, {1, 0}};
    for (int radius = 0; radius <= 1; radius++) {
        Scratch *s = scene_test_scratch();
        const GridFrame vast = {.unit = exact_decimal(1, 21)};
        Wall wall = {0};
        Error error;
        scene_test_add_part(s, &wall, &vast, PART_PATH, floor, 2);
        assert_true(
            wall_begin_part(&wall, PART_PATH, &error) &&
            wall_add_vertex(s, &wall, (ExactVec){exact_negate(vast.unit), exact_int(5)}, &error) &&
            wall_add_vertex(s, &wall, (ExactVec){vast.unit, exact_int(7)}, &error) &&
            wall_end_part(s, &wall, &error));
        scene_test_finish(s, &wall);
        const World world = scene_test_arena(s, &wall, exact_int(1));
        const Circle ball = {
            {exact_int(0), exact_int(3)}, exact_int(radius), {exact_int(1), exact_int(1)}};
        Run run;
        BallState event;
        assert_true(run_start(s, &run, &world, &ball, &error));
        for (int i = 0; i < EVENTS; i++) {
            assert_int_equal(run_to_event(s, &run, NULL, &event, &error), EVENT_FOUND);
            assert_true(fabs(surd_to_double(s, event.time) - (3 - radius) * (2 * i + 1)) < slack);
        }
        wall_free(&wall);
    }
}

// Rounding is finest where the ball starts just off the wall, and collapse takes longest.
static void no_ball_escapes_from_just_off_the_wall(void **state) {
    (void)state;
    for (int i = 0; i < ARENAS / 4; i++) {
        Scratch *s = scene_test_scratch();
        Room room = {i, scene_test_frame(s, 0)};
        room.outline.count = scene_test_star(room.outline.at);
        const Exact hair = exact_decimal(1, -scene_test_random(8, 60));
        const ExactVec corner = scene_test_point(s, &room.frame, any_vertex(&room.outline));
        const Circle ball = {exact_vec_scale(s, corner, exact_sub(s, exact_int(1), hair)),
                             i % 2 ? exact_shift(hair, -2) : exact_int(0),
                             scene_test_vector(s, &room.frame, any_vertex(&room.outline))};
        follow(s, &room, &ball);
    }
}

static Vec2d position_at(Scratch *s, const GridFrame *frame, const World *world, const Circle *ball,
                         const Moment *moment) {
    Run run;
    BallState state;
    Error error;
    assert_true(run_start(s, &run, world, ball, &error));
    assert_true(run_to(s, &run, moment, &state, &error));
    return grid_position(s, frame, &state);
}

static World square_box(Scratch *s, const GridFrame *frame, Exact restitution) {
    return (World){RUN_EXACT, true, .origin.xy = scene_test_point(s, frame, (GridPoint){-4, -4}),
                   .size.xy = scene_test_vector(s, frame, (GridPoint){8, 8}),
                   .restitution = restitution};
}

static void a_square_wall_agrees_with_the_box(void **state) {
    (void)state;
    static const GridPoint square[] = {{-4, -4}, {4, -4}, {4, 4}, {-4, 4}};
    for (int i = 0; i < ARENAS; i++) {
        Scratch *s = scene_test_scratch();
        const GridFrame frame = scene_test_frame(s, i);
        const int radius = i % 2;
        Wall wall = {0};
        scene_test_add_part(s, &wall, &frame, PART_LOOP, square, 4);
        scene_test_finish(s, &wall);
        const World box = square_box(s, &frame, exact_decimal(i % 3 * 5L, -1));
        const World arena = scene_test_arena(s, &wall, box.restitution);
        Circle ball = {scene_test_point(s, &frame, scene_test_random_point(4 - radius)),
                       scene_test_length(s, &frame, exact_int(radius))};
        ball.velocity = scene_test_vector(s, &frame, scene_test_random_point(3));
        const Moment moment = {surd_fraction(exact_int(200), exact_int(7))};
        const Vec2d p = position_at(s, &frame, &box, &ball, &moment);
        const Vec2d q = position_at(s, &frame, &arena, &ball, &moment);
        if (hypot(p.x - q.x, p.y - q.y) > slack) {
            fail_msg("square %d: %g,%g in the box but %g,%g in the wall", i, p.x, p.y, q.x, q.y);
        }
        wall_free(&wall);
    }
}

// A step loses at most its own length at each bounce, so the error is in proportion to dt. The
// odd radius keeps an arc from just grazing a wall, where it would go as the root of dt.
static void stepped_runs_converge_on_the_exact_one(void **state) {
    (void)state;
    enum { DURATION = 5, ERROR_PER_DT = 200 };
    for (int i = 0; i < ARENAS / 4; i++) {
        Scratch *s = scene_test_scratch();
        const GridFrame frame = scene_test_frame(s, i);
        World world = square_box(s, &frame, exact_decimal(i % 2 ? 10 : 8, -1));
        world.gravity.xy = scene_test_vector(s, &frame, scene_test_random_point(i % 3));
        Circle ball = {scene_test_point(s, &frame, scene_test_random_point(3)),
                       scene_test_length(s, &frame, exact_decimal(123, -3))};
        ball.velocity = scene_test_vector(s, &frame, scene_test_random_point(5));
        Moment moment = {surd_of(exact_int(DURATION))};
        const Vec2d exact = position_at(s, &frame, &world, &ball, &moment);
        world.mode = RUN_STEPPED;
        for (int64_t rate = 300; rate <= 30000000; rate *= 10) {
            world.dt = surd_fraction(exact_int(1), exact_int(rate));
            moment.step = DURATION * rate;
            const Vec2d p = position_at(s, &frame, &world, &ball, &moment);
            const double error = hypot(p.x - exact.x, p.y - exact.y);
            if (error * (double)rate > ERROR_PER_DT) {
                fail_msg("box %d is out by %g at %g steps a second", i, error, (double)rate);
            }
        }
    }
}

// A point is dropped in a square room beside a round bumper, and moved by hand, as a fault would.
static bool is_answered_after_moving(Vec2d position) {
    static const GridPoint square[] = {{0, 0}, {10, 0}, {10, 10}, {0, 10}};
    Scratch *s = scene_test_scratch();
    const GridFrame frame = scene_test_frame(s, 0);
    Wall wall = {0};
    Error error;
    scene_test_add_part(s, &wall, &frame, PART_LOOP, square, 4);
    assert_true(
        wall_add_circle(s, &wall, (ExactVec){exact_int(7), exact_int(7)}, exact_int(2), &error));
    scene_test_finish(s, &wall);
    World world = scene_test_arena(s, &wall, exact_int(1));
    world.gravity.xy.y = exact_int(-1);
    const Circle ball = {.centre = {exact_int(2), exact_int(5)}};
    Run run;
    BallState state;
    assert_true(run_start(s, &run, &world, &ball, &error));
    run.arena.float_run.body.position = position;
    const bool is_answered = run_to(s, &run, &(Moment){surd_of(exact_int(1))}, &state, &error);
    assert_true(is_answered || strstr(error.message, "wrong side") != NULL);
    wall_free(&wall);
    return is_answered;
}

static void a_ball_on_the_wrong_side_is_an_error(void **state) {
    (void)state;
    assert_true(is_answered_after_moving((Vec2d){3, 8}));
    assert_false(is_answered_after_moving((Vec2d){3, -8}));
    assert_false(is_answered_after_moving((Vec2d){-3, 8}));
    assert_false(is_answered_after_moving((Vec2d){7, 7}));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCENE_TEST(no_point_escapes),
        SCENE_TEST(no_ball_escapes),
        SCENE_TEST(no_ball_escapes_a_wedge),
        SCENE_TEST(a_collapse_in_a_narrow_wedge_is_seen_early),
        SCENE_TEST(long_walls_cost_no_accuracy),
        SCENE_TEST(no_ball_escapes_from_just_off_the_wall),
        SCENE_TEST(a_ball_on_the_wrong_side_is_an_error),
        SCENE_TEST(a_square_wall_agrees_with_the_box),
        SCENE_TEST(stepped_runs_converge_on_the_exact_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
