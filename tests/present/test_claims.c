// What the program says is so: its advice when it is followed, its captions, and its reading of
// users' files.
#include "tests/support/shell.h"

#include <math.h>

#define EULER " --integrator semi-implicit-euler"

// Runs the launch that follows `before`, as a rule, and returns its worst error.
static double error_of_printed_launch(const char *words, const char *before, const char *step,
                                      const char *flags) {
    const char *formula = strstr(words, before);
    assert_non_null(formula);
    formula += strlen(before);
    size_t length = strcspn(formula, ",");
    length = strstr(formula, ". ") < formula + length ? (size_t)(strstr(formula, ". ") - formula)
                                                      : length;
    csv("sweep " JUMP " %s --summary --step 'launch { v = %.*s }; %s'", flags, (int)length, formula,
        step);
    return fabs(number_at(0, "worst_error"));
}

TEST(a_printed_launch_does_what_the_advice_says) {
    static const char *const cases[][3] = {
        {"--hz 30:240", "semi-implicit-euler,rk4", "v += a(v)*dt; y += v*dt"},
        {"--hz 30:240", "explicit-euler,rk4", "y += v*dt; v += a(v)*dt"},
        {"--hz 30:240 --drag 8", "semi-implicit-euler,exponential", "v += a(v)*dt; y += v*dt"},
        {"--hz 30:240 --drag 1.5", "semi-implicit-euler,exponential", "v += a(v)*dt; y += v*dt"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        csv("choose " JUMP " %s --integrator %s", cases[i][0], cases[i][1]);
        char *words = text_create("%s", last.err);
        assert_has(words, "meets the tolerance");
        double error = error_of_printed_launch(words, "launch with v = ", cases[i][2], cases[i][0]);
        assert_relative(error / 3, number_after(strstr(words, "worst error from"), " to ") / 100,
                        0.05);
        assert_near(error, 0, 0.03);
        assert_int_equal(strstr(words, "u/(1 - k*dt)") != NULL, i == 2);
        free(words);
    }
}

TEST(only_advice_that_meets_the_tolerance_has_a_check) {
    expect_exit(0, "for i in {1..400}; do echo $((i %% 90 ? 16 : 150)); done >log.txt");
    static const char *const cases[] = {"--frames log.txt", "--hz 10:30", "--tick 9",
                                        "--hz 12 --jitter 0.3"};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        expect_exit(1, "jumpbench choose " JUMP " %s --within 0.5%% --format csv", cases[i]);
        char *words = text_create("%s", last.err);
        assert_has(words, "see: jumpbench");
        for (const char *check = words; (check = strstr(check + 1, "check: "));) {
            assert_near(number_after(check, "--min-apex "), 2.985, 0);
            assert_near(number_after(check, "--max-apex "), 3.015, 0);
        }
        assert_true(follow_checks(words) > 0);
        assert_has(words, i == 0   ? "clamped to"
                          : i == 2 ? "fixed tick of 30 Hz"
                          : i == 3 ? "jumps that were tried"
                                   : "Hz or more");
        free(words);
    }
    // Under this drag Verlet is off by 0.045%.
    const char *dragged =
        "jumpbench choose " JUMP EULER
        " --correction none --quadratic-drag 0.5 --hz 60:120 --format csv --within";
    expect_exit(1, "%s 0.05%%", dragged);
    assert_has(last.err, "Use velocity-verlet");
    expect_exit(1, "%s 0.04%%", dragged);
    assert_lacks(last.err, "Use velocity-verlet");
    expect_exit(1, "jumpbench choose " JUMP EULER " --frames log.txt --correction none");
    assert_has(last.out, "Integration is to blame");
}

TEST(tune_finds_constants_under_strong_drag) {
    csv("tune " JUMP EULER " --quadratic-drag 0.3 --hz 30");
    assert_near(number_at(0, "velocity"), 31.725588, 1e-6);
    assert_near(number_at(0, "gravity"), 25.587081, 1e-6);
}

TEST(a_users_step_must_tend_to_the_exact_jump) {
    expect_exit(1, "jumpbench verify --step 'v -= 2*g*dt; y += v*dt'");
    expect_exit(1, "jumpbench verify --step 'v -= 1.01*g*dt; y += v*dt'");
    expect_exit(0, "jumpbench verify --step 'if (frame > 0) { v -= g*dt; y += v*dt }'");
}

TEST(the_figures_of_the_half_step_honour_it) {
    static const char *const figures[] = {"absolute-error", "trajectory", "apex-error"};
    for (size_t i = 0; i < COUNT_OF(figures); i++) {
        expect_exit(0,
                    "jumpbench plot %s " JUMP EULER
                    " --correction none,half-step --output f.svg && cat f.csv",
                    figures[i]);
        assert_true(row_with("label", "semi-implicit-euler") <
                    row_with("label", "semi-implicit-euler + half-step"));
    }
    assert_near(number_at(row_with("label", "semi-implicit-euler + half-step"), "apex_error"),
                -37.5 * pow(0.4 / 24, 2) / 2, 1e-9);
    csv("order " JUMP EULER " --drag 0 --correction none,half-step");
    assert_near(number_at(0, "observed_order"), 1, 1e-6);
    assert_string_equal(text_at(1, "observed_order"), "");
}

TEST(a_caption_stands_alone_and_is_saved_with_its_command) {
    expect_exit(
        0,
        "jumpbench plot convergence " JUMP
        " --integrator rk4 --quadratic-drag 0.3 --tick 50 --title 'Jump #1' --output 'fig#1.svg'");
    assert_has(last.err, "--tick has no effect");
    expect_exit(0, "grep -q '>Jump #1<' fig#1.svg && cat fig#1.txt");
    assert_has(last.out, "h = 3, time to the apex T = 0.4 s");
    assert_has(last.out, "quadratic drag 0.3. Stepped by RK4.");
    expect_exit(0, "mv fig#1.csv first.csv && eval \"$(sed -n 's/^Made by: //p' fig#1.txt)\" && "
                   "cmp fig#1.csv first.csv");
    expect_exit(0, "jumpbench plot step-cost " JUMP
                   " --integrator rk4 --jitter 0.2 --output cost.svg");
    assert_has(last.err, "--jitter has no effect");
    expect_exit(0, "jumpbench plot rounding " JUMP " --output rounding.svg");
    assert_has(last.err, "at 123 Hz, for position Verlet in f32");
}

TEST(a_caption_has_each_figure_in_its_place) {
    expect_exit(0, "jumpbench plot corrections " JUMP " --output f.svg");
    assert_has(last.err, "-0.305 (no correction), -0.00672 (half step), +0.32 (full step)");
    expect_exit(0, "jumpbench plot apex-rate " JUMP EULER " --hz 30:240 --output f.svg");
    assert_has(last.err, "lowest at 30 Hz, with 2.75, and highest at 240 Hz, with 2.9688");
    expect_exit(0, "jumpbench plot apex-distribution " JUMP " --output f.svg");
    assert_near(number_after(last.err, "mean apex from "), 2.875, 0.005);
    assert_true(number_after(last.err, "widest spread is ") >
                number_after(last.err, "the narrowest "));
}

TEST(an_integrator_keeps_its_colour) {
    expect_exit(0, "look() { jumpbench plot \"$@\" " JUMP
                   " --output f.svg && grep 'with points' f.gp | tail -1 | grep -o 'rgb "
                   "\"#[0-9A-F]*\"\\|pt [0-9]*'; }; "
                   "look apex-error --integrator rk4 >a && look trajectory --integrator verlet,rk4 "
                   ">b && test -s a && cmp a b");
}

TEST(a_plot_replaces_only_its_own_files) {
    write_file("jumps.csv", "name,height\nhop,1\n");
    expect_refusal("plot apex-error --output jumps.svg", "jumps.csv");
    expect_exit(0, "grep hop jumps.csv && rm jumps.csv && jumpbench plot apex-error --output "
                   "jumps.svg && jumpbench plot misses --output jumps.svg");
}

TEST(a_sheet_is_read_in_its_units_or_refused) {
    static const char *const refused[][2] = {
        {"Name,Height (cm),Time,Min apex (m)\nhop,150,0.3,1.45\n", "different units"},
        {"Name,Height (px),Velocity (px/frame)\nhop,90,9\n", "by the second"},
        {"Name;Height;Gravity\nhop;100;1.100\n", "thousands mark"},
        {"Name;Height;Gravity\nhop;100;1,200\n", "thousands mark"}};
    for (size_t i = 0; i < COUNT_OF(refused); i++) {
        write_file("sheet.csv", refused[i][0]);
        expect_refusal("sweep --jumps sheet.csv", refused[i][1]);
    }
    write_file("sheet.csv",
               "Name;Height (metres);Time (ms);Min apex [m]\n\"big\" hop;1.500;300;1.25\n");
    csv("sweep --jumps sheet.csv --hz 60" EULER);
    assert_near(number_at(0, "time"), 0.3, 1e-15);
    assert_near(number_at(0, "height"), 1.5, 0);
    assert_string_equal(text_at(0, "name"), "\"big\" hop");
}

TEST(a_rule_keeps_its_bytes_and_any_length_of_comment) {
    static const char *const encodings[] = {"UTF-8", "WINDOWS-1252", "UTF-16"};
    for (size_t i = 0; i < COUNT_OF(encodings); i++)
        expect_exit(0,
                    "printf 'launch { v = 9 }\\nv -= 30*dt # m/s²\\ny += v*dt\\n' | iconv -f UTF-8 "
                    "-t %s >own.rule; "
                    "jumpbench diagnose --rule own.rule --mended mended.rule; iconv -f %s -t UTF-8 "
                    "mended.rule | grep 'dt/2 # m/s²$'",
                    encodings[i], encodings[i]);
    expect_exit(2, "printf 'launch { v = 9 }\\nv -= 30*dt\\ny += v\\xd7dt # the height of the "
                   "body\\n' | jumpbench sweep --rule -");
    assert_has(last.err, "it was read as");
    csv("sweep --hz 60 --rule <(echo 'launch { v = 9 }'; yes '# filler' | head -6000; echo 'v -= "
        "30*dt; y += v*dt')");
    assert_near(number_at(0, "apex"), 1.275, 1e-12);
}

TEST(an_edit_keeps_its_parentheses) {
    write_file("own.rule", "launch { v = held ? 12 : 5 }\nv -= held ? 0.4 : 0.7\ny += v*dt\n");
    expect_exit(1, "jumpbench diagnose --rule own.rule --mended mended.rule");
    assert_has(last.out, "+v -= (held ? 0.4 : 0.7)*60*dt\n");
}

RUN_TESTS(CASE(a_printed_launch_does_what_the_advice_says),
          CASE(only_advice_that_meets_the_tolerance_has_a_check),
          CASE(tune_finds_constants_under_strong_drag),
          CASE(a_users_step_must_tend_to_the_exact_jump),
          CASE(the_figures_of_the_half_step_honour_it),
          CASE(a_caption_stands_alone_and_is_saved_with_its_command),
          CASE(a_caption_has_each_figure_in_its_place), CASE(an_integrator_keeps_its_colour),
          CASE(a_plot_replaces_only_its_own_files), CASE(a_sheet_is_read_in_its_units_or_refused),
          CASE(a_rule_keeps_its_bytes_and_any_length_of_comment),
          CASE(an_edit_keeps_its_parentheses))
