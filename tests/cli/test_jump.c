// The exact jump: solving it, and following it.
#include "tests/support/shell.h"

#include <gsl/gsl_odeiv2.h>

static struct forces random_forces(int kind) {
    return (struct forces){.drag = kind == 1 ? random_between(0.01, 5) : 0,
                           .quadratic_drag = kind == 2 ? random_between(0.001, 0.3) : 0,
                           .fall_gravity = random_between(0.5, 3)};
}

TEST(any_two_metrics_give_the_other_two) {
    static const char *const metrics[] = {"--height 3", "--time 400ms", "--velocity 15",
                                          "--gravity 37.5"};
    for (int first = 0; first < 4; first++) {
        for (int second = first + 1; second < 4; second++) {
            assert_int_equal(csv("solve %s %s", metrics[first], metrics[second]), 1);
            assert_near(number_at(0, "height"), 3, 1e-14);
            assert_near(number_at(0, "time"), 0.4, 1e-15);
            assert_near(number_at(0, "velocity"), 15, 1e-14);
            assert_near(number_at(0, "gravity"), 37.5, 1e-13);
            assert_string_equal(text_at(0, "speed"), "");
        }
    }
}

TEST(distance_and_speed_stand_for_time) {
    csv("solve --height 3 --apex-distance 2 --speed 5");
    assert_near(number_at(0, "velocity"), 15, 1e-14);
    csv("sweep --height 3 --time 0.4 --speed 5 --integrator rk4 --hz 60");
    assert_near(number_at(0, "jump_distance"), 4, 1e-12);
}

TEST(either_engines_signs_are_accepted) {
    csv("solve --velocity -400 --gravity 1000");
    assert_near(number_at(0, "height"), 80, 1e-12);
    csv("solve --velocity 400 --gravity -1000 --height 80.00001");
    assert_near(number_at(0, "time"), 0.4, 1e-6);
}

TEST(impossible_jumps_are_refused_with_the_reason) {
    expect_refusal("solve --velocity -4 --gravity -10", "both negative");
    expect_refusal("solve --height 3 --time 0.4 --gravity 30", "37.5");
    expect_refusal("solve --height 3", "only --height");
    expect_refusal("solve", "needs two");
    expect_refusal("solve --velocity 1 --height 5 --drag 1", "velocity above 5");
    expect_refusal("solve --time 2 --gravity 10 --quadratic-drag 1", "time below 0.4967");
    expect_refusal("solve --height 3 --time 0.4 --drag 1 --quadratic-drag 1", "one or the other");
    expect_refusal("solve --height 3 --time 0.4 --drag -1", "--drag -1: must be 0 or more");
    expect_refusal("solve --height 3 --time 1000 --drag 1000", "milder");
}

TEST(drag_stays_accurate_as_it_vanishes) {
    for (int power = 7; power < 100; power += 4) {
        double small = pow(10, -power);
        struct jump linear = jump_of(3, 0.4, (struct forces){.drag = small, .fall_gravity = 1});
        struct jump square =
            jump_of(3, 0.4, (struct forces){.quadratic_drag = small, .fall_gravity = 1});
        // To first order, gravity falls by k·T/3 and by q·h/3.
        assert_relative(linear.gravity, 37.5 * (1 - small * 0.4 / 3), 1e-14);
        assert_relative(square.gravity, 37.5 * (1 - small), 1e-14);
        assert_relative(linear.airtime, 0.8, small + 1e-14);
        assert_relative(jump_height_at(&square, 0.2), 2.25, small + 1e-14);
    }
}

struct pull {
    double gravity;
    struct forces forces;
};

static int rates_of_change(double time, const double body[], double rates[], void *context) {
    const struct pull *pull = context;
    (void)time;
    rates[0] = body[1];
    rates[1] = -pull->gravity -
               (pull->forces.drag + pull->forces.quadratic_drag * fabs(body[1])) * body[1];
    return 0;
}

static void follow_with_gsl(const struct jump *jump) {
    struct pull pull = {jump->gravity, jump->forces};
    gsl_odeiv2_system system = {rates_of_change, NULL, 2, &pull};
    gsl_odeiv2_driver *driver =
        gsl_odeiv2_driver_alloc_y_new(&system, gsl_odeiv2_step_rk8pd, 1e-4, 1e-13, 0);
    double time = 0, body[2] = {0, jump->velocity};
    const double stops[] = {0.3 * jump->time, jump->time, (jump->time + jump->airtime) / 2,
                            jump->airtime};
    for (size_t i = 0; i < COUNT_OF(stops); i++) {
        assert_int_equal(gsl_odeiv2_driver_apply(driver, &time, stops[i], body), 0);
        assert_near(jump_height_at(jump, time), body[0], 1e-10);
        if (stops[i] == jump->time) {
            assert_near(body[0], jump->height, 1e-10);
            assert_near(body[1], 0, 1e-9);
            pull.gravity *= jump->forces.fall_gravity;
            gsl_odeiv2_driver_reset(driver);
        }
    }
    assert_near(body[0], 0, 1e-10);
    gsl_odeiv2_driver_free(driver);
}

TEST(rise_fall_and_landing_match_a_tight_gsl_run) {
    for (int i = 0; i < 300; i++) {
        struct jump jump =
            jump_of(random_between(0.3, 8), random_between(0.1, 1), random_forces(i % 3));
        follow_with_gsl(&jump);
    }
}

RUN_TESTS(CASE(any_two_metrics_give_the_other_two), CASE(distance_and_speed_stand_for_time),
          CASE(either_engines_signs_are_accepted),
          CASE(impossible_jumps_are_refused_with_the_reason),
          CASE(drag_stays_accurate_as_it_vanishes),
          CASE(rise_fall_and_landing_match_a_tight_gsl_run))
