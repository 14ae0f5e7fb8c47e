// What --game does for either engine: finding the player, files as they are saved, limits, patches.
#include "tests/support/shell.h"

static void copy_project(const char *name) {
    expect_exit(0, "cp -r \"$SOURCE\"/tests/game/%s/. . && rm expected", name);
}

// The plain Godot game, with members after its own and a line just before its move.
static void copy_godot_game_with(const char *members, const char *frame) {
    copy_project("godot/plain");
    write_file("members", members);
    write_file("frame", frame);
    expect_exit(
        0, "{ sed 3q player.gd; cat members; sed -n '4,9p' player.gd; printf '\\t'; cat frame; "
           "echo; sed 1,10d player.gd; } >changed && mv changed player.gd && rm members frame");
}

// The sum of the n upward moves (u - k·g·dt)·dt, for k from 1.
static double apex_with_gravity_first(double u, double g, double hz) {
    double n = floor(u * hz / g);
    return (n * u - g * n * (n + 1) / (2 * hz)) / hz;
}

static double apex_with_move_first(double u, double g, double hz) {
    return u / hz + apex_with_gravity_first(u, g, hz);
}

TEST(the_rule_that_is_shown_gives_the_same_jump) {
    copy_project("unity/plain");
    expect_exit(0, "jumpbench show --game . >shown.rule && cat shown.rule");
    assert_has(last.out, "Assets/Player.cs:12: body.Move(motion * Time.deltaTime);");
    expect_exit(
        0, "flags='--hz 30,144 --columns apex,airtime --digits 15'; "
           "cmp <(jumpbench sweep --game . $flags) <(jumpbench sweep --rule shown.rule $flags)");
}

TEST(a_finding_points_into_the_script) {
    copy_project("unity/plain");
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
        copy_project("unity/plain");
        expect_exit(0, "%s Assets/Player.cs && cp Assets/Player.cs before", savings[i]);
        expect_exit(1, "jumpbench diagnose --game . --height 2 --patch jump.patch");
        expect_exit(0, "cmp Assets/Player.cs before && git init -q && git apply jump.patch");
        csv("sweep --game . --hz 30,144");
        assert_relative(number_at(0, "apex"), 2, 2e-3);
        assert_relative(number_at(1, "apex"), 2, 2e-3);
    }
}

TEST(a_godot_patch_frees_the_jump_from_the_frame_rate) {
    copy_project("godot/plain");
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
        copy_project("godot/plain");
        expect_exit(0, "%s <player.gd >saved && mv saved player.gd", savings[i]);
        csv("sweep --game . --hz 60");
        assert_near(number_at(0, "apex"), apex_with_move_first(400, 1000, 60), 1e-9);
    }
}

TEST(two_players_are_listed) {
    copy_project("godot/plain");
    expect_exit(0, "cp player.gd player2.gd");
    expect_refusal("sweep --game .", "name one of them: player.gd, player2.gd");
    expect_refusal("sweep --game missing", "missing");
}

TEST(nothing_outside_the_root_is_read) {
    copy_godot_game_with(
        "const Far = preload(\"res://../far.gd\")\nconst Near = preload(\"res://link.gd\")",
        "velocity.y *= WHICH.LIFT");
    write_file("far.gd", "const LIFT = 1\n");
    expect_exit(0, "mkdir game && mv project.godot game && ln -s ../far.gd game/link.gd");
    expect_exit(2, "sed s/WHICH/Far/ player.gd >game/player.gd; jumpbench sweep --game game");
    expect_exit(2, "sed s/WHICH/Near/ player.gd >game/player.gd; jumpbench sweep --game game");
    expect_exit(0, "cp --remove-destination far.gd game/link.gd; jumpbench sweep --game game");
}

TEST(input_past_a_limit_is_refused) {
    copy_godot_game_with("func deep(n):\n\treturn deep(n + 1) + deep(n + 2)",
                         "velocity.y += deep(0)");
    expect_exit(2, "jumpbench sweep --game .");
    assert_has(last.err, "player.gd:5:");
    copy_project("godot/plain");
    expect_exit(
        2, "{ printf 'var a = '; printf '(%%.0s' {1..999}; printf 1; printf ')%%.0s' {1..999}; } "
           ">>player.gd; jumpbench sweep --game .");
    assert_has(last.err, "levels of nesting");
    expect_exit(2, "yes '# more' | head -c 3000000 >>player.gd; jumpbench sweep --game player.gd");
    assert_has(last.err, "limit");
}

TEST(check_plot_and_report_take_a_game) {
    copy_project("unity/plain");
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

TEST(no_output_replaces_a_file_of_the_game) {
    static const char *const flags[] = {"output", "mended", "patch", "result"};
    copy_project("unity/plain");
    expect_exit(0, "cp Assets/Player.cs before");
    for (size_t i = 0; i < COUNT_OF(flags); i++) {
        expect_exit(2, "jumpbench diagnose --game . --%s Assets/Player.cs", flags[i]);
        assert_has(last.err, "would be lost");
        expect_exit(0, "cmp Assets/Player.cs before");
    }
}

// The offset that keeps the tuned arc would lift a body that stands.
TEST(a_patch_leaves_a_standing_player_on_the_floor) {
    copy_project("godot/plain");
    expect_exit(0, "sed -i s/_physics_process/_process/ player.gd");
    expect_exit(1, "jumpbench diagnose --game . --patch jump.patch");
    expect_exit(0, "git init -q && git apply jump.patch");
    csv("sweep --game . --hz 30,240");
    assert_relative(number_at(0, "apex"), apex_with_move_first(400, 1000, 60), 2e-3);
    assert_relative(number_at(1, "apex"), apex_with_move_first(400, 1000, 60), 2e-3);
}

// One line serves the launch and the fall, and the mend is right for the fall alone.
TEST(a_mend_that_the_script_cannot_take_gets_no_patch) {
    write_file(
        "player.gd",
        "extends CharacterBody2D\nfunc fall():\n\tvelocity.y += 16\n"
        "func _process(delta):\n\tif Input.is_action_just_pressed(\"jump\") and is_on_floor():\n"
        "\t\tvelocity.y = -400\n\t\tfall()\n\tfall()\n\tmove_and_slide()\n");
    expect_exit(1, "jumpbench diagnose --game . --patch jump.patch");
    assert_has(last.out, "There is no patch");
    expect_exit(1, "test -e jump.patch");
}

TEST(no_patch_is_written_that_git_could_not_read) {
    copy_project("unity/plain");
    expect_exit(2, "iconv -t utf-16 Assets/Player.cs >wide && mv wide Assets/Player.cs && "
                   "jumpbench diagnose --game . --patch jump.patch");
    assert_has(last.err, "save it as UTF-8");
}

TEST(a_value_that_picks_the_lines_cannot_be_swept) {
    copy_godot_game_with(
        "@export var boost = 0",
        "if boost > 0 and Input.is_action_just_pressed(\"jump\"): velocity.y *= 2");
    csv("sweep --game . --hz 60 --set boost=1");
    assert_near(number_at(0, "apex"), apex_with_move_first(800, 1000, 60), 1e-9);
    expect_exit(2, "jumpbench sweep --game . --set boost=0,1");
    assert_has(last.err, "one value at a time");
}

TEST(the_players_script_goes_before_a_sample) {
    copy_project("godot/plain");
    expect_exit(0, "mkdir addons && sed s/400/900/ player.gd >addons/player.gd");
    csv("sweep --game . --hz 60");
    assert_near(number_at(0, "apex"), apex_with_move_first(400, 1000, 60), 1e-9);
}

TEST(the_script_that_a_scene_uses_goes_before_a_spare_one) {
    copy_project("godot/plain");
    expect_exit(0, "sed s/400/500/ player.gd >knight.gd");
    write_file(
        "knight.tscn",
        "[gd_scene format=3]\n[ext_resource type=\"Script\" path=\"res://knight.gd\" id=\"1\"]\n"
        "[node name=\"Knight\" type=\"CharacterBody2D\"]\nscript = ExtResource(\"1\")\n");
    csv("sweep --game . --hz 60");
    assert_near(number_at(0, "apex"), apex_with_move_first(500, 1000, 60), 1e-9);
}

TEST(a_jump_that_never_starts_names_the_condition_in_its_way) {
    copy_godot_game_with("var is_unlocked = false", "");
    expect_exit(
        2, "sed -i 's/and is_on_floor()/and is_unlocked/' player.gd; jumpbench sweep --game .");
    assert_has(last.err, "and is_unlocked` is never true (player.gd:8)");
    csv("sweep --game . --hz 60 --set is_unlocked=1");
    assert_near(number_at(0, "apex"), apex_with_move_first(400, 1000, 60), 1e-9);
}

RUN_TESTS(CASE(the_rule_that_is_shown_gives_the_same_jump), CASE(a_finding_points_into_the_script),
          CASE(a_patch_applies_and_reaches_the_height),
          CASE(a_godot_patch_frees_the_jump_from_the_frame_rate),
          CASE(a_script_reads_the_same_however_it_was_saved), CASE(two_players_are_listed),
          CASE(nothing_outside_the_root_is_read), CASE(input_past_a_limit_is_refused),
          CASE(check_plot_and_report_take_a_game), CASE(a_rule_may_wait_on_the_ground),
          CASE(no_output_replaces_a_file_of_the_game),
          CASE(a_patch_leaves_a_standing_player_on_the_floor),
          CASE(a_mend_that_the_script_cannot_take_gets_no_patch),
          CASE(no_patch_is_written_that_git_could_not_read),
          CASE(a_value_that_picks_the_lines_cannot_be_swept),
          CASE(the_players_script_goes_before_a_sample),
          CASE(the_script_that_a_scene_uses_goes_before_a_spare_one),
          CASE(a_jump_that_never_starts_names_the_condition_in_its_way))
