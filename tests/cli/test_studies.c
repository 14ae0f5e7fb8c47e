// order, tune, verify and time.
#include "bench/core/study/timing.h"
#include "bench/present/tables/labels.h"
#include "tests/support/shell.h"

TEST(observed_orders_are_the_textbook_ones) {
    static const double orders[] = {1, 1, 2, 2, 4};
    const char *const settings[] = {"", "--height 40 --time 1.5 --drag 0.3", "--hz 20:400:log12"};
    for (size_t i = 0; i < COUNT_OF(settings); i++) {
        assert_int_equal(csv("order %s", settings[i]), 5);
        for (size_t row = 0; row < 5; row++)
            assert_near(number_at(row, "observed_order"), orders[row], 0.2);
    }
    csv("order --integrator gsl-rk2");
    assert_near(number_at(0, "declared_order"), 2, 0);
    assert_near(number_at(0, "observed_order"), 3, 0.2);
}

TEST(order_gives_no_number_at_the_rounding_floor) {
    csv("order --drag 0 --integrator verlet,rk4");
    assert_string_equal(text_at(0, "observed_order"), "");
    assert_has(last.err, "no order for rk4: too few points lie above the rounding floor");
    expect_refusal("order --fall-gravity 2", "first-order error");
}

// The printed constants are stepped again, through another command.
static void expect_tuned(const char *loop, double height, double time, double hz,
                         double tolerance) {
    csv("tune --height %.17g --time %.17g --hz %.17g %s", height, time, hz, loop);
    size_t frame = (size_t)fmax(1, round(time / (1 / hz)));
    assert_near(number_at(0, "apex_frame"), (double)frame, 0);
    assert_relative(number_at(0, "apex"), height, tolerance);
    csv("trace --velocity %s --gravity %s --hz %.17g %s", text_at(0, "velocity"),
        text_at(0, "gravity"), hz, loop);
    assert_relative(number_at(frame, "y"), height, tolerance);
    assert_near(number_at(frame - 1, "y"), number_at(frame + 1, "y"), 10 * tolerance * height);
}

TEST(tuned_constants_peak_at_the_height) {
    static const char *const forces[] = {"", "--drag 1.5", "--quadratic-drag 0.1"};
    static const char *const methods[] = {
        "explicit-euler", "semi-implicit-euler", "verlet", "position-verlet", "rk4", "gsl-rk1imp"};
    for (size_t i = 0; i < COUNT_OF(forces) * COUNT_OF(methods); i++) {
        char *loop = text_create("--integrator %s %s", methods[i / 3], forces[i % 3]);
        expect_tuned(loop, random_between(0.5, 5), random_between(0.2, 0.7),
                     random_between(24, 240), 1e-9);
        free(loop);
    }
    expect_tuned("--integrator box2d --drag 0.5", 3, 0.4, 61, 1e-5);
    expect_tuned("--integrator semi-implicit-euler", 3, 0.4, 1, 1e-9);
}

TEST(tune_keeps_a_given_gravity) {
    csv("tune --height 1.7 --gravity -9.81 --dt 0.02 --integrator semi-implicit-euler");
    assert_string_equal(text_at(0, "gravity"), "9.81");
    // The apex is on frame 29: 29·u·dt - g·dt²·29·30/2 = h.
    assert_near(number_at(0, "velocity"), (1.7 + 9.81 * 0.0004 * 435) / 0.58, 1e-10);
}

TEST(tune_says_why_it_cannot) {
    expect_exit(1,
                "jumpbench tune --height 96 --time 0.35 --integrator box2d --hz 60 --format csv");
    assert_has(last.err, "speed cap");
    assert_string_equal(text_at(0, "velocity"), "");
    expect_exit(
        1,
        "jumpbench tune --height 3 --time 0.4 --drag 20 --integrator semi-implicit-euler --hz 8");
    assert_has(last.err, "the search found no constants");
    expect_refusal("tune --integrator rk4", "needs two");
}

TEST(time_gives_a_median_inside_its_spread) {
    assert_int_equal(csv("time --integrator rk4,gsl-rk2,unity --drag 1 --repeats 5"), 3);
    for (size_t row = 0; row < 2; row++) {
        double median = number_at(row, "ns_per_step");
        assert_true(0 < number_at(row, "min_ns") && number_at(row, "min_ns") <= median);
        assert_true(median <= number_at(row, "max_ns") && number_at(row, "spread_ns") >= 0);
    }
    assert_string_equal(text_at(2, "ns_per_step"), "");
    assert_has(last.err, "unsupported in unity");
}

TEST(order_gives_no_number_where_the_fit_is_poor) {
    csv("order " JUMP " --quadratic-drag 0.01 --hz 30,60,144 --integrator semi-implicit-euler,rk4");
    assert_near(number_at(0, "observed_order"), 1, 0.1);
    assert_string_equal(text_at(1, "observed_order"), "");
}

// Each step uses 50 microseconds of the thread's time, however fast or busy the machine is.
TEST(a_step_is_timed_in_nanoseconds_of_the_threads_own_time) {
    build_plugin("slow.so",
                 "#include <time.h>\n#include <unistd.h>\n"
                 "static double used(void) { struct timespec t; "
                 "clock_gettime(CLOCK_THREAD_CPUTIME_ID, &t); return t.tv_sec + 1e-9*t.tv_nsec; }\n"
                 "#define AFTER_STEP for (double end = used() + 50e-6; used() < end;) {}\n"
                 "#define ADJUST self->flags |= JUMPBENCH_HAS_LAG");
    csv("time --plugin slow.so --integrator mine --repeats 3");
    assert_near(log10(number_at(0, "min_ns") / 50e3), 0.5, 0.51);
    expect_exit(
        0,
        "jumpbench plot step-cost --plugin slow.so --integrator mine --output a.svg && cat a.csv");
    assert_near(log10(number_at(0, "min_ns") / 50e3), 0.5, 0.51);
    csv("time --integrator unity,rk4 --repeats 1");
    assert_has(text_at(0, "timed_as"), "interpret");
}

TEST(verify_holds_each_claim_to_its_limit) {
    assert_true(csv("verify --height 2 --time 0.3 --hz 30:90 --integrator semi-implicit-euler") >
                5);
    assert_has(last.out, "drag");
    // Sampling loses at most g·dt²/8, and that is the limit of each claim in that unit.
    size_t sampling_claims = 0;
    for (size_t row = csv("verify --integrator semi-implicit-euler,rk4"); row-- > 0;) {
        if (!strstr(text_at(row, "claim"), "in g*dt^2)"))
            continue;
        assert_near(number_at(row, "limit"), 0.125, 0);
        assert_near(number_at(row, "worst"), 0.12, 0.005);
        sampling_claims++;
    }
    assert_int_equal(sampling_claims, 4);
    // Its lag is 1/6. Claiming a little more must fail, and a rounding error more must not.
    static const char *const lags[] = {"1.0/6 + 1e-15", "1.0/6 + 1e-6"};
    for (int i = 0; i < 2; i++) {
        char *claim =
            text_create("#define ADJUST self->flags |= JUMPBENCH_HAS_LAG, self->lag = %s", lags[i]);
        build_plugin("mine.so", claim);
        free(claim);
        expect_exit(i, "jumpbench verify --plugin mine.so --integrator mine");
    }
}

TEST(a_wide_spread_of_timings_gets_a_warning) {
    struct timing timing = {.integrator = catalog_find(catalog, "rk4"), .median = 10, .spread = 2};
    assert_null(timing_noise_warning(&(struct timings){&timing, 1}, label_of_integrator));
    timing.spread = 3;
    char *warning = timing_noise_warning(&(struct timings){&timing, 1}, label_of_integrator);
    assert_has(warning, "the timings of RK4 spread");
    free(warning);
}

TEST(a_small_error_is_not_shown_as_zero) {
    csv("sweep " JUMP " --drag 1 --integrator rk4 --hz 30");
    double error = number_at(0, "apex_error");
    assert_true(fabs(error) < 5e-7);
    static const char *const formats[] = {"table", "markdown", "latex"};
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        expect_exit(0,
                    "jumpbench sweep " JUMP " --drag 1 --integrator rk4 --hz 30 --columns "
                    "apex_error --format %s | grep -o '[-+][0-9].*'",
                    formats[i]);
        assert_relative(number_after(last.out, ""), error, 0.005);
    }
    expect_exit(0, "jumpbench sweep " JUMP " --integrator rk4 --hz 30 --columns apex_error");
    assert_has(last.out, "0.000000");
    expect_exit(0, "jumpbench sweep " JUMP
                   " --integrator semi-implicit-euler --hz 144 --columns hz,apex --digits 2");
    assert_has(last.out, "144   2.9\n");
}

// With no drag, Euler is u·dt/2 under the arc at its top.
TEST(order_gives_the_error_at_each_step) {
    assert_int_equal(
        csv("order " JUMP
            " --drag 0 --integrator semi-implicit-euler,verlet --hz 10,20,80 --each-step"),
        6);
    assert_has(last.out, "integrator,hz,dt,error,local_order\n");
    assert_near(number_at(2, "error"), 15.0 / 160, 1e-12);
    assert_true(isnan(number_at(0, "local_order")));
    assert_near(number_at(2, "local_order"), 1, 1e-9);
    assert_true(isnan(number_at(5, "local_order")));
}

RUN_TESTS(CASE(observed_orders_are_the_textbook_ones),
          CASE(order_gives_no_number_at_the_rounding_floor),
          CASE(tuned_constants_peak_at_the_height), CASE(tune_keeps_a_given_gravity),
          CASE(tune_says_why_it_cannot), CASE(time_gives_a_median_inside_its_spread),
          CASE(order_gives_no_number_where_the_fit_is_poor),
          CASE(a_step_is_timed_in_nanoseconds_of_the_threads_own_time),
          CASE(verify_holds_each_claim_to_its_limit), CASE(a_wide_spread_of_timings_gets_a_warning),
          CASE(a_small_error_is_not_shown_as_zero), CASE(order_gives_the_error_at_each_step))
