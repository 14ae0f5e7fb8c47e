// What --game does for either engine: finding the player, files as they are saved, limits, patches.
#include "tests/support/games.h"
#include "tests/support/shell.h"

TEST(the_rule_that_is_shown_gives_the_same_jump) {
    write_unity_game();
    expect_exit(0, "jumpbench show --game . >shown.rule && cat shown.rule");
    assert_has(last.out, "Assets/Player.cs:12: body.Move(motion * Time.deltaTime);");
    expect_exit(
        0, "flags='--hz 30,144 --columns apex,airtime --digits 15'; "
           "cmp <(jumpbench sweep --game . $flags) <(jumpbench sweep --rule shown.rule $flags)");
}

TEST(a_finding_points_into_the_script) {
    write_unity_game();
    expect_exit(1, "jumpbench diagnose --game . --format csv");
    assert_string_equal(text_at(0, "cause"), "lag");
    assert_near(number_at(0, "line"), 12, 0);
    assert_has(text_at(0, "change"), "y += ");
}

TEST(a_patch_applies_and_reaches_the_height) {
    static const char *const savings[] = {"true", "sed -i 's/$/\\r/'",
                                          "sed -i '1s/^/\\xef\\xbb\\xbf/'",
                                          "sed -i '11s|$| // \\xe9t\\xe9|'"};
    for (size_t i = 0; i < COUNT_OF(savings); i++) {
        write_unity_game();
        expect_exit(0, "%s Assets/Player.cs && cp Assets/Player.cs before", savings[i]);
        expect_exit(1, "jumpbench diagnose --game . --height 2 --patch jump.patch");
        expect_exit(0, "cmp Assets/Player.cs before && git init -q && git apply jump.patch");
        csv("sweep --game . --hz 30,144");
        assert_relative(number_at(0, "apex"), 2, 2e-3);
        assert_relative(number_at(1, "apex"), 2, 2e-3);
    }
}

TEST(a_godot_patch_frees_the_jump_from_the_frame_rate) {
    write_godot_game("", "");
    expect_exit(0, "sed -i 's/_physics_process/_process/; s/gravity \\* delta/16/' player.gd");
    expect_exit(1, "jumpbench diagnose --game . --patch jump.patch");
    expect_exit(0, "git init -q && git apply jump.patch && jumpbench diagnose --game .");
}

TEST(a_script_reads_the_same_however_it_was_saved) {
    static const char *const savings[] = {"sed 's/$/\\r/'",
                                          "tr '\\n' '\\r'",
                                          "sed '1s/^/\\xef\\xbb\\xbf/'",
                                          "sed 's/\\t/    /g'",
                                          "sed '3s/$/ # \\xb5\\xff/'",
                                          "iconv -t utf-16",
                                          "head -c -1"};
    for (size_t i = 0; i < COUNT_OF(savings); i++) {
        write_godot_game("", "");
        expect_exit(0, "%s <player.gd >saved && mv saved player.gd", savings[i]);
        csv("sweep --game . --hz 60");
        assert_near(number_at(0, "apex"), apex_with_move_first(400, 1000, 60), 1e-9);
    }
}

TEST(two_players_are_listed) {
    write_godot_game("", "");
    expect_exit(0, "cp player.gd player2.gd");
    expect_refusal("sweep --game .", "name one of them: player.gd, player2.gd");
    expect_refusal("sweep --game missing", "missing");
}

TEST(nothing_outside_the_root_is_read) {
    write_godot_game(
        "const Far = preload(\"res://../far.gd\")\nconst Near = preload(\"res://link.gd\")",
        "velocity.y *= WHICH.LIFT");
    write_file("far.gd", "const LIFT = 1\n");
    expect_exit(0, "mkdir game && mv project.godot game && ln -s ../far.gd game/link.gd");
    expect_exit(2, "sed s/WHICH/Far/ player.gd >game/player.gd; jumpbench sweep --game game");
    expect_exit(2, "sed s/WHICH/Near/ player.gd >game/player.gd; jumpbench sweep --game game");
    expect_exit(0, "cp --remove-destination far.gd game/link.gd; jumpbench sweep --game game");
}

TEST(input_past_a_limit_is_refused) {
    write_godot_game("func deep(n):\n\treturn deep(n + 1) + deep(n + 2)", "velocity.y += deep(0)");
    expect_exit(2, "jumpbench sweep --game .");
    assert_has(last.err, "player.gd:5:");
    write_godot_game("", "");
    expect_exit(
        2, "{ printf 'var a = '; printf '(%%.0s' {1..999}; printf 1; printf ')%%.0s' {1..999}; } "
           ">>player.gd; jumpbench sweep --game .");
    assert_has(last.err, "levels of nesting");
    expect_exit(2, "yes '# more' | head -c 3000000 >>player.gd; jumpbench sweep --game player.gd");
    assert_has(last.err, "limit");
}

TEST(check_plot_and_report_take_a_game) {
    write_unity_game();
    expect_exit(1, "jumpbench check --game . --hz 30,144 --min-apex 1.9");
    expect_exit(0, "jumpbench check --game . --hz 144 --min-apex 1.9");
    expect_exit(0, "jumpbench plot trajectory --game . --output arc.svg && grep -q Player arc.svg");
    expect_exit(0, "jumpbench report --game . --output report && grep -q Player report/index.html");
}

TEST(a_rule_may_wait_on_the_ground) {
    write_file("late.rule", "wait 1\nlaunch { v = 0 }\nif (frame == 10) v = 9\n"
                            "if (frame >= 10) { v -= 30*dt; y += v*dt }\n");
    csv("sweep --rule late.rule --hz 40");
    assert_near(number_at(0, "apex"), apex_with_gravity_first(9, 30, 40), 1e-9);
    assert_near(number_at(0, "airtime"), 2 * 9 / 30.0 - 1 / 40.0, 1e-9);
}

RUN_TESTS(CASE(the_rule_that_is_shown_gives_the_same_jump), CASE(a_finding_points_into_the_script),
          CASE(a_patch_applies_and_reaches_the_height),
          CASE(a_godot_patch_frees_the_jump_from_the_frame_rate),
          CASE(a_script_reads_the_same_however_it_was_saved), CASE(two_players_are_listed),
          CASE(nothing_outside_the_root_is_read), CASE(input_past_a_limit_is_refused),
          CASE(check_plot_and_report_take_a_game), CASE(a_rule_may_wait_on_the_ground))
