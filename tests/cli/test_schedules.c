// Jitter, clamps, ticks and the replay of a log.
#include "tests/support/shell.h"

#define EULER "--height 3 --time 0.4 --integrator semi-implicit-euler"

TEST(a_trial_has_the_same_steps_for_every_loop) {
    const char *const loops[] = {"rk4", "box2d --correction half-step", "gsl-rk2", "rk4 --seed 1",
                                 "rk4 --trial 5"};
    double first = 0;
    for (size_t i = 0; i < COUNT_OF(loops); i++) {
        csv("trace --jitter 20%% --integrator %s", loops[i]);
        first = i == 0 ? number_at(30, "t") : first;
        assert_int_equal(number_at(30, "t") == first, i < 3);
    }
    assert_int_equal(csv("sweep --integrator rk4 --hz 60 --jitter 0.2"), 100);
    assert_near(number_at(99, "trial"), 99, 0);
    assert_string_equal(text_at(0, "closed_form_error"), "");
    assert_int_equal(csv("sweep --integrator rk4 --hz 60 --jitter 0 --seed 0"), 1);
}

TEST(a_trace_replays_a_trial_of_the_sweep) {
    csv("sweep " EULER " --hz 60 --jitter 0.4 --correction half-step --trials 8");
    double apex = number_at(7, "apex"), time = number_at(7, "apex_time");
    size_t frame = (size_t)number_at(7, "apex_frame"), frames = (size_t)number_at(7, "frames");
    assert_int_equal(csv("trace " EULER " --jitter 0.4 --correction half-step --trial 7"),
                     frames + 1);
    assert_near(number_at(frame, "y"), apex, 0);
    assert_near(number_at(frame, "t"), time, 0);
    assert_near(number_at(0, "v"), 15 + 37.5 * number_at(1, "t") / 2, 1e-12);
    assert_true(number_at(frames - 1, "y") > 0 && number_at(frames, "y") <= 0);
}

TEST(position_verlet_is_exact_when_the_step_changes) {
    size_t rows = csv("trace --integrator position-verlet --jitter 0.9 --trials 20");
    assert_true(rows > 800);
    for (size_t row = 0; row < rows; row++) {
        double t = number_at(row, "t");
        assert_near(number_at(row, "y"), 15 * t - 18.75 * t * t, 1e-11);
    }
}

TEST(a_clamp_shortens_long_frames) {
    csv("sweep " EULER " --hz 10,60 --max-dt 1/30 --correction none,half-step");
    assert_near(number_at(0, "apex"), 2.75, 1e-12);
    assert_near(number_at(1, "apex"), 2.875, 1e-12);
    assert_near(number_at(2, "apex"), 3, 1e-12);
}

TEST(a_tick_gives_one_jump_at_any_frame_rate) {
    for (size_t row =
             csv("sweep " EULER " --hz 17,144 --jitter 0.5 --tick 60 --correction half-step");
         row-- > 0;) {
        assert_near(number_at(row, "apex"), 3, 1e-12);
        assert_near(number_at(row, "apex_frame"), 24, 0);
        assert_true(number_at(row, "shown_apex") <= number_at(row, "apex"));
    }
    // Frames every 1.5 ticks draw one tick late: at 3.5 and at 5 ticks, around the apex on tick 4.
    csv("sweep --integrator verlet --dt 0.15 --tick 10");
    assert_near(number_at(0, "shown_apex"), (2.8125 + 3) / 2, 1e-12);
}

TEST(a_log_gives_a_trial_from_each_frame_until_it_runs_out) {
    expect_exit(0, "yes 70 | head -15 >log.txt");
    // At 70 ms the two Eulers land on frames 13 and 11, and the log has 15.
    assert_int_equal(
        csv("sweep --frames - --integrator explicit-euler,semi-implicit-euler <log.txt"), 3 + 5);
    assert_near(number_at(2, "trial"), 2, 0);
    assert_near(number_at(3, "trial"), 0, 0);
    assert_near(number_at(7, "dt"), 0.07, 0);
    assert_has(last.err, "read 15 frames");
}

TEST(a_hitch_costs_lag_times_g_times_its_square) {
    write_file("hitch.txt", "100\n100\n200\n100\n100\n100\n100\n");
    assert_int_equal(csv("trace " EULER " --frames hitch.txt"), 7);
    assert_near(number_at(3, "y"), 3 - 37.5 * (0.01 + 0.01 + 0.04) / 2, 1e-12);
}

// Trial 1 starts on a long frame, so its full step launches it too high to land in the log.
// Trial 2 would land, but comes after that.
TEST(replay_stops_at_the_first_run_that_outlasts_the_log) {
    expect_exit(0, "(echo 10; echo 900; yes 10 | head -90) >ends.txt");
    assert_true(csv("trace " EULER " --frames ends.txt --correction full-step --trial 2") > 80);
    assert_int_equal(csv("sweep " EULER " --frames ends.txt --correction full-step"), 1);
}

TEST(the_summary_counts_the_jumps_that_miss_the_ledge) {
    expect_exit(0, "for i in {1..300}; do echo $((i %% 100 ? 16 : 90)); done >log.txt");
    size_t rows = csv("sweep " EULER " --frames log.txt --correction half-step");
    double misses = 0, sum = 0;
    for (size_t row = 0; row < rows; row++)
        misses += number_at(row, "apex") < 2.95, sum += number_at(row, "apex");
    assert_true(misses > 10 && misses < 100);
    expect_exit(1,
                "jumpbench sweep " EULER
                " --frames log.txt --correction half-step --min-apex 2.95 --summary --format csv");
    assert_near(number_at(0, "runs"), (double)rows, 0);
    assert_near(number_at(0, "misses"), misses, 0);
    assert_near(number_at(0, "mean_apex"), sum / (double)rows, 1e-12);
    assert_has(last.err, "below --min-apex 2.95");
}

TEST(a_short_log_is_refused_with_what_is_needed) {
    write_file("short.txt", "16\n17\n16\n");
    expect_refusal("sweep --frames short.txt", "needs 0.8 s");
    expect_refusal("trace --frames short.txt --tick 60", "too short");
    // Enough for semi-implicit Euler alone, which lands a frame before the rest.
    expect_exit(0, "yes 70 | head -11 >short.txt");
    assert_int_equal(csv("sweep --frames short.txt"), 1);
    assert_has(last.err, "4 of the loops outlasted the log");
}

TEST(a_clamp_shortens_the_frames_of_a_log) {
    expect_exit(0, "yes 100 | head -30 >log.txt");
    csv("sweep " EULER " --frames log.txt --max-dt 1/30");
    assert_near(number_at(0, "apex"), 2.75, 1e-12);
}

TEST(a_loop_that_the_log_is_too_short_for_fails_a_check) {
    expect_exit(1, "yes 70 | head -11 | jumpbench sweep " JUMP " --frames - --min-apex 1");
    assert_has(last.err, "rk4");
}

RUN_TESTS(CASE(a_trial_has_the_same_steps_for_every_loop),
          CASE(a_trace_replays_a_trial_of_the_sweep),
          CASE(position_verlet_is_exact_when_the_step_changes), CASE(a_clamp_shortens_long_frames),
          CASE(a_tick_gives_one_jump_at_any_frame_rate),
          CASE(a_log_gives_a_trial_from_each_frame_until_it_runs_out),
          CASE(a_hitch_costs_lag_times_g_times_its_square),
          CASE(replay_stops_at_the_first_run_that_outlasts_the_log),
          CASE(the_summary_counts_the_jumps_that_miss_the_ledge),
          CASE(a_short_log_is_refused_with_what_is_needed),
          CASE(a_clamp_shortens_the_frames_of_a_log),
          CASE(a_loop_that_the_log_is_too_short_for_fails_a_check))
