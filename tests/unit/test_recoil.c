// A bounce off a wall that has a mass conserves momentum exactly, and energy if it is elastic.
#include "scenes.h"

#include "core/collide/reflect.h"
#include "core/collide/sweep.h"

enum { SHOTS = 4000 };

typedef struct {
    Masses masses;
    ContactRules rules;
    Recoil before, immovable, after;
} Collision;

static Exact random_decimal(int low, int high) {
    const int digits = scene_test_random(low, high);
    return exact_decimal(digits, scene_test_random(-2, 0));
}

// A ball swept at a short segment hits its face or an end, where the velocity has a root. False if
// it misses.
static bool collide(Scratch *s, int shot, Exact restitution, Exact friction, Collision *c) {
    const GridFrame frame = scene_test_frame(s, shot);
    const ExactVec a = scene_test_point(s, &frame, scene_test_random_point(2));
    const ExactVec b = scene_test_point(s, &frame, scene_test_random_point(2));
    const Shape shape = shape_of_edge(edge_between(s, a, b, EXTENT_SEGMENT));
    Circle ball = {.radius = scene_test_length(s, &frame, exact_int(scene_test_random(1, 4)))};
    ball.centre = scene_test_point(s, &frame, scene_test_random_point(8));
    ball.velocity = scene_test_vector(s, &frame, scene_test_random_point(9));
    const ExactVec w = scene_test_vector(s, &frame, scene_test_random_point(3));
    c->masses.ball = random_decimal(1, 999);
    c->masses.wall = random_decimal(1, 999);
    c->rules = (ContactRules){.surface = {restitution, friction, w}};
    Sweep sweep;
    sweep_find(s, &shape, &ball, &c->rules, surd_of(exact_int(20)), &sweep);
    c->before = (Recoil){VEC3(ball.velocity), VEC3(w)};
    c->immovable = (Recoil){VEC3(sweep_velocity(s, &sweep)), VEC3(w)};
    c->after = recoil_velocities(s, &c->masses, exact_vec3(ball.velocity, exact_int(0)),
                                 &c->immovable.ball, &c->rules.surface);
    return sweep.hit;
}

static SurdVec weighted_sum(Scratch *s, const Recoil *v, Masses weights) {
    const SurdVec ball = surd_vec_scale(s, &v->ball.xy, surd_of(weights.ball));
    const SurdVec wall = surd_vec_scale(s, &v->wall.xy, surd_of(weights.wall));
    return surd_vec_add(s, &ball, &wall);
}

static void assert_same_sum(Scratch *s, const Recoil *u, const Recoil *v, Masses weights) {
    const SurdVec first = weighted_sum(s, u, weights);
    const SurdVec second = weighted_sum(s, v, weights);
    assert_int_equal(surd_compare(s, surd_vec_x(&first), surd_vec_x(&second)), 0);
    assert_int_equal(surd_compare(s, surd_vec_y(&first), surd_vec_y(&second)), 0);
}

static Surd twice_energy(Scratch *s, const Recoil *v, Masses masses) {
    return surd_add(s, surd_scale(s, surd_vec3_dot(s, &v->ball, &v->ball), masses.ball),
                    surd_scale(s, surd_vec3_dot(s, &v->wall, &v->wall), masses.wall));
}

// Momentum and the relative velocity together determine both velocities.
static void momentum_is_kept_and_masses_do_not_change_the_relative_velocity(void **state) {
    (void)state;
    int hits = 0;
    int roots = 0;
    for (int shot = 0; shot < SHOTS; shot++) {
        Scratch *s = scene_test_scratch();
        const Exact restitution = exact_decimal(scene_test_random(0, 12), -1);
        Collision c;
        hits += collide(s, shot, restitution, random_decimal(0, 3), &c);
        roots += surd_vec_has_root(&c.after.wall.xy);
        assert_same_sum(s, &c.before, &c.after, c.masses);
        assert_same_sum(s, &c.immovable, &c.after, (Masses){exact_int(1), exact_int(-1)});
    }
    assert_true(hits > SHOTS / 10 && hits < SHOTS && roots > SHOTS / 50);
}

static void energy_is_kept_only_by_a_smooth_elastic_bounce(void **state) {
    (void)state;
    int hits = 0;
    for (int shot = 0; shot < SHOTS; shot++) {
        Scratch *s = scene_test_scratch();
        const bool is_elastic = shot % 2 == 0;
        Collision c;
        const bool hit = is_elastic
                             ? collide(s, shot, exact_int(1), exact_int(0), &c)
                             : collide(s, shot, exact_decimal(9, -1), random_decimal(0, 3), &c);
        hits += hit;
        assert_int_equal(surd_compare(s, twice_energy(s, &c.after, c.masses),
                                      twice_energy(s, &c.before, c.masses)),
                         hit && !is_elastic ? -1 : 0);
    }
    assert_true(hits > SHOTS / 10);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCENE_TEST(momentum_is_kept_and_masses_do_not_change_the_relative_velocity),
        SCENE_TEST(energy_is_kept_only_by_a_smooth_elastic_bounce),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
