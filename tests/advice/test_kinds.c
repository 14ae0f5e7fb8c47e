// Kinds of loop that a diagnosis could get wrong, each with the answer worked out by hand.
#include "bench/base/text.h"
#include "tests/support/check.h"
#include "tests/support/shell.h"

#include <string.h>

static void expect_finding(const char *text, const char *flags, const char *cause, unsigned line) {
    write_file("own.rule", text);
    expect_exit(1, "jumpbench diagnose --rule own.rule %s --mended mended.rule --format csv",
                flags);
    assert_string_equal(text_at(0, "cause"), cause);
    assert_int_equal(number_at(0, "line"), line);
}

static void expect_mended(const char *flags, const char *column, double value, double share) {
    for (size_t row = csv("sweep --rule mended.rule %s", flags); row-- > 0;)
        assert_relative(number_at(row, column), value, share);
}

static void expect_no_tick(void) {
    expect_exit(1, "grep 'tick *(' mended.rule");
}

TEST(gravity_that_leaves_no_jump_simply_gets_dt) {
    expect_finding("launch { v = 6 }\nv -= 12\ny += v*dt\n", "", "gravity-without-dt", 2);
    assert_has(last.err, "fix: v -= 12*dt");
    assert_has(last.err, "no jump to keep");
    assert_lacks(last.err, "y down");
    expect_mended("--hz 60,240", "apex", 6.0 * 6 / (2 * 12), 1e-3);
}

TEST(a_stated_height_gets_the_plain_half_step) {
    const char *text =
        "const top = 2, pull = 16\nlaunch { v = sqrt(2*top*pull) }\nv -= pull*dt\ny += v*dt\n";
    expect_finding(text, "--height 2", "lag", 3);
    expect_mended("--hz 30,60,144", "apex", 2, 1e-9);
    expect_exit(0, "grep -Fx 'launch { v = sqrt(2*top*pull) }' mended.rule");
    expect_finding(text, "", "lag", 3);
    assert_has(last.err, "give --height 2");
    expect_mended("--hz 30,144", "apex", 2 - 8.0 / 120, 2e-3);
}

TEST(the_lines_inside_a_tick_are_examined_when_ticks_are_listed) {
    expect_finding(
        "const rate = 50\ntick (rate) {\n  launch { v = 300 }\n  v -= 10\n  y += v*dt\n}\n",
        "--tick 25,100", "gravity-without-dt", 4);
    assert_has(last.err, "+++ b/own.rule");
    expect_mended("--set rate=25,50,100 --hz 60", "apex", 87, 2e-3);
    expect_exit(0, "jumpbench diagnose --rule own.rule");
    assert_has(last.out, "own.rule:4: this line ties the jump to a tick of 50 Hz");
}

TEST(lost_time_is_given_back) {
    static const char *const leaks[] = {
        "launch { v = 10 }\nh = min(dt, 0.02)\nv -= 20*h\ny += v*h\n",
        "launch { v = 10 }\nh = dt > 0.02 ? 0.02 : dt\nv -= 20*h\ny += v*h\n",
        "launch { v = 10 }; due += dt\nif (due >= 0.005) { due -= 0.005; v -= .1; y += v/200 }",
        "launch { v = 10 }; due += dt\nif (due >= 0.01) { due = 0; v -= 0.2; y += v*0.01 }\n",
        "launch { v = 10 }\nrepeat (dt/0.004) { v -= 0.08; y += v*0.004 }\n"};
    for (size_t i = 0; i < COUNT_OF(leaks); i++) {
        expect_finding(leaks[i], "", "lost-time", 2);
        expect_mended("--hz 30,77,240", "airtime", 1, 0.04);
    }
    expect_exit(0, "jumpbench diagnose --step 'launch { v = 10 }; h = min(dt, 0.2); y += (v - "
                   "10*h)*h; v -= 20*h'");
}

TEST(a_fall_is_judged_by_its_time) {
    expect_finding("v -= 10*dt\ny += v*dt\n", "--land-at -5 --hz 10:90 --within 0.5%", "lag", 1);
    expect_mended("--land-at -5 --hz 10,90", "airtime", 1 - 1.0 / 120, 2e-3);
    expect_finding("v -= 10*dt\nv *= 1 - 20*dt\ny += v*dt\n", "--land-at -1 --hz 40:200", "lag", 2);
    expect_no_tick();
}

TEST(rates_that_were_not_asked_for_have_no_veto) {
    expect_finding(
        "launch { v = 11 }\nrun = lerp(run, 7, 4*dt)\nv -= 22*dt\nx += run*dt\ny += v*dt\n", "",
        "lag", 3);
    expect_no_tick();
    expect_exit(0, "jumpbench diagnose --hz 100:240 --step 'tick (50) { launch { v = 11 }; v -= "
                   "30*dt; y += v*dt }; x += 4*dt'");
    assert_has(last.out, "from 100 to 240 Hz");
    assert_lacks(last.out, "any frame rate");
}

TEST(a_position_of_its_own_and_a_distance_of_nothing_are_followed) {
    expect_finding("launch { v = 9 }\nv -= 27*dt\ntop += v*dt\ny = top\n", "", "lag", 2);
    expect_no_tick();
    expect_finding("launch { v = 9 }\ny += (v - 9*dt)*dt\nv -= 18*dt\nx += floor(45*dt)\n", "",
                   "rounding", 4);
}

TEST(a_test_for_one_frame_of_gravity_is_named) {
    expect_finding(
        "const fall = 0.5\nlaunch { v = 9 }\nif (v != -fall) x += 2\nv -= fall\ny += v\n", "",
        "per-frame", 4);
    assert_has(last.err, "own.rule:3: this test relies on one frame's gravity");
}

TEST(a_line_that_moves_onto_the_tick_is_scaled_unless_that_costs_more) {
    expect_finding(
        "launch { v = 12 }\ntick (120) { y += v*dt }\nif (!held && v > 0) v *= 0.8\nv -= 0.5\n", "",
        "two-clocks", 4);
    assert_has(last.err, "pow(0.8, dt*60)");
    expect_finding("launch { v = 7 }\nif (v < 1) v -= 15*dt\ntick (50) { v -= 10*dt; y += v*dt }\n",
                   "--within 0.05% --hz 50:70", "two-clocks", 2);
    assert_has(last.err, "fix: leave it");
}

TEST(comments_and_empty_blocks_do_not_stop_a_mend) {
    expect_finding("launch // up\n{ v = 8 }\nif (frame < 8) v += 20*dt\nv -= 25*dt\ny += v*dt\n",
                   "", "frame-timing", 3);
    expect_exit(0, "jumpbench diagnose --rule mended.rule");
    expect_finding("launch { v = 8 }\ntick (60) {}\nv -= 0.4\ny += v*dt\n", "", "two-clocks", 3);
    expect_exit(0, "jumpbench diagnose --rule mended.rule");
}

TEST(the_launch_column_does_not_follow_the_lanes) {
    static const char *const ways[] = {"--hz 240 --lanes scalar", "--hz 240", "--hz 240,60,30"};
    for (size_t i = 0; i < COUNT_OF(ways); i++)
        for (size_t row = csv(
                 "sweep --step 'launch { v = 9 }; v -= 0.4; tick (60) { y += v*dt }' %s", ways[i]);
             row-- > 0;)
            assert_near(number_at(row, "launch"), 9, 0);
}

#define ANY_OF(choices) (choices)[(size_t)random_between(0, 4) % 4]

TEST(a_spelling_never_changes_a_mend) {
    static const char *const dampings[] = {"v *= 0.95", "v = v*0.95", "v = 0.95*v", "v -= 0.05*v"},
                             *const pulls[] = {"v -= 0.4", "v = v - 0.4", "v = -0.4 + v",
                                               "v += -(0.4)"},
                             *const moves[] = {"y += v*dt", "y = y + dt*v", "y = v*dt + y",
                                               "y -= -v*dt"};
    for (int clock = 0; clock < 2; clock++) {
        double apex = 0;
        for (int trial = 0; trial < 8; trial++) {
            char *text =
                text_create(clock ? "launch { v = 14 }\nif (v > 0) %s\ntick (20) { %s; %s }\n"
                                  : "launch { v = 14 }\n%s\n%s\n%s\n",
                            ANY_OF(dampings), ANY_OF(pulls), ANY_OF(moves));
            expect_finding(text, "", clock ? "two-clocks" : "damping-without-dt", 2);
            csv("sweep --rule mended.rule --hz 37");
            apex = trial ? apex : number_at(0, "apex");
            assert_relative(number_at(0, "apex"), apex, 1e-9);
            free(text);
        }
    }
}

TEST(work_past_the_budget_stops) {
    expect_exit(3, "jumpbench diagnose --rule " EXAMPLES "short-hop.rule --hold 0:0.4:0.0001");
    assert_has(last.err, "past the budget");
    csv("sweep --hz 60 --step 'launch { v = 1 }; repeat (1000) y += v*dt'");
    assert_string_not_equal(text_at(0, "status"), "ok");
}

TEST(the_first_three_lines_say_what_is_wrong_and_what_to_change) {
    write_file("own.rule", "launch { v = 500 }\nv -= 20\ny += v*dt\n");
    expect_exit(0, "jumpbench diagnose --rule own.rule | head -3");
    assert_string_equal(
        last.out, "own.rule: the jump is 100 high at 60 Hz, but 200 at 30 Hz and 25 at 240 Hz.\n"
                  "own.rule:2: gravity is added once a frame, without dt [gravity-without-dt]\n"
                  "fix: v -= 20*60*dt\n");
}

TEST(no_lag_is_said_to_be_left_by_an_edit_that_was_not_made) {
    expect_exit(1, "jumpbench diagnose --step 'launch { v = 8.28 }; v -= 0.373; if (held && frame "
                   "< 12) v += 0.149; y += v*dt'");
    assert_has(last.out, "A fixed tick of 60 Hz");
    assert_lacks(last.out, "That leaves");
}

RUN_TESTS(CASE(gravity_that_leaves_no_jump_simply_gets_dt),
          CASE(a_stated_height_gets_the_plain_half_step),
          CASE(the_lines_inside_a_tick_are_examined_when_ticks_are_listed),
          CASE(lost_time_is_given_back), CASE(a_fall_is_judged_by_its_time),
          CASE(rates_that_were_not_asked_for_have_no_veto),
          CASE(a_position_of_its_own_and_a_distance_of_nothing_are_followed),
          CASE(a_test_for_one_frame_of_gravity_is_named),
          CASE(a_line_that_moves_onto_the_tick_is_scaled_unless_that_costs_more),
          CASE(comments_and_empty_blocks_do_not_stop_a_mend),
          CASE(the_launch_column_does_not_follow_the_lanes), CASE(a_spelling_never_changes_a_mend),
          CASE(work_past_the_budget_stops),
          CASE(the_first_three_lines_say_what_is_wrong_and_what_to_change),
          CASE(no_lag_is_said_to_be_left_by_an_edit_that_was_not_made))
