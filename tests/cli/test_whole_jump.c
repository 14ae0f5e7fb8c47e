// How far a jump goes, what it lands on, and which clock it runs on.
#include "tests/support/check.h"
#include "tests/support/shell.h"

#include <math.h>

#define EULER " --integrator semi-implicit-euler"
#define LEDGE JUMP " --speed 6 --land-at 2"
#define LOOP                                                                                       \
    "launch { v = 700*dt }; if (released) v *= 0.5; if (frame > 0) v -= (30 + t)*dt; y += v*dt; "  \
    "x += 2*dt"

TEST(x_is_the_sideways_position_unless_it_moves_y) {
    csv("sweep --hz 30 --step 'launch { v = 9 }; v -= 30*dt; y += v*dt; x -= 4*dt'");
    assert_relative(number_at(0, "jump_distance"), -4 * number_at(0, "airtime"), 1e-12);
    csv("sweep --hz 30 --speed 5 --step 'launch { v = 9 }; v -= 30*dt; y += v*dt; x -= 4*dt'");
    assert_relative(number_at(0, "jump_distance"), 5 * number_at(0, "airtime"), 1e-12);
    assert_has(last.err, "x was not used");
    csv("trace --hz 10 --step 'launch { v = 9; x = 1 }; v -= 30*dt; y += v*dt; x += 4*dt'");
    assert_near(number_at(0, "x"), 1, 0);
    assert_near(number_at(2, "x"), 1.8, 1e-12);
    csv("sweep --hz 30 --step 'launch { x = 9 }; x -= 30*dt; y += x*dt'");
    assert_string_equal(text_at(0, "jump_distance"), "");
}

TEST(a_ledge_ends_the_jump_and_a_gap_is_a_bound) {
    csv("solve " LEDGE);
    assert_near(number_at(0, "jump_distance"), 6 * (0.4 + sqrt(2 / 37.5)), 1e-12);
    expect_exit(1, "jumpbench sweep " LEDGE EULER " --min-distance 3.7 --hz 30 --format csv");
    assert_near(number_at(0, "jump_distance"), 3.5, 1e-12);
    assert_near(number_at(0, "airtime_error"), 3.5 / 6 - 0.4 - sqrt(2 / 37.5), 1e-12);
    expect_exit(0, "jumpbench sweep " LEDGE EULER " --min-distance 3.7 --hz 240");
    csv("sweep " JUMP EULER " --land-at 2.9,-1 --hz 30");
    assert_string_equal(text_at(0, "status"), "short");
    assert_near(number_at(0, "apex"), 2.75, 1e-12);
    assert_string_equal(text_at(0, "airtime"), "");
    assert_near(number_at(1, "airtime"), (14.375 + sqrt(14.375 * 14.375 + 75)) / 37.5, 1e-3);
    expect_refusal("sweep " JUMP " --min-distance 3", "--speed");
    expect_exit(0, "jumpbench sweep --min-distance 2 --step 'launch { v = 9 }; v -= 30*dt; y += "
                   "v*dt; x -= 4*dt'");
    expect_refusal("sweep " JUMP " --land-at high", "--land-at");
    write_file("gaps.csv", "Name,Height,Time,Speed,Land at,Min distance\nwide,3,0.4,6,2,3.7\n");
    expect_exit(1, "jumpbench sweep --jumps gaps.csv --hz 30" EULER);
    expect_exit(0, "jumpbench sweep --jumps gaps.csv --hz 240" EULER);
}

TEST(the_reach_figure_says_who_falls_in) {
    expect_exit(0, "jumpbench plot reach " LEDGE EULER
                   " --min-distance 3.7 --hz 30,240 --output reach.svg");
    assert_has(last.err, "At 30 Hz it reaches 3.5, and falls in");
    assert_has(last.err, "At 240 Hz it reaches 3.7514, and clears");
}

TEST(a_rule_wholly_on_a_tick_gives_what_the_flag_does) {
    static const char *const frames[] = {"--hz 23,50,144", "--hz 60 --jitter 0.4 --trials 9",
                                         "--hz 7 --max-dt 0.1 --substeps 2"};
    for (size_t i = 0; i < COUNT_OF(frames); i++)
        expect_exit(
            0,
            "sweep() { jumpbench sweep %s --hold 0.1,9 --format csv --columns "
            "apex,apex_error,airtime,jump_distance,shown_apex,status \"$@\"; }; sweep --tick 50 "
            "--step '" LOOP "' >flag && sweep --step 'tick (50) { " LOOP
            " }' | cmp - flag && grep -q ok flag",
            frames[i]);
    for (size_t row = csv("sweep --tick 50 --step '" LOOP "'"); row-- > 0;)
        assert_near(number_at(row, "apex_error"), 0, 0);
}

// The rule of the next test, as a game would run it.
static double two_clock_apex(double hz) {
    double force = 0, v = 0, y = 0, apex = 0;
    for (int frame = 0, ticks = 0; y >= 0; frame++) {
        force += frame / hz < 0.2 - 1e-9 ? 40 : 0;
        for (; (ticks + 1) / 50.0 <= (frame + 1) / hz + 1e-9; ticks++) {
            v += (force - 9.8) / 50;
            y += v / 50;
            force = 0;
            apex = fmax(apex, y);
        }
        v *= 0.999;
    }
    return apex;
}

TEST(lines_outside_a_tick_run_on_each_drawn_frame) {
    write_file("two.rule",
               "if (t < 0.2 - 1e-9) force += 40\n"
               "tick (50) { v += (force - 9.8)*dt; y += v*dt; force = 0 }\nv *= 0.999\n");
    for (int scalar = 0; scalar < 2; scalar++)
        for (size_t row = csv("sweep --rule two.rule --hz 30,50,77,144 --lanes %s",
                              scalar ? "scalar" : "auto");
             row-- > 0;)
            assert_relative(number_at(row, "apex"), two_clock_apex(number_at(row, "hz")), 1e-12);
    static const char *const mistakes[][2] = {
        {"tick (50) { y += 1 }; tick (60) { y += 1 }", "a tick already"},
        {"if (held) tick (50) { y += 1 }", "top level"},
        {"tick (v) { y += 1 }", "numbers and constants"},
        {"tick (0) { y += 1 }", "tick"}};
    for (size_t i = 0; i < COUNT_OF(mistakes); i++) {
        expect_exit(2, "jumpbench sweep --step '%s'", mistakes[i][0]);
        assert_has(last.err, mistakes[i][1]);
    }
}

TEST(the_words_of_scripts_work_and_old_names_keep_their_meaning) {
    csv("sweep --hz 60 --step 'tick = 2; lerp = 3; body.y = lerp(tick, lerp, 1.5) + move_toward(0, "
        "9, 4) "
        "+ move_toward(1, 0, 4); y = frame == 0 ? body.y : -1'");
    assert_near(number_at(0, "apex"), 7.5, 0);
    static const char *const scripts[] = {"extends CharacterBody2D\nfunc _ready():\n\tpass\n",
                                          "using UnityEngine;\npublic class Hero {}\n",
                                          "function love.update(dt)\n  y = y + v*dt\nend\n",
                                          "let v = 0;\nfunction step(dt) { y += v*dt; }\n"};
    for (size_t i = 0; i < COUNT_OF(scripts); i++) {
        write_file("pasted.rule", scripts[i]);
        expect_exit(2, "jumpbench sweep --rule pasted.rule");
        assert_has(last.err, "looks like a script");
    }
}

// Semi-implicit Euler peaks u·dt/2 short, which is 0.25 at 30 Hz and 0.0625 at 120.
TEST(the_tick_flag_replaces_the_rate_of_a_tick_block) {
    csv("sweep --hz 60 --tick 30,120 --step 'tick (50) { launch { v = 15 }; v -= 37.5*dt; y += "
        "v*dt }'");
    assert_near(number_at(0, "apex"), 2.75, 1e-12);
    assert_near(number_at(1, "apex"), 2.9375, 1e-12);
}

// It rises by 1 a tick until the frame that starts at 0.1 s stops it: 10 ticks.
TEST(a_release_is_seen_once_outside_a_tick) {
    csv("sweep --hz 50 --hold 0.1 --step 'releases += released; tick (100) { y += releases == 0 && "
        "t < 1 ? 1 : releases > 1 ? 99 : -1 }'");
    assert_near(number_at(0, "apex"), 10, 0);
}

TEST(a_ledge_is_measured_from_the_ground) {
    static const double ledges[] = {2, -1};
    for (size_t i = 0; i < COUNT_OF(ledges); i++) {
        csv("sweep " JUMP " --integrator verlet --hz 2000 --ground 50 --land-at %g", ledges[i]);
        assert_near(number_at(0, "airtime"), 0.4 + sqrt(2 * (3 - ledges[i]) / 37.5), 1e-6);
    }
}

TEST(a_drop_is_the_same_in_every_lane) {
    static const char *const loops[] = {"--integrator verlet", "--integrator rk4",
                                        "--step 'y += (v - g*dt/2)*dt; v -= g*dt'"};
    for (size_t i = 0; i < 2 * COUNT_OF(loops); i++)
        for (size_t row = csv("sweep " JUMP " %s --land-at -5 --hz 500:539 --lanes %s",
                              loops[i / 2], i % 2 ? "auto" : "portable");
             row-- > 0;)
            assert_near(number_at(row, "airtime"), 0.4 + sqrt(2 * 8 / 37.5), 1e-5);
}

RUN_TESTS(CASE(x_is_the_sideways_position_unless_it_moves_y),
          CASE(a_ledge_ends_the_jump_and_a_gap_is_a_bound),
          CASE(the_reach_figure_says_who_falls_in),
          CASE(a_rule_wholly_on_a_tick_gives_what_the_flag_does),
          CASE(lines_outside_a_tick_run_on_each_drawn_frame),
          CASE(the_words_of_scripts_work_and_old_names_keep_their_meaning),
          CASE(the_tick_flag_replaces_the_rate_of_a_tick_block),
          CASE(a_release_is_seen_once_outside_a_tick), CASE(a_ledge_is_measured_from_the_ground),
          CASE(a_drop_is_the_same_in_every_lane))
