// Compiles and runs the code of --language, and holds it to what sweep measures.
#include "tests/support/shell.h"

#include <stdlib.h>

static const char c_driver[] = "#include \"jump.c\"\n#include <stdio.h>\n#include <stdlib.h>\n"
                               "int main(int count, char **words) {\n"
                               "  double hz = atof(words[count - 3]), hold = atof(words[count - "
                               "2]), up = atof(words[count - 1]), apex = 0;\n"
                               "  struct jump body; jump_launch(&body, 1/hz);\n"
                               "  for (int frame = 0; frame < 1e5 && up*body.y >= 0; frame++) {\n"
                               "    jump_step(&body, 1/hz, frame == 0 || frame/hz < hold - 1e-9); "
                               "apex = fmax(apex, up*body.y); }\n"
                               "  printf(\"%.17g\", apex); }\n";
static const char javascript_driver[] =
    "const [hz, hold, up] = process.argv.slice(2).map(Number), body = new Jump(); let apex = 0;\n"
    "body.launch(1/hz);\n"
    "for (let frame = 0; frame < 1e5 && up*body.y >= 0; frame++) {\n"
    "  body.step(1/hz, frame == 0 || frame/hz < hold - 1e-9); apex = Math.max(apex, up*body.y); }\n"
    "console.log(apex);\n";

// `print` is a command that prints the code, but for its language.
static void expect_same_apex(const char *print, const char *sweep, double hz, int up) {
    csv("sweep %s --hz %g --hold 0.15", sweep, hz);
    double apex = number_at(0, "apex");
    write_file("main.c", c_driver);
    write_file("driver.js", javascript_driver);
    expect_exit(0,
                "code() { %s; }; code c >jump.c && cc -std=c11 -Wall -Wextra -Werror -pedantic "
                "main.c -lm && ./a.out %g 0.15 %d",
                print, hz, up);
    assert_relative(strtod(last.out, NULL), apex, 1e-9);
    if (shell("command -v node") != 0)
        return; // the page's tests need it too, and say so
    expect_exit(
        0, "code() { %s; }; code javascript | cat - driver.js >main.js && node main.js %g 0.15 %d",
        print, hz, up);
    assert_relative(strtod(last.out, NULL), apex, 1e-9);
}

static void expect_shown(const char *name, const char *flags, double hz, int up) {
    char *print = text_create("jumpbench show %s %s --language $1", name, flags),
         *sweep = text_create("--integrator %s %s", name, flags);
    expect_same_apex(print, sweep, hz, up);
    free(print);
    free(sweep);
}

TEST(each_method_under_each_force) {
    static const char *const forces[] = {JUMP, JUMP " --drag 1.5 --fall-gravity 2",
                                         JUMP " --quadratic-drag 0.1 --substeps 3",
                                         JUMP " --tick 20", JUMP " --max-dt 0.01"};
    for (size_t i = 0; catalog->items[i].group <= GROUP_EXTRA; i++)
        expect_shown(catalog->items[i].method.name, forces[i % COUNT_OF(forces)], 37, 1);
    expect_shown("apex-split", forces[1], 31, 1);
    expect_shown("exponential", JUMP " --drag 4", 31, 1);
}

#define PLATFORMER " --fall-gravity 2 --hang 2 --max-fall 18 --cut 0.5"

TEST(each_method_makes_a_platformers_jump_from_any_two_metrics) {
    static const char *const jumps[] = {JUMP PLATFORMER, "--height 3 --gravity 30" PLATFORMER,
                                        "--time 0.4 --velocity 14" PLATFORMER " --tick 50",
                                        "--height 2 --velocity 9 --hang 3 --hang-gravity 0.3",
                                        "--time 0.3 --gravity 40 --hang 20 --max-fall 4 --cut 0.8"};
    for (size_t i = 0; catalog->items[i].group <= GROUP_EXTRA; i++)
        expect_shown(catalog->items[i].method.name, jumps[i % COUNT_OF(jumps)], 61, 1);
    for (size_t i = 0; i < COUNT_OF(jumps); i++)
        expect_shown("apex-split", jumps[i], 61, 1);
    expect_shown("position-verlet", jumps[0], 61, 1);
}

TEST(code_can_be_shipped_as_it_is) {
    write_file("main.c", c_driver);
    for (size_t i = 0; i < catalog->count; i++) {
        const struct integrator *loop = &catalog->items[i];
        if (!integrator_rule_text(loop) || !integrator_has(loop, JUMPBENCH_F32))
            continue;
        expect_exit(
            0,
            "jumpbench show %s " JUMP
            " --precision f32 --language c | tee jump.c && cc -c -std=c11 "
            "-Wall -Wextra -Wunused-macros -Wdouble-promotion -Wfloat-conversion -Werror jump.c",
            loop->method.name);
        assert_has(last.out, "#define LAUNCH_SPEED (2.0f * JUMP_HEIGHT / TIME_TO_APEX)");
        assert_lacks(last.out, "double");
        assert_lacks(last.out, "* 1.0f;");
        assert_lacks(last.out, "jump->v = 0.0f;\n    jump->v =");
    }

    // Half way through its second tick, it draws half of the first. A pause takes 13 ticks, not
    // 500.
    write_file("main.c",
               "#include \"jump.c\"\n#include <stdio.h>\nint main(void) { struct jump body;\n"
               "jump_launch(&body, 0.03); jump_step(&body, 0.03, 1); printf(\"%g %g \", body.y, "
               "body.drawn_y);\n"
               "jump_step(&body, 10, 1); printf(\"%g\", body.v); }\n");
    expect_exit(0, "jumpbench show semi-implicit-euler " JUMP
                   " --tick 50 --language c >jump.c && cc main.c -lm && ./a.out");
    assert_string_equal(last.out, "0.285 0.1425 4.5");
}

TEST(every_part_of_the_language) {
    write_file(
        "all.rule",
        "y down\nconst jump = 9, double = 2*jump, Jump = -1\nlaunch { v = -double; body.left = "
        "0.1; this = frame + held }\n"
        "if (released and v < 0) v *= 1/2 else if (!held || t > 9 && this) v += "
        "sign(-v)*abs(Jump)*dt\n"
        "body.left = max(0, body.left - dt); boost = (body.left > 0)*3 + (frame % 2 ? 1 : 2)\n"
        "repeat (2.5) { repeat (2) v += (30 - boost)*dt/4; pass1 = 1 }\n"
        "odd = round(-2.5) + rint(2.5) + floor(-0.5) + ceil(0.5) + trunc(-1.5) + f32(0.1) + "
        "clamp(7, 0, 1) + min(1, 2) - (1 - -1)\n"
        "v = move_toward(v, lerp(0, 9, 0.5), (sqrt(4) + pow(2, 0.5) + exp(-1) + odd/9)*dt)\nif (v "
        "== 99) {}\ny += v*dt\n");
    expect_shown("all", "--rule all.rule --set jump=8", 53, -1);
    expect_exit(0, "jumpbench show --rule all.rule --language csharp");
    assert_has(last.out, "Math.Round(2.5, MidpointRounding.ToEven)");
}

TEST(a_tick_becomes_an_accumulator) {
    expect_shown("force-on-drawn-frames",
                 "--rule \"$SOURCE\"/tests/advice/faults/force-on-drawn-frames.rule", 144, 1);
    expect_exit(0, "grep 'while (jump->accumulator' jump.c");
}

TEST(advice_and_mends_are_code_too) {
    expect_same_apex("jumpbench choose " JUMP " --hz 30:60 --integrator semi-implicit-euler "
                     "--language $1 | sed -n '/^check:/q; s/^    //p'",
                     JUMP " --integrator semi-implicit-euler --correction matched", 41, 1);
    expect_exit(1, "jumpbench diagnose --rule " EXAMPLES "forgot-dt.rule --mended mended.rule");
    expect_same_apex("jumpbench diagnose --rule " EXAMPLES
                     "forgot-dt.rule --language $1 | sed -n '/^The whole loop/,$s/^    //p'",
                     "--rule mended.rule", 41, -1);
}

TEST(a_heavier_fall_gets_a_split_step_that_stays_on_the_arc) {
    csv("choose " JUMP " --fall-gravity 2 --hz 30:240:7");
    assert_string_equal(text_at(0, "integrator"), "apex-split");
    assert_near(number_at(0, "arc_error"), 0, 1e-9);
    assert_true(number_at(row_with("integrator", "rk4"), "arc_error") > 0.3);
    csv("choose " JUMP " --fall-gravity 2 --drag 1.5 --hz 30:240:7");
    assert_string_equal(text_at(0, "integrator"), "apex-split");
    assert_near(number_at(0, "arc_error"), 0, 0.03);
}

TEST(advice_under_drag_has_no_series_and_no_dead_term) {
    expect_exit(0, "jumpbench choose " JUMP
                   " --drag 1.5 --hz 30:240:7 | sed -n '/^check:/q; s/^    //p' | tee advice.rule");
    assert_has(last.out, "exp(-k*dt)");
    assert_lacks(last.out, "q");
    csv("sweep " JUMP " --drag 1.5 --rule advice.rule --hz 30");
    assert_near(number_at(0, "integration_error"), 0, 1e-12);
}

RUN_TESTS(CASE(each_method_makes_a_platformers_jump_from_any_two_metrics),
          CASE(code_can_be_shipped_as_it_is), CASE(each_method_under_each_force),
          CASE(every_part_of_the_language), CASE(a_tick_becomes_an_accumulator),
          CASE(advice_and_mends_are_code_too),
          CASE(a_heavier_fall_gets_a_split_step_that_stays_on_the_arc),
          CASE(advice_under_drag_has_no_series_and_no_dead_term))
