// Every registered integrator goes through the same checks, and wrong ones fail them.
#include "bench/core/run/outcome.h"
#include "bench/core/study/order.h"
#include "bench/core/study/verify.h"
#include "tests/support/shell.h"

TEST(single_precision_is_float_arithmetic) {
    float y = 1000, v = 15, dt = (float)(1.0 / 144), apex = y;
    do {
        v += -37.5F * dt;
        y += v * dt;
        apex = fmaxf(apex, y);
    } while (y > 1000);
    csv("sweep --velocity 15 --gravity 37.5 --hz 144 --integrator semi-implicit-euler --precision "
        "f32,f64 --ground 1000");
    assert_near(number_at(0, "apex"), (double)apex - 1000, 0);
    assert_near(number_at(1, "apex"), 2.9481336805555, 1e-11);
}

TEST(gsl_steppers_make_their_known_calls) {
    static const double calls[] = {3, 11, 6, 6, 13, 8, 8, 16};
    csv("sweep --integrator gsl --hz 61");
    for (size_t row = 0; row < COUNT_OF(calls); row++)
        assert_near(number_at(row, "evaluations") / number_at(row, "frames"), calls[row], 0);
}

TEST(bsimp_does_not_freeze_at_a_whole_frame_apex) {
    for (size_t row = csv("sweep --integrator gsl-bsimp --hz 5:240:5"); row-- > 0;)
        assert_near(number_at(row, "apex"), 3, 1e-9);
}

TEST(adaptive_gsl_is_accurate_and_forgets_the_jump_before) {
    csv("sweep --integrator gsl-rk1imp,gsl-msadams,gsl-msbdf --gsl-tolerance 1e-7 --drag 1 --hz "
        "60,17,60 --threads 1");
    for (size_t row = 0; row < 9; row += 3) {
        assert_string_equal(text_at(row, "apex"), text_at(row + 2, "apex"));
        assert_near(number_at(row, "apex"), 3, 2e-3);
    }
    csv("sweep --integrator gsl-rk4 --gsl-tolerance 1e-7 --hz 60 --correction none,matched");
    assert_string_equal(text_at(0, "predicted_error"), "");
    assert_string_equal(text_at(1, "status"), "unsupported");
}

TEST(runs_that_go_wrong_get_a_status_and_no_numbers) {
    static const char *const cases[][2] = {
        {"--hz 2 --integrator semi-implicit-euler", "grounded"},
        {"--drag 30 --hz 12 --integrator explicit-euler", "diverged"},
        {"--drag 34 --hz 12 --integrator rk4", "diverged"},
        {"--precision f32 --hz 1e6 --integrator position-verlet --ground 0.001", "diverged"},
        {"--integrator quake3 --hz 240", "diverged"},
        {"--integrator gsl-rk1imp --gsl-tolerance 1e-15 --hz 60", "failed"},
        {"--integrator gsl-rk4 --precision f32 --hz 60", "unsupported"},
        {"--integrator unity --drag 1 --hz 60", "unsupported"},
        {"--integrator box2d --quadratic-drag 1 --hz 60", "unsupported"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_int_equal(csv("sweep %s", cases[i][0]), 1);
        assert_string_equal(text_at(0, "status"), cases[i][1]);
        assert_string_equal(text_at(0, "apex"), i == 0 ? "0" : "");
        if (i > 0)
            assert_has(last.err, "1 of 1 runs gave no result");
    }
}

TEST(each_method_diverges_just_past_its_own_stability_limit) {
    static const struct {
        const char *name;
        double limit;
    } cases[] = {{"explicit-euler", 2},   {"semi-implicit-euler", 2},
                 {"velocity-verlet", 2},  {"position-verlet", 2},
                 {"average-velocity", 2}, {"midpoint", 2},
                 {"leapfrog", 4},         {"rk4", 2.7853}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        csv("sweep " JUMP " --drag 30 --integrator %s --dt %g,%g", cases[i].name,
            cases[i].limit * 0.99 / 30, cases[i].limit * 1.01 / 30);
        assert_string_not_equal(text_at(0, "status"), "diverged");
        assert_string_equal(text_at(1, "status"), "diverged");
    }
    csv("sweep " JUMP " --drag 30 --integrator implicit-euler,exponential --dt 0.2");
    assert_lacks(last.out, "diverged");
    assert_near(number_at(1, "apex"), 3, 1e-9);
}

TEST(extra_methods_have_their_orders_and_other_names) {
    static const struct {
        const char *name;
        double order;
    } orders[] = {{"average-velocity", 1}, {"leapfrog", 1}, {"midpoint", 2}, {"implicit-euler", 1}};
    for (size_t i = 0; i < COUNT_OF(orders); i++) {
        csv("order --integrator %s", orders[i].name);
        assert_near(number_at(0, "observed_order"), orders[i].order, 0.15);
    }
    assert_int_equal(csv("list --integrator builtin"), 5);
    csv("list --integrator symplectic-euler,forward-euler,backward-euler");
    assert_string_equal(text_at(0, "name"), "semi-implicit-euler");
    assert_string_equal(text_at(1, "name"), "explicit-euler");
    assert_string_equal(text_at(2, "name"), "implicit-euler");
    expect_exit(2, "jumpbench list --integrator unreal");
    assert_lacks(last.err, "did you mean");
}

TEST(substeps_divide_the_lag) {
    csv("sweep " JUMP
        " --integrator semi-implicit-euler --hz 60 --substeps 4 --correction none,matched");
    assert_near(number_at(0, "apex"), 3 - 0.125 / 4, 1e-12);
    assert_near(number_at(0, "predicted_error"), -0.125 / 4, 1e-12);
    assert_near(number_at(1, "apex"), 3, 1e-12);
}

TEST(the_law_under_drag_is_right_to_first_order) {
    for (size_t row = csv("sweep " JUMP " --integrator explicit-euler,semi-implicit-euler --drag "
                          "0.5,4 --correction none,3 --hz 10000");
         row-- > 0;)
        assert_relative(number_at(row, "predicted_error"), number_at(row, "apex_error"), 0.005);
}

TEST(under_fall_gravity_the_closed_form_is_given_wherever_it_holds) {
    csv("sweep " JUMP " --integrator position-verlet --hz 22.2 --fall-gravity 0.3");
    assert_string_equal(text_at(0, "closed_form_error"), "");
    for (size_t row =
             csv("sweep " JUMP " --integrator builtin,extra,gsl-rk4,chipmunk --hz 20:90:log60 "
                 "--fall-gravity 0.3,0.5,3 --correction none,full-step");
         row-- > 0;)
        if (*text_at(row, "closed_form_error") ||
            (strcmp(text_at(row, "integrator"), "apex-split") != 0 &&
             (number_at(row, "fall_gravity") >= 0.5 ||
              strcmp(text_at(row, "integrator"), "position-verlet") != 0)))
            assert_near(number_at(row, "closed_form_error"), number_at(row, "apex_error"), 1e-11);
    // Rounding picks the frame here, of two that all but tie.
    for (size_t row =
             csv("sweep " JUMP " --integrator box2d --hz 1000:2000:log300 --fall-gravity 0.7,2");
         row-- > 0;)
        assert_near(number_at(row, "closed_form_error"), number_at(row, "apex_error"), 3e-4);
}

RUN_TESTS(CASE(single_precision_is_float_arithmetic), CASE(gsl_steppers_make_their_known_calls),
          CASE(bsimp_does_not_freeze_at_a_whole_frame_apex),
          CASE(adaptive_gsl_is_accurate_and_forgets_the_jump_before),
          CASE(runs_that_go_wrong_get_a_status_and_no_numbers),
          CASE(each_method_diverges_just_past_its_own_stability_limit),
          CASE(extra_methods_have_their_orders_and_other_names), CASE(substeps_divide_the_lag),
          CASE(the_law_under_drag_is_right_to_first_order),
          CASE(under_fall_gravity_the_closed_form_is_given_wherever_it_holds))
