// Apexes that are known from elsewhere: on paper, from games, and from the running engines.
#include "tests/support/shell.h"

#define METRES "--velocity 15 --gravity 37.49999999999999"
#define GODOT "--velocity -400 --gravity 980 --hz 60 --integrator explicit-euler,godot-character"
#define PIXELS "--velocity 548.5714285714286 --gravity 1567.3469387755104"

TEST(the_reference_jump_peaks_where_the_law_says) {
    static const double short_of[] = {2.75, 2.875, 2.948133680555556};
    static const double on_arc[] = {3, 3, 2.999855324074074};
    static const double above[] = {3.25, 3.125, 3.052300347222222};
    static const struct {
        const char *loop;
        const double *apexes;
        double predicted_at_60;
    } cases[] = {
        {"semi-implicit-euler", short_of, -0.125},
        {"semi-implicit-euler --correction half-step", on_arc, 0},
        {"semi-implicit-euler --correction full-step", above, 0.125},
        {"explicit-euler", above, 0.125},
        {"explicit-euler --correction matched", on_arc, 0},
        {"verlet", on_arc, 0},
        {"position-verlet", on_arc, 0},
        {"rk4", on_arc, 0},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        csv("sweep --height 3 --time 0.4 --hz 30,60,144 --integrator %s", cases[i].loop);
        for (size_t row = 0; row < 3; row++) {
            assert_near(number_at(row, "apex"), cases[i].apexes[row], 1e-12);
            assert_near(number_at(row, "apex_error"), cases[i].apexes[row] - 3, 1e-12);
            assert_near(number_at(row, "closed_form_error"), cases[i].apexes[row] - 3, 1e-12);
        }
        assert_near(number_at(1, "predicted_error"), cases[i].predicted_at_60, 1e-14);
    }
}

TEST(a_baked_launch_is_right_at_one_rate_only) {
    const char *const launches[] = {"--launch 15.3125", "--launch -15.3125",
                                    "--correction half-step --correction-dt 1/60"};
    for (size_t i = 0; i < COUNT_OF(launches); i++) {
        csv("sweep --integrator semi-implicit-euler --hz 30,60 %s", launches[i]);
        assert_string_equal(text_at(0, "correction"), i < 2 ? "given" : "half-step");
        assert_near(number_at(0, "apex"), 2.875, 1e-12);
        assert_near(number_at(0, "predicted_error"), -0.125, 1e-12);
        assert_near(number_at(1, "apex"), 3, 1e-12);
    }
}

TEST(published_jumps_are_reproduced) {
    static const struct {
        const char *arguments;
        double apex, tolerance;
    } cases[] = {
        // Measured in Unity by LSBUGPG/PhysicsBug.
        {"--height 0.4 --gravity 9.81 --dt 0.02 --integrator semi-implicit-euler,unity", 0.372,
         5e-4},
        {"--height 1.7 --gravity 9.81 --dt 0.02 --integrator semi-implicit-euler,unity", 1.643,
         5e-4},
        {"--height 1.7 --gravity -9.81 --dt 0.02 --integrator semi-implicit-euler,unity "
         "--correction half-step",
         1.69963, 1e-5},
        // Counter-Strike at 64 ticks, as its players measured it.
        {"--velocity 301.993377 --gravity 800 --hz 64 --integrator semi-implicit-euler", 54.65,
         0.01},
        // Quake III at 125 fps, from Xonotic's commit b1191edd.
        {"--velocity 270 --gravity 800 --dt 8ms --integrator quake3", 48.528, 1e-3},
        // Computed from the constants of Godot 4's template.
        {GODOT, 85, 1e-3},
        {GODOT " --correction half-step", 88.40, 0.01},
        {GODOT " --correction matched", 81.60, 0.01},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        size_t rows = csv("sweep %s", cases[i].arguments);
        assert_near(number_at(0, "apex"), cases[i].apex, cases[i].tolerance);
        assert_near(number_at(rows - 1, "apex"), cases[i].apex, cases[i].tolerance);
    }
}

TEST(engine_models_match_apexes_measured_in_the_engines) {
    static const struct {
        const char *engine, *jump;
        double drag, apexes[3];
    } cases[] = {
        {"box2d", METRES, 0, {2.75, 2.875, 2.94813156}},
        {"box2d", METRES, 0.5, {2.42509627, 2.53812551, 2.60453367}},
        {"box2d", PIXELS, 0, {2.2585032, 5.64625788, 27.4693947}},
        {"box2d3", METRES, 0, {2.9375, 2.96875, 2.98678017}},
        {"box2d3", METRES, 0.5, {2.58451104, 2.61812282, 2.6377461}},
        {"box2d3", PIXELS, 0, {52.6802979, 51.8367577, 51.3887978}},
        {"chipmunk", METRES, 0, {3.25, 3.125, 3.05230035}},
        {"chipmunk", METRES, 0.5, {2.88557148, 2.76802999, 2.70002846}},
        {"chipmunk", PIXELS, 0, {105.360544, 100.571429, 97.9138322}},
        {"bullet", METRES, 0, {2.75, 2.875, 2.94813156}},
        {"bullet", METRES, 0.5, {2.38557148, 2.51803041, 2.59586215}},
        {"bullet", PIXELS, 0, {87.0748138, 91.4286118, 94.1044006}},
        {"ode", METRES, 0, {2.75, 2.875, 2.94813368}},
        {"ode", METRES, 0.5, {2.46103544, 2.55704249, 2.61256215}},
        {"ode", PIXELS, 0, {87.0748299, 91.4285714, 94.1043084}},
        {"godot-rigid", METRES, 0, {2.75, 2.875, 2.94813156}},
        {"godot-rigid", METRES, 0.5, {2.38302207, 2.51675367, 2.59532595}},
        {"godot-rigid", METRES, 0.1, {2.67154074, 2.79622722, 2.86945391}},
        {"godot-rigid", PIXELS, 0, {87.0748138, 91.4286118, 94.1044006}},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        csv("sweep --integrator %s %s --drag %g --hz 30,60,144", cases[i].engine, cases[i].jump,
            cases[i].drag);
        for (size_t row = 0; row < 3; row++)
            assert_relative(number_at(row, "apex"), cases[i].apexes[row], 2e-6);
    }
}

TEST(a_speed_cap_is_told_and_voids_the_prediction) {
    csv("sweep --integrator box2d,bullet " PIXELS " --hz 60");
    assert_has(last.err, "box2d: its speed cap cut 1 run");
    assert_string_equal(text_at(0, "capped"), "yes");
    assert_string_equal(text_at(0, "predicted_error"), "");
    assert_string_equal(text_at(1, "capped"), "no");
    assert_near(number_at(1, "predicted_error"), -4.5714, 1e-4);
}

TEST(further_engine_models_match_apexes_measured_in_the_engines) {
    static const char *const jumps[] = {"--velocity 9 --gravity 24 --hz 30",
                                        "--velocity 5 --gravity 9.81 --drag 0.5 --hz 60",
                                        "--velocity 12.5 --gravity 50 --drag 2 --hz 144"};
    static const struct {
        const char *engine;
        double apexes[3];
    } cases[] = {
        {"physx", {1.53999984, 1.05412257, 1.14299142}},
        {"jolt", {1.53999984, 1.05412257, 1.14299142}},
        {"rapier", {1.65000129, 1.09177208, 1.1890105}},
        {"havok", {1.64999938, 1.09055281, 1.1853137}},
        {"phaser", {1.54, 1.05475749, 1.14494022}},
        {"matter", {1.54, 1.04612724, 1.13017097}},
        {"planck", {1.54, 1.0553863, 1.14685662}},
        {"cannon", {1.54, 1.04679354, 1.13217365}},
        {"mujoco", {1.54, 1.0553863, 1.14685662}},
    };
    for (size_t i = 0; i < 3 * COUNT_OF(cases); i++) {
        csv("sweep --integrator %s %s", cases[i / 3].engine, jumps[i % 3]);
        assert_relative(number_at(0, "apex"), cases[i / 3].apexes[i % 3],
                        strcmp(cases[i / 3].engine, "havok") ? 2e-6 : 1e-4);
    }
}

// The first four were measured in the engines. The last two follow from steps that were only read.
TEST(engine_models_match_their_apexes_at_30_and_60_hz) {
    static const struct {
        const char *engine;
        double apexes[2];
    } cases[] = {
        {"excalibur", {2.1777778, 2.3361111}},
        {"kaplay --tick 50", {2.4, 2.4}},
        {"haxeflixel", {2.5, 2.5}},
        {"gamemaker", {2.3333333, 2.4166667}},
        {"source", {2.333334, 2.416667}},
        {"avian", {2.472225, 2.486119}},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        csv("sweep --velocity 10 --gravity 20 --hz 30,60 --integrator %s", cases[i].engine);
        for (size_t row = 0; row < 2; row++) {
            assert_near(number_at(row, "apex"), cases[i].apexes[row], i < 4 ? 1e-7 : 1e-6);
        }
    }
    csv("sweep --velocity 10 --gravity 20 --hz 30 --integrator source --set ducked=1");
    assert_near(number_at(0, "apex"), 2.5, 1e-5);
}

TEST(the_half_step_fixes_half_of_excaliburs_miss) {
    csv("sweep --velocity 10 --gravity 20 --hz 600 --integrator excalibur --correction "
        "none,half-step,full-step");
    assert_near(number_at(1, "apex_error") / number_at(0, "apex_error"), 0.5, 0.01);
    assert_near(number_at(2, "apex_error"), 0, 1e-9);
}

// These agree with the heights that players report in etlegacy/etlegacy, pull request 1633.
TEST(quake3_steps_in_whole_milliseconds) {
    static const double apexes[] = {46.134, 44.890, 47.315, 48.528, 48.528, 43.772};
    csv("sweep --velocity 270 --gravity 800 --integrator quake3 --hz 30,60,76,120,125,144");
    for (size_t row = 0; row < COUNT_OF(apexes); row++)
        assert_near(number_at(row, "apex"), apexes[row], 1e-3);
}

TEST(an_engines_default_damping_is_told_unless_drag_is_given) {
    csv("sweep " METRES " --integrator godot-rigid --hz 60");
    assert_has(last.err, "--drag 0.1 and peaks at 2.7962");
    csv("sweep " METRES " --integrator matter,jolt,cannon --hz 60");
    assert_has(last.err, "matter has --drag 0.6 ");
    assert_has(last.err, "jolt has --drag 0.05 ");
    assert_near(number_after(last.err, "cannon has --drag "), -log(1 - 0.01), 1e-7);
    csv("sweep " METRES " --integrator godot-rigid --hz 60 --drag 0");
    assert_lacks(last.err, "damped");
}

TEST(each_speed_cap_starts_at_the_engines_own_speed) {
    static const struct {
        const char *engine;
        double speed;
    } caps[] = {{"box2d3", 400},       {"jolt", 500},   {"rapier", 400}, {"havok", 200},
                {"phaser", 10000},     {"box2d", 120},  {"planck", 120}, {"kaplay", 65536},
                {"haxeflixel", 10000}, {"source", 3500}};
    for (size_t i = 0; i < COUNT_OF(caps); i++) {
        csv("sweep --integrator %s --velocity %g,%g --time 2 --hz 60", caps[i].engine,
            0.98 * caps[i].speed, 1.02 * caps[i].speed);
        assert_string_equal(text_at(0, "capped"), "no");
        assert_string_equal(text_at(1, "capped"), "yes");
    }
}

TEST(a_summary_of_short_hops_has_their_mean) {
    const char *hops = "sweep " JUMP " --cut 0.5 --hold 0.11 --hz 30,50,144 --integrator rk4";
    assert_int_equal(csv("%s", hops), 3);
    double sum = number_at(0, "apex") + number_at(1, "apex") + number_at(2, "apex");
    csv("%s --summary", hops);
    assert_near(number_at(0, "mean_apex"), sum / 3, 1e-12);
}

TEST(tune_does_not_stretch_a_short_hop_to_the_whole_height) {
    expect_refusal("tune " JUMP " --cut 0.5 --hold 0.1", "whole jump's height");
    csv("tune " JUMP " --cut 0.5 --hold 1 --hang 2 --hz 60 --integrator semi-implicit-euler");
    assert_near(number_at(0, "apex"), 3, 1e-8);
}

RUN_TESTS(CASE(tune_does_not_stretch_a_short_hop_to_the_whole_height),
          CASE(a_summary_of_short_hops_has_their_mean),
          CASE(the_reference_jump_peaks_where_the_law_says),
          CASE(a_baked_launch_is_right_at_one_rate_only), CASE(published_jumps_are_reproduced),
          CASE(engine_models_match_apexes_measured_in_the_engines),
          CASE(a_speed_cap_is_told_and_voids_the_prediction),
          CASE(further_engine_models_match_apexes_measured_in_the_engines),
          CASE(engine_models_match_their_apexes_at_30_and_60_hz),
          CASE(the_half_step_fixes_half_of_excaliburs_miss),
          CASE(quake3_steps_in_whole_milliseconds),
          CASE(an_engines_default_damping_is_told_unless_drag_is_given),
          CASE(each_speed_cap_starts_at_the_engines_own_speed))
