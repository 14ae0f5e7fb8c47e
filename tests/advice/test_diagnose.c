// diagnose, its mends, and tune for a game that has shipped.
#include "tests/support/shell.h"

static double apex_of(const char *rule, double hz, double *airtime) {
    csv("sweep --rule %s --hz %g", rule, hz);
    *airtime = number_at(0, "airtime");
    return number_at(0, "apex");
}

static void expect_mend(const char *text, const char *cause, double design_hz) {
    char *commented = text_create("# my jump\n%s\n", text);
    write_file("own.rule", commented);
    free(commented);
    expect_exit(
        1, "jumpbench diagnose --rule own.rule --design-hz %g --mended mended.rule --format csv",
        design_hz);
    assert_string_equal(text_at(0, "cause"), cause);
    double quoted = fabs(number_at(row_count() - 1, "error_after")), airtime, other_airtime,
           worst = 0;
    double apex = apex_of("own.rule", design_hz, &airtime);
    assert_relative(apex_of("mended.rule", design_hz, &other_airtime), apex, 1e-5);
    for (size_t row = csv("sweep --rule mended.rule --hz 30:240"); row-- > 0;) {
        worst = values_worse(worst, fabs(number_at(row, "apex") / apex - 1));
        assert_relative(number_at(row, "airtime"), airtime, 0.1);
    }
    assert_near(worst, 0, 0.01);
    assert_near(quoted, worst, 1e-9);
    expect_exit(0,
                "head -1 mended.rule | grep -x '# my jump' && jumpbench diagnose --rule "
                "mended.rule --design-hz %g",
                design_hz);
}

TEST(each_misplaced_dt_is_named_and_mended_however_it_is_written) {
    static const char *const cases[][2] = {
        {"launch { v = 300 }\nv -= 9\ny += v*dt", "gravity-without-dt"},
        {"y down\nconst pull = 7\nlaunch { v = -250 }\nv = pull + v\ny = y + dt*v",
         "gravity-without-dt"},
        {"launch { v = 8 }\nv -= 20*dt\ny += v", "move-without-dt"},
        {"y down\nlaunch { v = -8 }\ny = v + y\nv += dt*20", "move-without-dt"},
        {"launch { v = 14 }\nv -= 30*dt\nv *= 0.97\ny += v*dt", "damping-without-dt"},
        {"launch { v = 14 }\nv = v*0.97 - 30*dt\ny += v*dt", "damping-without-dt"},
        {"const force = 700\nlaunch { v = force*dt }\nv -= 30*dt\ny += v*dt", "launch-with-dt"},
        {"y down\nlaunch { v = -10 }\nv += 0.4\ny += v", "per-frame"},
        {"launch { v = 12 }\nv -= 30*dt\ny += v*dt", "lag"},
        {"launch { v = 12 }\ny += v*dt\nv -= 30*dt", "lag"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        expect_mend(cases[i][0], cases[i][1], i % 3 ? 60 : 50);
}

#define NO_HEIGHT "--velocity 15 --gravity 37.5"

TEST(a_sound_loop_passes_and_a_method_has_its_lag) {
    expect_exit(0, "jumpbench diagnose --integrator verlet " JUMP " --format csv");
    assert_string_equal(text_at(0, "cause"), "none");
    expect_exit(1, "jumpbench diagnose --integrator semi-implicit-euler " JUMP " --format csv");
    assert_string_equal(text_at(0, "cause"), "lag");
    assert_near(number_at(0, "error_before"), 2.75 / 3 - 1, 1e-9);
    expect_exit(0,
                "jumpbench diagnose --integrator semi-implicit-euler " NO_HEIGHT " --within 4.4%%");
    expect_exit(1,
                "jumpbench diagnose --integrator semi-implicit-euler " NO_HEIGHT " --within 4.3%%");
}

TEST(where_no_edit_is_enough_it_gives_the_tick) {
    expect_exit(1, "jumpbench diagnose --rule " EXAMPLES
                   "boost-timer.rule --mended mended.rule --format csv");
    assert_string_equal(text_at(0, "cause"), "frame-timing");
    assert_has(text_at(0, "change"), "fixed tick of 60 Hz");
    csv("sweep --rule mended.rule --hz 30:240 --summary");
    assert_near(number_at(0, "worst_error"), 0, 0);
}

TEST(uneven_frames_decide_the_exit_code_only_when_they_are_given) {
    write_file("own.rule", "launch { v = 7 + 10*(dt - 1.0/60) }\nv -= 20*dt\ny += v*dt\n");
    expect_exit(0, "jumpbench diagnose --rule own.rule --format csv");
    assert_string_equal(text_at(0, "cause"), "none");
    assert_near(number_after(last.err, "with one frame of 100 ms the height is "), 18.8, 0.05);
    expect_exit(1, "jumpbench diagnose --rule own.rule --jitter 0.3");
    expect_exit(1, "(yes 16.7 | head -9; echo 100; yes 16.7 | head -99) >log.txt; "
                   "jumpbench diagnose --rule own.rule --frames log.txt --mended mended.rule");
    expect_exit(0, "jumpbench diagnose --rule mended.rule --frames log.txt");
}

TEST(short_holds_are_tried_unless_holds_are_given) {
    write_file(
        "own.rule",
        "launch { v = 14 }\nif (!held && v > 0) v *= 0.9\nv -= 15*dt\ny += v*dt\nv -= 15*dt\n");
    expect_exit(1, "jumpbench diagnose --rule own.rule --format csv");
    assert_string_equal(text_at(0, "cause"), "damping-without-dt");
    assert_true(number_at(0, "hold") < 0.3);
    expect_exit(0, "jumpbench diagnose --rule own.rule --hold 1,2");
    expect_exit(1, "jumpbench diagnose --rule own.rule --hold 0.1,2");
}

TEST(engines_and_plugins_get_their_true_causes) {
    expect_exit(1, "jumpbench diagnose --integrator box2d --substeps 2 --format csv");
    assert_string_equal(text_at(0, "cause"), "lag");
    expect_exit(1,
                "jumpbench diagnose --integrator quake3 --velocity 270 --gravity 800 --format csv");
    assert_string_equal(text_at(0, "cause"), "rounding");
    build_plugin("mine.so", "");
    expect_exit(1, "jumpbench diagnose --plugin mine.so --format csv");
    assert_string_equal(text_at(0, "cause"), "lag");
    assert_has(text_at(0, "change"), "(old + v)/2*dt + (v - old)/360"); // its lag is 1/6
    assert_near(number_at(0, "error_after"), 0, 0.002);
}

TEST(the_airtime_and_the_distance_have_their_own_bounds) {
    const char *exact = "launch { v = 12 }; y += (v - 15*dt)*dt; v -= 30*dt";
    expect_exit(0, "jumpbench diagnose --step '%s; x += (1 + 1.5*dt)*dt'", exact);
    expect_exit(1, "jumpbench diagnose --step '%s; x += (1 + 2.5*dt)*dt'", exact);
    assert_has(last.out, "distance is 4% longer");
    expect_exit(0, "jumpbench diagnose --hz 30 --step '%s; if (v < 0) v += 400*(dt - 1/60)*dt'",
                exact);
    expect_exit(1, "jumpbench diagnose --hz 30 --step '%s; if (v < 0) v += 750*(dt - 1/60)*dt'",
                exact);
}

TEST(the_words_have_the_direction_of_each_error) {
    expect_exit(1,
                "jumpbench diagnose --integrator semi-implicit-euler " NO_HEIGHT " --format csv");
    assert_has(last.err, "the height is 4.35% lower at 30 Hz");
    expect_exit(0, "jumpbench diagnose --integrator semi-implicit-euler " NO_HEIGHT
                   " --tick 60 --format csv");
    assert_has(last.err, "on one of 30 Hz the height is 4.35% lower, and on one of 120 Hz the "
                         "height is 2.17% higher");
}

TEST(damping_and_gravity_in_one_line_are_mended_together) {
    expect_exit(1, "jumpbench diagnose --step 'launch { v = 14 }; v = v*0.97 - 30*dt; y += v*dt' "
                   "--mended mended.rule");
    csv("trace --rule mended.rule --hz 20");
    assert_near(number_at(1, "v"), ((14 * 0.97 - 0.5) * 0.97 - 0.5) * 0.97 - 0.5, 1e-12);
    expect_exit(1, "grep tick mended.rule");
}

TEST(a_costly_rule_stops_at_the_budget_and_says_so) {
    expect_exit(3, "(echo 'launch { v = 9 }; y += v*dt; repeat (1000) {'; yes 'p = pow(p, 0.5) + "
                   "exp(-p)' | head -2000; echo '}') "
                   "| jumpbench diagnose --rule -");
    assert_has(last.err, "past the budget");
}

TEST(the_input_is_never_overwritten) {
    expect_refusal("diagnose --rule " EXAMPLES "forgot-dt.rule --mended new.csv --output ./new.csv",
                   "--output");
    expect_exit(0, "cp " EXAMPLES "forgot-dt.rule own.rule");
    expect_refusal("diagnose --rule own.rule --mended ./own.rule", "would be lost");
    expect_exit(0, "cmp " EXAMPLES "forgot-dt.rule own.rule");
}

TEST(choose_gives_a_faulty_rule_its_diagnosis) {
    expect_exit(1, "jumpbench choose --rule " EXAMPLES "forgot-dt.rule");
    assert_has(last.out, "+v += gravity*30*dt");
    assert_lacks(last.out, "average-velocity");
    assert_true(follow_checks(last.out) > 0);
}

TEST(measured_heights_name_the_cause) {
    static const char *const cases[][2] = {{"30=20,60=10,120=5", "gravity-without-dt"},
                                           {"30=5,60=10,120=20", "move-without-dt"},
                                           {"30=16,60=4,120=1", "launch-with-dt"},
                                           {"30=2.75,60=2.875,120=2.9375", "lag"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        expect_exit(1, "jumpbench diagnose --seen %s --velocity 15 --format csv", cases[i][0]);
        assert_string_equal(text_at(0, "cause"), cases[i][1]);
    }
    assert_near(number_after(last.err, "tends to "), 3, 1e-3);
    assert_near(number_after(last.err, "a lag of "), 0.5, 1e-3);
    assert_has(last.err, "unity");
    assert_has(last.err, "timer");
    assert_lacks(last.err, "chipmunk");
    expect_exit(0, "jumpbench diagnose --seen 30=3,60=3.001");
    expect_refusal("diagnose --seen 60=3", "--seen");
}

TEST(tune_keeps_a_shipped_arc) {
    const char *move =
        "--velocity 15 --gravity 37.5 --from semi-implicit-euler@60 --integrator verlet --hz 120";
    csv("tune %s", move);
    assert_near(number_at(0, "velocity"), 14.6875, 1e-12);
    assert_near(number_at(0, "gravity"), 37.5, 1e-12);
    assert_near(number_at(0, "arc_error"), 0, 1e-12);

    csv("tune %s --drag 2", move);
    double quoted = number_at(0, "arc_error"), heights[60], gap = 0;
    size_t frames = csv("trace --integrator verlet --hz 120 --drag 2 --velocity %s --gravity %s",
                        text_at(0, "velocity"), text_at(0, "gravity")) /
                    2;
    assert_in_range(frames, 30, COUNT_OF(heights));
    for (size_t frame = 0; frame < frames; frame++)
        heights[frame] = number_at(2 * frame, "y");
    csv("trace --integrator semi-implicit-euler --hz 60 --drag 2 --velocity 15 --gravity 37.5");
    for (size_t frame = 0; frame < frames; frame++)
        gap = values_worse(gap, fabs(number_at(frame, "y") - heights[frame]));
    assert_true(gap <= quoted * 1.001 && gap > quoted / 2 && quoted < 0.02);
}

TEST(tune_varies_one_constant_of_a_rule) {
    csv("tune --rule " EXAMPLES "short-hop.rule --vary jump_speed --height 120 --hz 50");
    csv("sweep --rule " EXAMPLES "short-hop.rule --hz 50 --set jump_speed=%s",
        text_at(0, "set_jump_speed"));
    assert_relative(number_at(0, "apex"), 120, 1e-9);
}

TEST(tune_finds_a_launch_just_under_a_speed_cap_and_ends_on_a_vast_step) {
    csv("tune --height 64 --time 0.5 --integrator box2d3 --hz 60");
    assert_near(number_at(0, "velocity"), 257.07, 0.01);
    assert_near(number_at(0, "gravity"), 512, 0.1);
    csv("tune " JUMP " --dt 1e100 --integrator gsl-bsimp");
    assert_relative(number_at(0, "velocity"), 6e-100, 1e-9);
}

// The half steps keep the full jump. They would not keep a hop whose gravity is skipped at its
// release.
TEST(a_mend_keeps_the_jump_at_every_hold) {
    write_file(
        "own.rule",
        "launch { v = 14 }\nv -= 30*dt\nif (released) v *= 0.3\nif (!held) v -= 0.4\ny += v*dt\n");
    expect_exit(1, "jumpbench diagnose --rule own.rule --mended mended.rule");
    static const char *const holds[] = {"0.1", "0.2", "9"};
    for (size_t i = 0; i < COUNT_OF(holds); i++) {
        csv("sweep --rule own.rule --hz 60 --hold %s", holds[i]);
        double apex = number_at(0, "apex");
        csv("sweep --rule mended.rule --hz 60,240 --hold %s", holds[i]);
        assert_relative(number_at(0, "apex"), apex, 1e-5);
        assert_relative(number_at(1, "apex"), apex, 0.01);
    }
}

// An exact step, whose cut can come one frame late at 30 Hz.
TEST(a_late_release_is_not_excused_as_timing) {
    for (int late = 0; late < 2; late++)
        expect_exit(
            late,
            "jumpbench diagnose --hz 30 --hold 0.1 --step 'launch { v = 14 }; if (!held) since += "
            "dt; "
            "if (since > (dt > 0.03 ? %g : 0) && v > 2) v = 2; y += (v - 15*dt)*dt; v -= 30*dt'",
            late * 0.05);
}

TEST(a_jump_that_fails_at_an_extreme_rate_is_noted) {
    const char *exact = "launch { v = 12 }; y += (v - 15*dt)*dt; v -= 30*dt";
    expect_exit(0, "jumpbench diagnose --format csv --step '%s; if (y < 0.02) y = 0'", exact);
    assert_has(last.err, "At 1000 Hz");
    expect_exit(0, "jumpbench diagnose --format csv --step '%s; if (dt == 0.1) y = -1'", exact);
    assert_has(last.err, "At 10 Hz");
}

RUN_TESTS(CASE(each_misplaced_dt_is_named_and_mended_however_it_is_written),
          CASE(a_sound_loop_passes_and_a_method_has_its_lag),
          CASE(where_no_edit_is_enough_it_gives_the_tick), CASE(the_input_is_never_overwritten),
          CASE(uneven_frames_decide_the_exit_code_only_when_they_are_given),
          CASE(short_holds_are_tried_unless_holds_are_given),
          CASE(engines_and_plugins_get_their_true_causes),
          CASE(the_airtime_and_the_distance_have_their_own_bounds),
          CASE(the_words_have_the_direction_of_each_error),
          CASE(damping_and_gravity_in_one_line_are_mended_together),
          CASE(a_costly_rule_stops_at_the_budget_and_says_so),
          CASE(choose_gives_a_faulty_rule_its_diagnosis), CASE(measured_heights_name_the_cause),
          CASE(tune_keeps_a_shipped_arc), CASE(tune_varies_one_constant_of_a_rule),
          CASE(tune_finds_a_launch_just_under_a_speed_cap_and_ends_on_a_vast_step),
          CASE(a_mend_keeps_the_jump_at_every_hold), CASE(a_late_release_is_not_excused_as_timing),
          CASE(a_jump_that_fails_at_an_extreme_rate_is_noted))
