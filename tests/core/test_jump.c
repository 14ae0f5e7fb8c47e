// The exact jump: solving it, and following it.
#include "tests/support/check.h"

#include <gsl/gsl_odeiv2.h>

static struct forces random_forces(int kind) {
    return (struct forces){.drag = kind == 1 ? random_between(0.01, 5) : 0,
                           .quadratic_drag = kind == 2 ? random_between(0.001, 0.3) : 0,
                           .fall_gravity = random_between(0.5, 3)};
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

RUN_TESTS(CASE(drag_stays_accurate_as_it_vanishes),
          CASE(rise_fall_and_landing_match_a_tight_gsl_run))
