// choose: its ranking, and that each sentence of its advice holds when it is followed.
#include "tests/support/shell.h"

// The table is left to be read, and the words are joined into one line.
static char *advice_for(int status, const char *arguments) {
    expect_exit(status, "jumpbench choose " JUMP " %s --format csv", arguments);
    char *words = text_create("%s", last.err);
    text_replace(words, '\n', ' ');
    return words;
}

TEST(candidates_rank_by_tolerance_arc_correction_and_evaluations) {
    assert_int_equal(csv("choose --hz 30,60,144"), 14);
    assert_string_equal(text_at(0, "integrator"), "average-velocity");
    for (size_t row = 0; row < 14; row++) {
        assert_string_equal(text_at(row, "correction"), row >= 8 && row < 11 ? "matched" : "none");
        assert_string_equal(text_at(row, "meets"), row < 11 ? "yes" : "no");
        assert_near(number_at(row, "sampling_error"), 2.999855324074074 - 3, 1e-12);
    }
    assert_near(number_at(6, "evaluations"), 4, 0);
    assert_string_equal(text_at(12, "integrator"), "semi-implicit-euler");
    assert_near(number_at(12, "worst_error"), -0.25, 1e-12);
    // On frame 23, at 30 Hz, it is g·t·dt/2 below the arc.
    assert_near(number_at(12, "arc_error"), 37.5 * 23 / 900 / 2, 0.021);
    assert_near(number_at(12, "airtime_error"), -1.0 / 30, 1e-3);
    double jitter_error = number_at(8, "jitter_error");
    csv("sweep --hz 30,60,144 --integrator %s --correction matched --jitter 0.2 --summary",
        text_at(8, "integrator"));
    assert_near(number_at(0, "worst_error"), jitter_error, 0);
}

TEST(an_apex_that_is_right_by_luck_does_not_win) {
    csv("choose " JUMP " --drag 20 --hz 30,60,144");
    assert_string_equal(text_at(0, "integrator"), "exponential");
    assert_true(number_at(row_with("integrator", "explicit-euler"), "arc_error") > 0.3);
}

TEST(a_correction_is_fitted_where_the_matched_one_fails) {
    csv("choose " JUMP " --drag 4 --integrator semi-implicit-euler");
    double worst = number_at(0, "worst_error");
    assert_near(worst, 0, 0.0072 * 3);
    assert_near(number_at(row_with("correction", "matched"), "worst_error"), -0.198 * 3, 0.002);
    csv("sweep " JUMP " --drag 4 --integrator semi-implicit-euler --correction %s --hz "
        "24:60:0.125,61:240 --summary",
        text_at(0, "correction"));
    assert_near(number_at(0, "worst_error"), worst, 0);
}

TEST(the_blame_is_found_by_experiment) {
    static const char *const cases[][3] = {
        {"--within 0.01%", "Sampling is to blame", "Integration is"},
        {"--integrator explicit-euler --quadratic-drag 0.5", "Integration is to blame",
         "Sampling is"},
        {"--quadratic-drag 1", "unstable", "Sampling is"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char *words = advice_for(1, cases[i][0]);
        assert_has(words, cases[i][1]);
        assert_lacks(words, cases[i][2]);
        assert_lacks(words, "e+");
        free(words);
    }
    expect_exit(1, "jumpbench choose --integrator box2d --height 96 --time 0.35");
    assert_has(last.out, "divide every length by 100,");
    assert_has(last.out, "--height 0.96 ");
    expect_exit(1, "jumpbench choose --integrator unity --drag 1 --within 1e9 --format csv");
    assert_string_equal(text_at(0, "worst_error"), "");
}

TEST(a_change_that_harms_is_not_offered) {
    char *words = advice_for(0, "--drag 4 --integrator ode --hz 60");
    assert_lacks(words, "launch");
    free(words);
}

TEST(the_rate_that_it_names_is_the_lowest_that_works) {
    char *words = advice_for(1, "--within 0.01% --integrator verlet");
    double lowest = number_after(words, "Use velocity-verlet at ");
    double quoted = number_after(words, "its apex is off by at most ");
    csv("sweep " JUMP " --integrator verlet --hz %g:%g --summary", lowest, 2 * lowest);
    assert_relative(quoted, -100 * number_at(0, "worst_error") / 3, 0.02);
    free(words);
    // Sampling loses at most g·dt²/8, which is 0.0003 at 125 Hz.
    assert_near(lowest, 124, 1);
    expect_exit(
        0, "jumpbench sweep " JUMP " --integrator verlet --hz %g:2000 --summary --min-apex 2.9997",
        lowest);
    expect_exit(1,
                "jumpbench sweep " JUMP
                " --integrator verlet --hz %g:%g:0.25 --summary --min-apex 2.9997",
                lowest - 3, lowest);
    words = advice_for(1, "--within 0.1% --integrator verlet --hz 40:60 --jitter 0.2");
    assert_true(number_after(words, "Use velocity-verlet at ") > 44);
    free(words);
}

TEST(the_code_that_it_prints_runs_as_printed) {
    static const char *const methods[] = {"explicit-euler",
                                          "semi-implicit-euler",
                                          "position-verlet",
                                          "velocity-verlet",
                                          "rk4",
                                          "exponential",
                                          "leapfrog",
                                          "implicit-euler"};
    for (size_t i = 0; i < 2 * COUNT_OF(methods); i++) {
        const char *loop = i % 2 ? JUMP " --drag 0.4 --hz 40,61" : JUMP " --hz 40,61";
        csv("choose %s --integrator %s", loop, methods[i / 2]);
        double worst = number_at(0, "worst_error");
        write_file("advice.txt", last.err);
        assert_near(
            number_after(last.err, "v starts at u = "),
            jump_of(3, 0.4, (struct forces){.drag = i % 2 ? 0.4 : 0, .fall_gravity = 1}).velocity,
            1e-7);
        if (strstr(last.err, "a(v)"))
            assert_has(last.err, i % 2 ? "a(v) = -g - k*v\n" : "a(v) = -g\n");
        csv("sweep %s --summary --rule <(sed -n '/^check/q; s/^    //p' advice.txt)", loop);
        assert_near(number_at(0, "worst_error"), worst, 1e-12);
    }
}

TEST(following_the_advice_works_on_hard_cases) {
    static const char *const forces[] = {"--drag", "--quadratic-drag", "--fall-gravity"};
    static const char *const frames[] = {"--hz 30,60,144", "--hz 20:40:5 --jitter 0.3 --trials 20",
                                         "--hz 12,60 --max-dt 0.05", "--hz 30,90 --tick 25",
                                         "--frames log.txt"};
    static const char *const loops[] = {
        "builtin", "semi-implicit-euler", "explicit-euler,verlet", "chipmunk", "ode", "extra",
        "box2d"};
    expect_exit(0, "for i in {1..400}; do echo $((i %% 70 ? 12 + i %% 9 : 60)); done >log.txt");
    size_t checks = 0;
    for (size_t i = 0; i < 35; i++) {
        int status = shell(
            "jumpbench choose --height %.3g --time %.3g %s %.3g %s --integrator %s --within %.2g%%",
            random_between(0.5, 4), random_between(0.2, 0.6), forces[i % 3],
            random_between(0.1, i % 3 ? 0.9 : 12), frames[i % 5], loops[i % 7],
            pow(10, random_between(-2, 0.5)));
        assert_in_range(status, 0, 1);
        size_t followed = follow_checks(last.out);
        assert_true(status == 1 || followed > 0);
        checks += followed;
    }
    assert_true(checks > 40);
}

#define PLATFORMER                                                                                 \
    "--velocity 15 --gravity 37.5 --fall-gravity 2 --hang 2 --max-fall 18 --hz 30:240"

TEST(a_platformer_gets_the_split_step) {
    expect_exit(0, "jumpbench choose " PLATFORMER " --cut 0.5 --hold 0.1,1");
    assert_memory_equal(last.out, "Use apex-split", strlen("Use apex-split"));
    // The whole jump loses up to 0.00333, though the worst share is 0.00243 of a short hop.
    assert_has(last.out, "at most 0.13%\nof each hop's height");
    assert_int_equal(follow_checks(last.out), 1);

    // The figures are from a separate model of the same jump.
    csv("choose " PLATFORMER " --correction none");
    size_t euler = row_with("integrator", "semi-implicit-euler");
    assert_near(number_at(euler, "worst_error") / 3.053333, -0.093, 1e-3);
    assert_near(number_at(euler, "arc_error") / 3.053333, 0.27, 5e-3);
    assert_near(number_at(row_with("integrator", "average-velocity"), "worst_error") / 3.053333,
                -0.014, 1e-3);
    expect_refusal("choose " PLATFORMER " --drag 1", "--hang cannot go with drag");
}

TEST(a_ranking_is_of_one_jump) {
    shell("jumpbench choose " JUMP " --hz 60 --integrator rules,verlet --format csv "
          "--step 'v -= g*(v < 0 ? 2 : 1)*dt; y += v*dt' --rule "
          "\"$SOURCE\"/tests/advice/unsafe/plat.rule");
    assert_int_equal(row_count(), 1);
    assert_has(last.err, "plat makes a jump of its own, so it is not ranked with velocity-verlet");
    assert_has(last.err, "step makes a jump of its own");
}

TEST(a_loop_with_its_own_constants_has_an_order) {
    csv("order --rule \"$SOURCE\"/tests/advice/unsafe/shot-with-drag.rule");
    assert_near(number_at(0, "observed_order"), 1, 0.05);
    assert_has(last.err, "compared with one at half its step");
    csv("order --step 'launch { v = 9 }; w = v - (20 + v)*dt/2; y += w*dt; v -= (20 + w)*dt'");
    assert_near(number_at(0, "observed_order"), 2, 0.05);
    csv("order --step 'launch { v = 500 }; v -= 20; y += v*dt'");
    assert_string_equal(text_at(0, "observed_order"), "");
    assert_has(last.err, "it does not converge");
}

RUN_TESTS(CASE(a_platformer_gets_the_split_step), CASE(a_ranking_is_of_one_jump),
          CASE(a_loop_with_its_own_constants_has_an_order),
          CASE(candidates_rank_by_tolerance_arc_correction_and_evaluations),
          CASE(an_apex_that_is_right_by_luck_does_not_win),
          CASE(a_correction_is_fitted_where_the_matched_one_fails),
          CASE(the_blame_is_found_by_experiment), CASE(a_change_that_harms_is_not_offered),
          CASE(the_rate_that_it_names_is_the_lowest_that_works),
          CASE(the_code_that_it_prints_runs_as_printed),
          CASE(following_the_advice_works_on_hard_cases))
