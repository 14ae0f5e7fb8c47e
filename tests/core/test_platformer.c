// A platformer's jump: its exact pieces, and the methods that step it.
#include "tests/support/check.h"

static const struct forces platformer = {
    .fall_gravity = 2, .hang = 2, .hang_gravity = 0.5, .max_fall = 18};

static struct settings platformer_settings(void) {
    struct settings settings = settings_default();
    struct error error;
    settings.jump = (struct jump){.velocity = 15, .gravity = 37.5, .forces = platformer};
    assert_true(jump_solve(&settings.jump, &error));
    return settings;
}

static const struct integrator *named(const char *name) {
    size_t i = 0;
    while (strcmp(catalog->items[i].method.name, name) != 0)
        i++;
    return &catalog->items[i];
}

// From 15 to 2 at 37.5, and on to 0 at 18.75. Down to 2 at 37.5, on to 18 at 75, and then steadily.
TEST(the_exact_jump_is_the_sum_of_its_pieces) {
    struct jump jump = platformer_settings().jump;
    double height = (225 - 4) / 75.0 + 4 / 37.5, time = 13 / 37.5 + 2 / 18.75;
    double to_top_speed = 4 / 75.0 + (324 - 4) / 150.0;
    assert_near(jump.height, height, 1e-14);
    assert_near(jump.time, time, 1e-15);
    assert_near(jump.airtime, time + 2 / 37.5 + 16 / 75.0 + (height - to_top_speed) / 18, 1e-14);
    assert_near(jump_height_at(&jump, jump.airtime + 1), -18, 1e-12);

    // After 0.1 s it is at 1.3125, and rises at 11.25.
    struct jump hop = jump_cut(&jump, 0.1, 0.5);
    assert_near(hop.height, 1.3125 + (5.625 * 5.625 - 4) / 75 + 4 / 37.5, 1e-14);
    assert_near(jump_cut(&jump, 0.1, 0).height, 1.3125, 1e-14);
}

TEST(any_two_metrics_give_the_same_jump) {
    for (int i = 0; i < 200; i++) {
        struct forces forces = {.fall_gravity = 1,
                                .hang = random_between(0.1, 20),
                                .hang_gravity = random_between(0.2, 3)};
        struct jump whole = jump_of(random_between(0.5, 5), random_between(0.2, 1), forces);
        const struct jump pairs[] = {{.height = whole.height, .velocity = whole.velocity},
                                     {.height = whole.height, .gravity = whole.gravity},
                                     {.time = whole.time, .velocity = whole.velocity},
                                     {.time = whole.time, .gravity = whole.gravity},
                                     {.velocity = whole.velocity, .gravity = whole.gravity}};
        for (size_t pair = 0; pair < COUNT_OF(pairs); pair++) {
            struct jump jump = pairs[pair];
            struct error error;
            jump.forces = forces;
            assert_true(jump_solve(&jump, &error));
            assert_relative(jump.height, whole.height, 1e-12);
            assert_relative(jump.time, whole.time, 1e-12);
        }
    }
}

// As a game would write it.
static double apex_by_hand(double hz, double hold) {
    double y = 0, v = 15, apex = 0, dt = 1 / hz;
    for (int frame = 0; frame == 0 || y > 0; frame++) {
        if (frame == (int)ceil(hold * hz - 1e-6) && v > 0)
            v *= 0.5;
        v = fmax(v - 37.5 * (v < 0 ? 2 : 1) * (fabs(v) < 2 ? 0.5 : 1) * dt, -18);
        y += v * dt;
        apex = fmax(apex, y);
    }
    return apex;
}

TEST(every_width_steps_as_a_game_does) {
    struct settings settings = platformer_settings();
    struct values rates = {0};
    values_add_log_range(&rates, 23, 900, 70);
    settings.cut = 0.5;
    for (int i = 0; i < 4; i++) {
        settings.hold = i % 2 ? 1 : 0.1;
        struct series series =
            series_plain(&settings, named(i < 2 ? "semi-implicit-euler" : "ode"));
        struct run *runs = series_run_at(&series, &rates);
        for (size_t rate = 0; rate < rates.count; rate++) {
            struct run alone = run_at(&series, rates.items[rate]);
            assert_near(run_apex(&runs[rate]), apex_by_hand(rates.items[rate], settings.hold),
                        1e-11);
            assert_near(run_airtime(&runs[rate]), run_airtime(&alone), 0);
        }
        free(runs);
    }
    values_free(&rates);
}

TEST(the_split_step_stays_on_the_arc) {
    for (int i = 0; i < 300; i++) {
        struct forces forces = {.fall_gravity = random_between(0.5, 3),
                                .hang = i % 3 ? random_between(0, 9) : 0,
                                .hang_gravity = random_between(0.2, 2),
                                .max_fall = i % 5 ? random_between(3, 20) : 0};
        struct settings settings = settings_of(3, 0.4, forces);
        settings.cut = random_between(0, 1);
        settings.hold = random_between(0, 0.6);
        settings.schedule.jitter = i % 2 * 0.4;
        struct series series = series_plain(&settings, named("apex-split"));
        series.watch = WATCH_ARC;
        struct run run = run_at(&series, random_between(10, 200));
        assert_int_equal(run.status, OK);
        assert_near(run.arc_error, 0, 1e-12);
    }
}

RUN_TESTS(CASE(the_exact_jump_is_the_sum_of_its_pieces), CASE(any_two_metrics_give_the_same_jump),
          CASE(every_width_steps_as_a_game_does), CASE(the_split_step_stays_on_the_arc))
