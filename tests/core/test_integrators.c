// Every registered integrator goes through the same checks, and wrong ones fail them.
#include "bench/core/run/outcome.h"
#include "bench/core/study/order.h"
#include "bench/core/study/verify.h"
#include "tests/support/check.h"

static size_t failed_claims(const struct integrator *integrator) {
    struct claims claims = {0};
    struct plan plan = plan_default();
    bool has_claims = !verify_integrator(&claims, integrator, &(struct cases){.plan = &plan});
    assert_int_equal(has_claims, !isnan(integrator_lag(integrator)));
    assert_true(!has_claims || claims.count >= 4);
    size_t failures = 0;
    for (size_t i = 0; i < claims.count; i++)
        failures += !claim_holds(&claims.items[i]);
    claims_free(&claims);
    return failures;
}

TEST(every_integrator_keeps_the_law) {
    assert_true(catalog->count >= 39);
    for (size_t i = 0; i < catalog->count; i++)
        if (failed_claims(&catalog->items[i]) > 0)
            fail_msg("%s breaks the law", catalog->items[i].method.name);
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
    struct integrator wrong = {.method = catalog_find(catalog, "ode")->method};
    wrong.method.step = step_with_weak_gravity;
    assert_true(failed_claims(&wrong) >= 3);
    wrong.method.step = step_to_nan;
    assert_int_equal(failed_claims(&wrong), 10);
    struct integrator mislabelled = *catalog_find(catalog, "explicit-euler");
    mislabelled.method.lag = 0.5;
    assert_int_equal(failed_claims(&mislabelled), 10);
}

TEST(every_integrator_converges_on_the_exact_jump) {
    const struct forces kinds[] = {{.fall_gravity = 1},
                                   {.drag = 1.5, .fall_gravity = 2},
                                   {.quadratic_drag = 0.002, .fall_gravity = 1}};
    for (size_t i = 0; i < catalog->count; i++) {
        for (size_t kind = 0; kind < COUNT_OF(kinds); kind++) {
            // quake3 rounds the velocity, so it needs a jump at its own scale and g·dt whole.
            bool is_quake = strcmp(catalog->items[i].method.name, "quake3") == 0;
            struct settings settings = settings_of(is_quake ? 80 : 3, 0.4, kinds[kind]);
            struct jump jump = settings.jump;
            struct series series = series_plain(&settings, &catalog->items[i]);
            struct run run = run_at(&series, 500);
            if (series.unsupported_reason) {
                assert_int_equal(series.integrator->group, GROUP_ENGINES);
                assert_int_equal(run.status, UNSUPPORTED);
                continue;
            }
            assert_int_equal(run.status, OK);
            assert_relative(run.flight.apex, jump.height, 0.01);
            assert_relative(run_airtime(&run), jump.airtime, 0.01);
        }
    }
}

TEST(both_verlets_stay_second_order_under_quadratic_drag) {
    struct settings settings =
        settings_of(3, 0.4, (struct forces){.quadratic_drag = 0.2, .fall_gravity = 1});
    const char *const names[] = {"velocity-verlet", "position-verlet"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        struct series series = series_plain(&settings, catalog_find(catalog, names[i]));
        assert_near(order_position_error(&series, 0.002) / order_position_error(&series, 0.001), 4,
                    0.1);
    }
}

RUN_TESTS(CASE(every_integrator_keeps_the_law), CASE(wrong_integrators_fail_verification),
          CASE(every_integrator_converges_on_the_exact_jump),
          CASE(both_verlets_stay_second_order_under_quadratic_drag))
