// Every registered integrator goes through the same checks, and wrong ones fail them.
#include "bench/run/outcome.h"
#include "bench/study/order.h"
#include "bench/study/verify.h"
#include "tests/support/shell.h"

static size_t failed_claims(const struct integrator *integrator) {
    struct claims claims = {0};
    bool has_claims = verify_integrator(&claims, integrator, 1);
    assert_int_equal(has_claims, !isnan(known_lag(integrator)));
    assert_true(!has_claims || claims.count >= 4);
    size_t failures = 0;
    for (size_t i = 0; i < claims.count; i++)
        failures += !claim_holds(&claims.items[i]);
    claims_free(&claims);
    return failures;
}

TEST(every_integrator_keeps_the_law) {
    assert_true(catalog_count() >= 25);
    for (size_t i = 0; i < catalog_count(); i++)
        if (failed_claims(catalog_at(i)) > 0)
            fail_msg("%s breaks the law", catalog_at(i)->method.name);
}

static int step_with_weak_gravity(void *unused, const struct jumpbench_context *context,
                                  struct jumpbench_body *body) {
    (void)unused;
    body->v -= 0.9999 * context->gravity * context->dt;
    body->y += body->v * context->dt;
    return JUMPBENCH_OK;
}

static int step_to_nan(void *unused, const struct jumpbench_context *context,
                       struct jumpbench_body *body) {
    (void)unused, (void)context;
    body->y = NAN;
    return JUMPBENCH_OK;
}

TEST(wrong_integrators_fail_verification) {
    struct integrator wrong = *catalog_find("ode");
    wrong.method.step = step_with_weak_gravity;
    assert_true(failed_claims(&wrong) >= 3);
    wrong.method.step = step_to_nan;
    assert_int_equal(failed_claims(&wrong), 8);
    struct integrator mislabelled = *catalog_find("explicit-euler");
    mislabelled.method.lag = 0.5;
    assert_int_equal(failed_claims(&mislabelled), 8);
}

static struct series series_named(const char *name, const struct setup *setup,
                                  const struct jump *jump) {
    return series_of(setup, jump, catalog_find(name), own_precision(catalog_find(name)),
                     NO_CORRECTION);
}

TEST(every_integrator_converges_on_the_exact_jump) {
    const struct forces kinds[] = {{.fall_gravity = 1},
                                   {.drag = 1.5, .fall_gravity = 2},
                                   {.quadratic_drag = 0.002, .fall_gravity = 1}};
    for (size_t i = 0; i < catalog_count(); i++) {
        for (size_t kind = 0; kind < COUNT_OF(kinds); kind++) {
            struct setup setup = {.world.forces = kinds[kind]};
            // quake3 rounds the velocity, so it needs a jump at its own scale and g·dt whole.
            bool is_quake = strcmp(catalog_at(i)->method.name, "quake3") == 0;
            struct jump jump = jump_of(is_quake ? 80 : 3, 0.4, kinds[kind]);
            struct series series = series_named(catalog_at(i)->method.name, &setup, &jump);
            struct run run = run_at(&series, 500);
            if (series.unsupported_reason) {
                assert_int_equal(series.integrator->group, GROUP_ENGINES);
                assert_int_equal(run.status, UNSUPPORTED);
                continue;
            }
            assert_int_equal(run.status, OK);
            assert_relative(run.flight.apex, jump.height, 0.01);
            assert_relative(outcome_measure(&run).airtime, jump.airtime, 0.01);
        }
    }
}

TEST(both_verlets_stay_second_order_under_quadratic_drag) {
    struct setup setup = {.world.forces = {.quadratic_drag = 0.2, .fall_gravity = 1}};
    struct jump jump = jump_of(3, 0.4, setup.world.forces);
    const char *const names[] = {"velocity-verlet", "position-verlet"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        struct series series = series_named(names[i], &setup, &jump);
        assert_near(order_position_error(&series, 0.002) / order_position_error(&series, 0.001), 4,
                    0.1);
    }
}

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
        {"--drag 30 --hz 12 --integrator rk4", "diverged"},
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

RUN_TESTS(CASE(every_integrator_keeps_the_law), CASE(wrong_integrators_fail_verification),
          CASE(every_integrator_converges_on_the_exact_jump),
          CASE(both_verlets_stay_second_order_under_quadratic_drag),
          CASE(single_precision_is_float_arithmetic), CASE(gsl_steppers_make_their_known_calls),
          CASE(bsimp_does_not_freeze_at_a_whole_frame_apex),
          CASE(adaptive_gsl_is_accurate_and_forgets_the_jump_before),
          CASE(runs_that_go_wrong_get_a_status_and_no_numbers))
