// Loops and scripts for which a diagnosis could hand over something harmful, or a false verdict.
#include "tests/support/shell.h"

static void copy_sample(const char *name) {
    expect_exit(0, "cp -r \"$SOURCE\"/tests/advice/unsafe/%s .", name);
}

// Leaves the patched script in `last.out`.
static void patch_game(const char *game, const char *folder, const char *script,
                       const char *flags) {
    copy_sample(game);
    expect_exit(1, "jumpbench diagnose --game %s %s --patch jump.patch", game, flags);
    assert_has(last.err, "apply the patch in /");
    expect_exit(0, "patch --silent -d %s -p1 <jump.patch", folder);
    expect_exit(0, "jumpbench diagnose --game %s %s", game, flags);
    expect_exit(0, "cat %s/%s", folder, script);
}

static void expect_cause(const char *sample, const char *flags, const char *cause) {
    copy_sample(sample);
    expect_exit(1, "jumpbench diagnose --%s %s %s --format csv",
                strstr(sample, ".rule") ? "rule" : "game", sample, flags);
    assert_string_equal(text_at(0, "cause"), cause);
}

TEST(a_comment_never_swallows_a_statement) {
    expect_cause("one-line.rule", "--mended m.rule", "gravity-without-dt");
    csv("sweep --rule m.rule --hz 60");
    assert_near(number_at(0, "apex"), 100, 1e-9);
}

TEST(on_a_tick_only_the_launch_is_patched) {
    patch_game("godot-template", "godot-template", "player.gd", "--tick 30,60,120");
    assert_has(last.out, "velocity.y = -400 + 980 * (delta - 1.0 / 60.0) / 2.0\n");
    expect_exit(0, "grep -c '^[-+]\\s' jump.patch");
    assert_string_equal(last.out, "2\n");

    patch_game("rigidbody-height", "rigidbody-height", "Assets/Player.cs", "--height 2");
    assert_has(last.out, "jumpHeight) - Physics.gravity.y * Time.fixedDeltaTime / 2f;");
}

TEST(a_patch_keeps_each_guard) {
    patch_game("air_hops.gd", ".", "air_hops.gd", "");
    assert_has(last.out, "\tif not is_on_floor():\n\t\tvelocity.y += 25.0 * 30.0 * _delta\n"
                         "\telse:\n\t\tair_hops = 1\n");
    assert_has(last.out, "\tmove_and_slide()\n\tif not is_on_floor():\n");

    patch_game("GuardedGravity.cs", ".", "GuardedGravity.cs", "");
    assert_has(last.out,
               "if (!body.isGrounded || move.y > 0f)\n        {\n            move.y -= 10f");
}

TEST(a_copy_of_gravity_has_the_conditions_that_this_jump_never_meets) {
    write_file("climber.gd", "extends CharacterBody2D\nvar climbing := false\n"
                             "func _process(delta):\n\tif climbing:\n\t\tvelocity.y = -50\n"
                             "\telif not is_on_floor():\n\t\tvelocity.y += 900 * delta\n"
                             "\tif Input.is_action_just_pressed(\"jump\"):\n\t\tvelocity.y = -300\n"
                             "\tmove_and_slide()\n");
    expect_exit(1, "jumpbench diagnose --game climber.gd");
    assert_has(last.out, "+\tif not (climbing) and (not is_on_floor()):\n");
}

TEST(a_patch_keeps_the_types_and_hides_no_name) {
    patch_game("DoubleSpeed.cs", ".", "DoubleSpeed.cs", "");
    assert_has(last.out, "var oldRise = (float)rise;");
    patch_game("NameClash.cs", ".", "NameClash.cs", "");
    assert_has(last.out, "var oldRise2 = rise;");
}

TEST(a_latched_press_is_right_and_a_lost_one_is_named) {
    copy_sample("sound-latch");
    expect_exit(0, "jumpbench diagnose --game sound-latch");
    assert_has(last.out, "There is nothing to mend");

    expect_cause("PressInTick.cs", "", "lost-press");
    assert_has(last.err, "At 240 Hz, 79% of frames have no tick");

    // 9.81·dt² is 0.001 at 99 Hz. The mean velocity would halve that move, so it is no patch.
    expect_cause("min-move", "", "lost-press");
    assert_has(last.err, "Above 99 Hz");
    assert_has(last.err, "There is no patch");

    expect_exit(0, "sed -i 's/if (Input.GetButtonDown(\"Jump\")) wanted = true/wanted = "
                   "Input.GetButtonDown(\"Jump\")/' sound-latch/Assets/Player.cs");
    expect_exit(1, "jumpbench diagnose --game sound-latch --format csv");
    assert_string_equal(text_at(0, "cause"), "lost-press");
}

TEST(check_tries_each_phase_of_the_press) {
    // The release comes 4.5 ticks after the press, so after four ticks or five.
    copy_sample("Cut.cs");
    expect_exit(1,
                "jumpbench check --game Cut.cs --hold 0.09 --hz 144 --max-apex 1.2 --format csv");
    assert_near(number_at(0, "worst"), (5 * 15 - 39.24 * 0.02 * 15) * 0.02, 1e-9);
    expect_exit(0, "jumpbench diagnose --game Cut.cs");
}

TEST(an_engine_is_judged_on_its_own_tick) {
    expect_exit(0, "jumpbench check " JUMP " --integrator unity --min-apex 2.8 --format csv");
    assert_near(number_at(0, "worst"), 2.85, 1e-5);
    expect_exit(1, "jumpbench check " JUMP
                   " --integrator unity --min-apex 2.8 --tick none --format csv");
    assert_near(number_at(0, "worst"), 2.75, 1e-5);
    csv("sweep " JUMP " --integrator unity --hz 30");
    assert_near(number_at(0, "apex"), 2.75, 1e-5);
    assert_has(last.err, "unity at 50 Hz");
    for (int has_tick = 0; has_tick < 2; has_tick++) {
        expect_exit(0, "jumpbench choose " JUMP " --integrator unity %s",
                    has_tick ? "" : "--tick none");
        assert_has(last.out, has_tick ? "--tick 50" : "--tick none");
        assert_int_equal(follow_checks(last.out), 1);
    }
    expect_refusal("check --step 'tick (50) { v -= g*dt; y += v*dt }' " JUMP
                   " --min-apex 1 --tick none",
                   "lines that run on a tick");
}

TEST(a_tick_on_a_game_is_its_physics_rate_alone) {
    copy_sample("DoubleSpeed.cs");
    csv("sweep --game DoubleSpeed.cs --hz 30 --tick 100");
    assert_near(number_at(0, "apex"), 2.5 - 10.0 / 60, 1e-9);

    write_file("Push.cs",
               "using UnityEngine;\nclass Push : MonoBehaviour { public Rigidbody rb;\n"
               "void Update() { if (Input.GetButtonDown(\"Jump\"))\n"
               "  rb.velocity = Vector3.up * 9.81f * (1 + Time.fixedDeltaTime / 2); } }\n");
    csv("sweep --game Push.cs --hz 60 --tick 20");
    assert_near(number_at(0, "apex"), 9.81 / 2, 1e-9);
}

TEST(an_engine_is_mended_in_its_launch_and_never_in_our_model) {
    static const char *const fixes[][2] = {
        {"godot-rigid", "fix: add the half step to the launch: v += g*dt/2\n"},
        {"godot-character", "fix: add the half step to the launch: v -= g*dt/2\n"},
        {"source", "fix: add the half step to the launch: v += g*dt/2\n"},
        {"box2d",
         "fix: step on a fixed tick of 60 Hz, and add the half step to the launch: v += g*dt/2\n"},
        {"havok", "launch: v += g*dt/8\n"},
        {"excalibur", "launch: v += g*dt\n"}};
    for (size_t i = 0; i < sizeof fixes / sizeof *fixes; i++) {
        expect_exit(1, "jumpbench diagnose --integrator %s " JUMP " --mended engine.rule",
                    fixes[i][0]);
        assert_has(last.out, fixes[i][1]);
        assert_null(strstr(last.out, "was: "));
        assert_null(strstr(last.out, "--- a/"));
        // Source's tick misses the top by up to g·dt²/8, which is 0.035%.
        expect_exit(0, "jumpbench check --rule engine.rule " JUMP " --within 0.035%%");
    }
    expect_exit(1, "jumpbench diagnose --integrator box2d --velocity 15 --gravity 37.5");
    assert_has(last.out, "[lag]\nfix: step on a fixed tick of 60 Hz\n");
}

#define ON_A_TICK                                                                                  \
    "jumpbench diagnose " JUMP " --tick 60 --format csv --mended tick.rule --step '%s'"

TEST(the_lag_on_a_tick_is_found_however_gravity_is_written) {
    static const char *const loops[] = {
        "v = v - g*dt; y = y + v*dt", "v = v*max(0, 1 - k*dt) - g*dt; y += v*dt",
        "v -= g*dt; v = clamp(v, -99, 99); y += v*dt", "launch { v = 15 }; v -= 0.625; y += v*dt"};
    for (size_t i = 0; i < sizeof loops / sizeof *loops; i++) {
        expect_exit(1, ON_A_TICK, loops[i]);
        assert_string_equal(text_at(0, "cause"), "lag");
        assert_near(number_at(0, "error_before"), -1.0 / 24, 1e-9); // u·dt/2 of 3
        expect_exit(0, "jumpbench check --rule tick.rule " JUMP " --tick 60 --within 0.01%%");
    }
}

TEST(no_edit_is_offered_on_a_tick_unless_it_reaches_the_height) {
    expect_exit(1, ON_A_TICK,
                "launch { last = y - u*dt }; next = 2*y - last - g*dt*dt; last = y; y = next");
    assert_string_equal(text_at(0, "cause"), "lag");
    assert_has(last.err, "did not write tick.rule");

    // Without dt the jump has no limit, so none is told.
    expect_exit(1, ON_A_TICK, "launch { v = 12 }; v -= 0.625; y += v*dt");
    assert_string_equal(text_at(0, "cause"), "wrong-arc");
    assert_null(strstr(last.out, "tends to"));
}

TEST(a_hang_is_blamed_and_a_sound_launch_is_not) {
    static const char *const methods[] = {"rk4", "position-verlet", "gsl-rk4"};
    for (size_t i = 0; i < sizeof methods / sizeof *methods; i++) {
        expect_exit(1,
                    "jumpbench diagnose --integrator %s --velocity 15 --gravity 37.5 --hang 2 "
                    "--within 0.5%%",
                    methods[i]);
        assert_has(last.out, "the hang can start and end only between frames");
        assert_null(strstr(last.out, "launch-with-dt"));
    }
    // This one stays on the arc, and its frames only miss the top.
    expect_exit(1, "jumpbench diagnose --integrator apex-split --height 3 --time 0.11 --hang 5 "
                   "--within 0.1%% --format csv");
    assert_string_equal(text_at(0, "cause"), "sampling");
}

TEST(a_missed_height_fails_and_is_said_first) {
    expect_exit(1, "jumpbench diagnose --integrator unity --height 0.4 --gravity 9.81 --tick 50");
    assert_has(last.out, "unity: the wanted height is 0.4, but the jump peaks at 0.3724");
    assert_has(last.out, "v += g*dt/2");

    expect_exit(1, "jumpbench diagnose --integrator verlet --height 3 --time 0.11 --within 0.5%% "
                   "--format csv");
    assert_string_equal(text_at(0, "cause"), "sampling");
}

TEST(no_tick_is_offered_for_a_broken_jump) {
    expect_cause("swapped-weights.rule", JUMP, "wrong-arc");
    assert_has(last.err, "it tends to 1.5, not 3");
    assert_lacks(last.err, "tick");
    expect_cause("fall-never-gathers-speed.rule", "--land-at -10", "speed-reset");
    assert_lacks(last.err, "tick");
}

TEST(findings_come_by_harm_and_with_two_positions_too) {
    expect_cause("release-blamed-first.rule", "", "two-clocks");
    assert_int_equal(number_at(0, "line"), 6);
    expect_cause("two-position-damping.rule", "--land-at -3000", "damping-without-dt");
    assert_int_equal(number_at(0, "line"), 1);
}

TEST(choose_answers_the_question_that_was_asked) {
    copy_sample("plat.rule");
    copy_sample("level.csv");
    expect_exit(0, "jumpbench choose --rule plat.rule --jumps level.csv");
    assert_has(last.out, "check: jumpbench check --jumps level.csv");
    assert_int_equal(follow_checks(last.out), 1);

    expect_exit(1, "jumpbench choose --rule plat.rule --min-apex 2.9 --max-apex 3");
    assert_has(last.out, "plat misses a bound");
    assert_has(last.out, "--min-apex 2.9 --max-apex 3\n");
    assert_int_equal(follow_checks(last.out), 1);
}

TEST(an_earlier_patch_does_not_outlive_its_fault) {
    write_file("jump.patch", "an earlier patch\n");
    expect_exit(0, "jumpbench diagnose --integrator verlet " JUMP " --patch jump.patch");
    expect_exit(1, "test -e jump.patch");
}

TEST(numbers_are_shown_as_they_were_given) {
    expect_exit(1, "jumpbench diagnose --rule \"$SOURCE\"/tests/advice/faults/extra-dt.rule");
    assert_has(last.out, "10 - 1500/7200");
    expect_exit(0, "jumpbench sweep " JUMP " --correction 0.25 --integrator verlet --hz 60");
    assert_has(last.out, " 0.25 ");
}

RUN_TESTS(CASE(a_comment_never_swallows_a_statement), CASE(on_a_tick_only_the_launch_is_patched),
          CASE(a_patch_keeps_each_guard),
          CASE(a_copy_of_gravity_has_the_conditions_that_this_jump_never_meets),
          CASE(a_patch_keeps_the_types_and_hides_no_name),
          CASE(a_latched_press_is_right_and_a_lost_one_is_named),
          CASE(check_tries_each_phase_of_the_press), CASE(an_engine_is_judged_on_its_own_tick),
          CASE(a_tick_on_a_game_is_its_physics_rate_alone),
          CASE(an_engine_is_mended_in_its_launch_and_never_in_our_model),
          CASE(the_lag_on_a_tick_is_found_however_gravity_is_written),
          CASE(no_edit_is_offered_on_a_tick_unless_it_reaches_the_height),
          CASE(a_hang_is_blamed_and_a_sound_launch_is_not),
          CASE(a_missed_height_fails_and_is_said_first), CASE(no_tick_is_offered_for_a_broken_jump),
          CASE(findings_come_by_harm_and_with_two_positions_too),
          CASE(choose_answers_the_question_that_was_asked),
          CASE(an_earlier_patch_does_not_outlive_its_fault),
          CASE(numbers_are_shown_as_they_were_given))
