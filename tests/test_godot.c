// --game on Godot's scripts and scenes. Each apex is compared with the sum of its frames.
#include "tests/support/games.h"
#include "tests/support/shell.h"

#define PLAYER_SCENE                                                                               \
    "[gd_scene format=3]\n[ext_resource type=\"Script\" path=\"res://player.gd\" id=\"1\"]\n"      \
    "[node name=\"Player\" type=\"CharacterBody2D\"]\nscript = ExtResource(\"1\")\n"

static double apex(const char *flags) {
    csv("sweep --game . --hz 60 %s", flags);
    return number_at(0, "apex");
}

TEST(physics_runs_at_the_projects_tick_whatever_the_frame_rate) {
    write_godot_game("", "");
    csv("sweep --game player.gd --hz 30,144");
    assert_near(number_at(0, "apex"), apex_with_move_first(400, 1000, 60), 1e-9);
    assert_near(number_at(1, "apex"), apex_with_move_first(400, 1000, 60), 1e-9);
    write_file("project.godot",
               "config_version=5\n[physics]\ncommon/physics_ticks_per_second=24\n");
    assert_near(apex(""), apex_with_move_first(400, 1000, 24), 1e-9);
}

TEST(process_runs_at_the_frame_rate) {
    write_godot_game("", "");
    expect_exit(0, "sed -i s/_physics_process/_process/ player.gd");
    csv("sweep --game . --hz 30,144");
    assert_near(number_at(0, "apex"), apex_with_move_first(400, 1000, 30), 1e-9);
    assert_near(number_at(1, "apex"), apex_with_move_first(400, 1000, 144), 1e-9);
}

TEST(a_level_overrides_a_scene_which_overrides_the_script) {
    write_godot_game("", "");
    write_file("player.tscn", PLAYER_SCENE "jump_speed = 500.0\n");
    assert_near(apex(""), apex_with_move_first(500, 1000, 60), 1e-9);
    write_file(
        "level.tscn",
        "[gd_scene format=3]\n"
        "[ext_resource type=\"PackedScene\" path=\"res://player.tscn\" id=\"1\"]\n"
        "[node name=\"Level\" type=\"Node2D\"]\n"
        "[node name=\"Hero\" parent=\".\" instance=ExtResource(\"1\")]\njump_speed = 600.0\n");
    assert_near(apex(""), apex_with_move_first(600, 1000, 60), 1e-9);
    expect_exit(0, "jumpbench show --game .");
    assert_has(last.out, "jump_speed = 600  # saved in level.tscn:5");
    assert_near(apex("--set jump_speed=300"), apex_with_move_first(300, 1000, 60), 1e-9);
}

TEST(values_come_from_settings_autoloads_and_base_classes) {
    write_godot_game("", "");
    write_file("project.godot", "config_version=5\n[autoload]\nTuning=\"*res://tuning.gd\"\n"
                                "[physics]\n2d/default_gravity=700\n");
    write_file("tuning.gd", "extends Node\nconst BOOST = 1.25\n");
    write_file("actor.gd", "class_name Actor extends CharacterBody2D\n"
                           "func pull():\n\treturn get_gravity().y\n");
    expect_exit(0, "sed -i 's/CharacterBody2D/Actor/; s/+= gravity/+= pull()/; "
                   "s/-jump_speed/& * Tuning.BOOST/' player.gd");
    assert_near(apex(""), apex_with_move_first(500, 700, 60), 1e-9);
}

TEST(operators_group_as_in_godot) {
    static const char *const speeds[] = {"100 + 2 * box.size.y",
                                         "-box.size.y + 650",
                                         "125 * 2 ** 2",
                                         "1001 / 2 as float",
                                         "1 if not box.size.y > 0 else 500",
                                         "500 if true and box.size.y == 200 else 1"};
    for (size_t i = 0; i < COUNT_OF(speeds); i++) {
        char *members =
            text_create("var box = {size = Vector2(1, %d)}\nfunc _ready():\n\tjump_speed = %s",
                        i == 1 ? 150 : 200, speeds[i]);
        write_godot_game(members, "");
        assert_near(apex(""), apex_with_move_first(500, 1000, 60), 1e-9);
        free(members);
    }
}

TEST(a_release_cuts_the_jump) {
    write_godot_game("", "if Input.is_action_just_released(\"jump\"): velocity.y = 0");
    // Six ticks, at 400, 400 - 1000/60, and so on.
    assert_near(apex("--hold 0.1"), (6 * 400 - 15 * 1000.0 / 60) / 60, 1e-9);
}

TEST(a_timer_runs_out) {
    write_godot_game("", "if Input.is_action_just_pressed(\"jump\"): $Rise.start()\n"
                         "\tif $Rise.is_stopped(): velocity.y = max(velocity.y, 0)");
    write_file("player.tscn",
               PLAYER_SCENE "[node name=\"Rise\" type=\"Timer\" parent=\".\"]\n"
                            "process_callback = 0\nwait_time = 0.09\none_shot = true\n");
    assert_near(apex(""), (6 * 400 - 15 * 1000.0 / 60) / 60, 1e-9);
}

TEST(a_state_machine_is_followed) {
    write_file("project.godot", "config_version=5\n");
    write_file("player.gd", "extends CharacterBody3D\n"
                            "class Stand:\n"
                            "\tfunc step(body, delta):\n"
                            "\t\tif Input.is_action_just_pressed(\"jump\"):\n"
                            "\t\t\tbody.velocity.y = 6\n"
                            "\t\t\tbody.state = body.flying\n"
                            "class Fly:\n"
                            "\tfunc step(body, delta):\n"
                            "\t\tbody.velocity.y -= 18 * delta\n"
                            "var flying = Fly.new()\n"
                            "var state = Stand.new()\n"
                            "func _physics_process(delta):\n"
                            "\tstate.step(self, delta)\n"
                            "\tmove_and_slide()\n");
    assert_near(apex(""), apex_with_move_first(6, 18, 60), 1e-9);
}

TEST(what_is_assumed_is_listed) {
    write_godot_game("", "if Weather.is_windy(): velocity.y *= 2");
    assert_near(apex(""), apex_with_move_first(400, 1000, 60), 1e-9);
    assert_has(last.err, "assumed: `Weather.is_windy()` is false (player.gd:10)");
}

TEST(what_cannot_be_followed_is_refused_at_its_line) {
    static const char *const frames[] = {"velocity.y += randf()", "velocity.y *= Weather.wind()",
                                         "velocity.y = = 2"};
    for (size_t i = 0; i < COUNT_OF(frames); i++) {
        write_godot_game("", frames[i]);
        expect_exit(2, "jumpbench sweep --game .");
        assert_has(last.err, "player.gd:10:");
        assert_string_equal(last.out, "");
    }
    write_file("project.godot", "config_version=4\n");
    expect_refusal("sweep --game .", "only Godot 4");
}

TEST(a_comment_ends_no_block_however_it_is_indented) {
    static const char *const comments[] = {"# off",       "#\tvelocity.y = 0", "\t# off",
                                           "\t\t\t# off", "#region Cut",       "  # off"};
    for (size_t i = 0; i < COUNT_OF(comments); i++) {
        char *frame = text_create("if Input.is_action_just_pressed(\"jump\"):\n%s\n"
                                  "\t\tvelocity.y *= 2\n%s\n\t\tvelocity.y += 300\n%s",
                                  comments[i], comments[i], comments[i]);
        write_godot_game("", frame);
        assert_near(apex(""), apex_with_move_first(500, 1000, 60), 1e-9);
        free(frame);
    }
}

TEST(a_line_that_fits_no_block_is_refused) {
    write_godot_game("", "pass\n  velocity.y *= 2");
    expect_exit(2, "jumpbench sweep --game .");
    assert_has(last.err, "player.gd:11:");
}

TEST(a_line_of_a_long_text_is_no_comment) {
    write_godot_game(
        "var help = \"\"\"Keys\n# one\"\"\"\nvar lift = 2\nvar more = \"\"\"\n# two\"\"\"",
        "if Input.is_action_just_pressed(\"jump\"): velocity.y *= lift");
    assert_near(apex(""), apex_with_move_first(800, 1000, 60), 1e-9);
}

TEST(a_signal_tells_only_those_that_are_connected) {
    static const struct {
        const char *ready;
        double speed;
    } cases[] = {{"jumped.connect(boost.bind(100))", 600},
                 {"jumped.connect(boost.bind(100), CONNECT_ONE_SHOT)", 500},
                 {"jumped.connect(boost)\n\tjumped.disconnect(boost)", 400}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char *members = text_create("signal jumped\nfunc boost(by = 50):\n\tvelocity.y -= by\n"
                                    "func _ready():\n\t%s",
                                    cases[i].ready);
        write_godot_game(members, "if Input.is_action_just_pressed(\"jump\"):\n"
                                  "\t\tjumped.emit()\n\t\tjumped.emit()");
        assert_near(apex(""), apex_with_move_first(cases[i].speed, 1000, 60), 1e-9);
        free(members);
    }
}

TEST(two_objects_wait_apart_on_one_line) {
    write_godot_game("class Delay:\n\tvar is_over = false\n\tfunc start(tree, time):\n"
                     "\t\tawait tree.create_timer(time).timeout\n\t\tis_over = true\n"
                     "var short = Delay.new()\nvar long = Delay.new()",
                     "if Input.is_action_just_pressed(\"jump\"):\n"
                     "\t\tshort.start(get_tree(), 0.09)\n\t\tlong.start(get_tree(), 5)\n"
                     "\tif short.is_over: velocity.y = max(velocity.y, 0)");
    assert_near(apex(""), (6 * 400 - 15 * 1000.0 / 60) / 60, 1e-9);
}

TEST(flags_are_bits) {
    write_godot_game("const DOUBLE = 1 << 1\nconst TRIPLE = 1 << 2\nvar powers = DOUBLE | 8",
                     "if Input.is_action_just_pressed(\"jump\"):\n"
                     "\t\tif powers & DOUBLE: velocity.y *= 2\n"
                     "\t\tif powers & TRIPLE: velocity.y *= 3");
    assert_near(apex(""), apex_with_move_first(800, 1000, 60), 1e-9);
}

TEST(a_child_runs_after_its_parent_unless_it_is_switched_off) {
    write_godot_game("", "");
    write_file("brake.gd", "extends Node\nfunc _physics_process(delta):\n"
                           "\tif get_parent().velocity.y < 0: get_parent().velocity.y = 0\n");
    static const char scene[] = PLAYER_SCENE
        "[ext_resource type=\"Script\" path=\"res://brake.gd\" id=\"2\"]\n"
        "[node name=\"Brake\" type=\"Node\" parent=\".\"]\nscript = ExtResource(\"2\")\n";
    write_file("player.tscn", scene);
    assert_near(apex(""), 400.0 / 60, 1e-9);
    expect_exit(0, "echo 'process_mode = 4' >>player.tscn");
    assert_near(apex(""), apex_with_move_first(400, 1000, 60), 1e-9);
}

// As in a scene that was converted from Godot 3.
TEST(an_embedded_resource_may_have_the_id_of_the_script) {
    write_godot_game("", "");
    write_file("player.tscn", PLAYER_SCENE "jump_speed = 500.0\n");
    expect_exit(0, "sed -i '2a [sub_resource type=\"CircleShape2D\" id=\"1\"]' player.tscn");
    assert_near(apex(""), apex_with_move_first(500, 1000, 60), 1e-9);
}

TEST(a_folder_called_assets_does_not_hide_the_root) {
    write_godot_game("", "");
    write_file("project.godot",
               "config_version=5\n[physics]\ncommon/physics_ticks_per_second=24\n");
    expect_exit(0, "mkdir -p game/Assets game/hero/Assets && mv project.godot game && "
                   "mv player.gd game/hero/Assets");
    assert_near(apex(""), apex_with_move_first(400, 1000, 24), 1e-9);
    csv("sweep --game game/hero/Assets/player.gd --hz 60");
    assert_near(number_at(0, "apex"), apex_with_move_first(400, 1000, 24), 1e-9);
}

TEST(a_folder_that_the_editor_leaves_out_gives_no_values) {
    write_godot_game("", "");
    expect_exit(0, "mkdir old");
    write_file("old/player.tscn", PLAYER_SCENE "jump_speed = 500.0\n");
    assert_near(apex(""), apex_with_move_first(500, 1000, 60), 1e-9);
    expect_exit(0, "touch old/.gdignore");
    assert_near(apex(""), apex_with_move_first(400, 1000, 60), 1e-9);
    expect_exit(0, "mv old/.gdignore old/project.godot");
    assert_near(apex(""), apex_with_move_first(400, 1000, 60), 1e-9);
}

RUN_TESTS(CASE(a_folder_called_assets_does_not_hide_the_root),
          CASE(a_folder_that_the_editor_leaves_out_gives_no_values),
          CASE(an_embedded_resource_may_have_the_id_of_the_script),
          CASE(physics_runs_at_the_projects_tick_whatever_the_frame_rate),
          CASE(process_runs_at_the_frame_rate),
          CASE(a_level_overrides_a_scene_which_overrides_the_script),
          CASE(values_come_from_settings_autoloads_and_base_classes),
          CASE(operators_group_as_in_godot), CASE(a_release_cuts_the_jump), CASE(a_timer_runs_out),
          CASE(a_state_machine_is_followed), CASE(what_is_assumed_is_listed),
          CASE(what_cannot_be_followed_is_refused_at_its_line),
          CASE(a_comment_ends_no_block_however_it_is_indented),
          CASE(a_line_that_fits_no_block_is_refused), CASE(a_line_of_a_long_text_is_no_comment),
          CASE(a_signal_tells_only_those_that_are_connected),
          CASE(two_objects_wait_apart_on_one_line), CASE(flags_are_bits),
          CASE(a_child_runs_after_its_parent_unless_it_is_switched_off))
