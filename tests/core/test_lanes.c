// Lanes, the scalar path and any number of threads give the same bytes.
#include "tests/support/check.h"

#include "bench/core/run/kernels.h"

// The kernels of --lanes avx512, built without its instructions.
extern const struct kernel rk4_f64_wide, position_verlet_f64_wide, interpreted_f64_wide,
    interpreted_f32_wide;

static void expect_same_flights(const struct series *wide, const struct values *hz) {
    struct series scalar = *wide;
    scalar.lanes = LANES_SCALAR;
    struct run *got = series_run_at(wide, hz), *expected = series_run_at(&scalar, hz);
    for (size_t i = 0; i < hz->count; i++) {
        assert_int_equal(got[i].status, OK);
        assert_int_equal(got[i].flight.frames, expected[i].flight.frames);
        assert_int_equal(got[i].flight.apex_frame, expected[i].flight.apex_frame);
        assert_int_equal(got[i].flight.evaluations, expected[i].flight.evaluations);
        assert_near(run_apex(&got[i]), run_apex(&expected[i]), 0);
        assert_near(run_airtime(&got[i]), run_airtime(&expected[i]), 0);
    }
    free(got);
    free(expected);
}

TEST(the_widest_lanes_on_any_processor) {
    static const struct {
        const char *name;
        enum precision precision;
        const struct kernel *kernel;
    } cases[] = {{"rk4", F64, &rk4_f64_wide},
                 {"position-verlet", F64, &position_verlet_f64_wide},
                 {"kaplay", F64, &interpreted_f64_wide},
                 {"avian", F32, &interpreted_f32_wide}};
    double rates[301];
    for (size_t i = 0; i < COUNT_OF(rates); i++)
        rates[i] = 20 + 3.3 * (double)i;
    for (size_t i = 0; i < 2 * COUNT_OF(cases); i++) {
        struct integrator integrator = *catalog_find(catalog, cases[i / 2].name);
        struct kernel_set kernels = *integrator.kernels;
        kernels.kernel[cases[i / 2].precision][LANES_AVX512] = cases[i / 2].kernel;
        integrator.kernels = &kernels;
        struct settings settings =
            settings_of(3, 0.4, (struct forces){.drag = 1, .fall_gravity = 1});
        settings.schedule.jitter = i % 2 ? 0.3 : 0;
        struct series series =
            series_of(&settings, &integrator, cases[i / 2].precision, CORRECTION(NO_CORRECTION));
        series.lanes = LANES_AVX512;
        expect_same_flights(&series, &(struct values){.items = rates, .count = COUNT_OF(rates)});
    }
}

RUN_TESTS(CASE(the_widest_lanes_on_any_processor))
