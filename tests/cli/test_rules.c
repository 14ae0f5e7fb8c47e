// The rule language: what it computes, how it runs, and what it says of a mistake.
#include "tests/support/shell.h"

#define FALL "v -= 10*dt; y += v*dt"

TEST(expressions_have_the_values_of_c) {
    static const struct {
        const char *text;
        double value;
    } cases[] = {
        {"1/2", 0.5},
        {"2 + 3*4 - -1", 15},
        {"7.5 % 2", 1.5},
        {"10 - 4 - 3", 3},
        {"1 < 2 == 1", 1},
        {"0 || 2 && 3", 1},
        {"!0 + !5", 1},
        {"false or true and 4 >= 4", 1},
        {"0 ? 1 : 0 ? 2 : 3", 3},
        {"0x680", 1664},
        {".5 + 2e-3", 0.502},
        {"0.42f", (double)0.42F},
        {"f32(0.1)", (double)0.1F},
        {"round(2.5) + 10*rint(2.5)", 23},
        {"abs(-3)*sign(7)", 3},
        {"floor(2.7) + 10*ceil(2.2) - 100*trunc(-1.7)", 132},
        {"clamp(9, 1, 4) + min(1, 2)*max(5, 6)", 10},
        {"sqrt(16) + pow(2, 5) + exp(0)", 37},
        {"(1 +\n 2) *\n 3", 9},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        csv("sweep --hz 60 --step 'y = frame == 0 ? (%s) : -1'", cases[i].text);
        assert_near(number_at(0, "apex"), cases[i].value, 1e-15);
    }
}

// The same loop in C, with y up.
static double short_hop_apex(double hz, double hold, double cut) {
    double y = 0, v = 520, dt = 1 / hz, apex = 0;
    bool was_held = true;
    for (int frame = 0; frame == 0 || y > 0; frame++) {
        bool held = frame == 0 || frame * dt < hold - 1e-9;
        v *= was_held && !held && v > 0 ? cut : 1;
        v -= 1400 * dt;
        y += v * dt;
        apex = fmax(apex, y), was_held = held;
    }
    return apex;
}

TEST(holds_and_constants_are_axes_and_the_target_is_the_designed_jump) {
    assert_int_equal(
        csv("sweep --rule " EXAMPLES
            "short-hop.rule --hold 0,0.1,1 --set cut=0.2,0.5 --hz 30,50,144 --design-hz 72"),
        18);
    for (size_t row = 0; row < 18; row++) {
        double hold = number_at(row, "hold"), cut = number_at(row, "set_cut");
        assert_relative(number_at(row, "apex"), short_hop_apex(number_at(row, "hz"), hold, cut),
                        1e-12);
        assert_relative(number_at(row, "height"), short_hop_apex(72, hold, cut), 1e-12);
        assert_string_equal(text_at(row, "predicted_error"), "");
    }
}

TEST(a_rule_that_reads_g_is_the_method_that_it_spells) {
    static const char *const frames[] = {
        "--hz 30,144",           "--hz 60 --jitter 0.3 --trials 5",
        "--hz 10 --max-dt 0.03", "--hz 77 --tick 50",
        "--frames log.txt",      "--hz 60 --substeps 3 --correction matched"};
    expect_exit(0, "for i in {1..70}; do echo $((12 + i %% 9)); done >log.txt");
    for (size_t i = 0; i < COUNT_OF(frames); i++) {
        size_t rows = csv("sweep " JUMP
                          " %s --step 'v -= g*dt; y += v*dt' --integrator step,semi-implicit-euler",
                          frames[i]);
        assert_true(rows >= 2);
        for (size_t row = 0; row < rows / 2; row++)
            assert_near(number_at(row, "apex"), number_at(rows / 2 + row, "apex"), 1e-12);
    }
    csv("list --step 'y += v*dt; v -= g*dt'  --integrator step");
    assert_near(number_at(0, "lag"), -0.5, 0);
    csv("sweep --step 'v -= g*dt; y += v*dt' --drag 1 --hz 60");
    assert_string_equal(text_at(0, "status"), "unsupported");
}

TEST(a_body_that_waits_on_the_frame_of_the_press_has_not_landed) {
    csv("sweep --velocity 10 --hz 10 --step 'if (frame > 1) { " FALL " }'");
    assert_near(number_at(0, "apex"), 4.5, 1e-12);
    build_plugin(
        "late.so",
        "#define AFTER_STEP if (context->frame == 0) body->y = 0, body->v = *velocity = 15");
    csv("sweep --plugin late.so --integrator mine --hz 60");
    assert_near(number_at(0, "apex"), 3 - 0.25 / 6, 1e-12);
}

TEST(show_prints_a_rule_that_gives_the_same_apexes) {
    size_t shown = 0;
    for (size_t i = 0; i < catalog->count; i++) {
        const char *name = catalog->items[i].method.name;
        if (catalog->items[i].group == GROUP_GSL)
            continue;
        expect_exit(0, "jumpbench show %s >copy.rule", name);
        size_t rows = csv("sweep --rule copy.rule --integrator copy,%s --velocity 15 --gravity "
                          "37.5 --drag 0,0.7 --hz 31,60",
                          name);
        assert_int_equal(rows, 8);
        for (size_t row = 0; row < rows; row += row % 2 ? 3 : 1) {
            assert_string_equal(text_at(row, "status"), text_at(row + 2, "status"));
            if (row < 4 || *text_at(row, "apex"))
                assert_relative(number_at(row, "apex"), number_at(row + 2, "apex"), 1e-12);
        }
        shown++;
    }
    assert_int_equal(shown, 35);
    expect_refusal("show gsl-rk4", "it has no rule");
}

TEST(a_mistake_gets_its_place_a_caret_and_what_would_be_right) {
    write_file("bad.rule", "# mine\nv -= g*dt\ny += v*Time.deltaTime\n");
    expect_exit(2, "jumpbench sweep --rule bad.rule");
    assert_string_equal(last.out, "");
    assert_has(last.err, "bad.rule:3:8: ");
    assert_has(last.err, "did you mean dt?\n    y += v*Time.deltaTime\n           ^\n");
    static const char *const cases[][2] = {{"v -= g*delta; y += v*dt", "step:1:8: "},
                                           {"dt = 1; y += v", "step:1:1: "},
                                           {"y += min(v)", "min"},
                                           {"y += (v*dt", "step:1:"},
                                           {"const c = 1; c = 2; y += v", "step:1:14: "},
                                           {"y += v @ dt", "step:1:8: "}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        expect_exit(2, "jumpbench sweep --velocity 5 --gravity 9 --step '%s'", cases[i][0]);
        assert_has(last.err, cases[i][1]);
    }
    expect_refusal("sweep --rule " EXAMPLES "short-hop.rule --set speed=1",
                   "jump_speed, gravity, cut");
    shell("jumpbench sweep --hz 60 --step 'launch { v = -400 }; v += 900*dt; y += v*dt'");
    assert_has(last.err, "y down");
}

TEST(each_limit_is_refused_by_name) {
    static const char *const cases[][2] = {
        {"yes '# filler' | head -8000", "64 KiB"},
        {"printf 'v = '; printf '(%.0s' {1..70}; printf 1; printf ')%.0s' {1..70}; echo",
         "64 levels"},
        {"printf 'n%d = 1\\n' {1..300}", "256 names"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        expect_exit(2, "(%s; echo '" FALL "') | jumpbench sweep --velocity 5 --rule -",
                    cases[i][0]);
        assert_has(last.err, cases[i][1]);
    }
    csv("sweep --velocity 5 --hz 60 --step 'repeat (1000) n += 1; " FALL "'");
    assert_string_equal(text_at(0, "status"), "ok");
    csv("sweep --velocity 5 --hz 60 --step 'repeat (40) repeat (40) n += 1; " FALL "'");
    assert_string_equal(text_at(0, "status"), "failed");
}

TEST(a_rule_that_goes_wrong_is_a_diverged_row) {
    static const char *const rules[] = {"v -= 1/(frame - 3); y += v*dt", "y += v*dt",
                                        "y = sqrt(-1 - y)", "y = 1"};
    for (size_t i = 0; i < COUNT_OF(rules); i++) {
        csv("sweep --velocity 5 --hz 60 --step '%s'", rules[i]);
        assert_string_equal(text_at(0, "status"), "diverged");
        csv("trace --velocity 5 --hz 2 --step '%s'", rules[i]);
        assert_lacks(last.out, "nan");
    }
}

TEST(a_rule_file_reads_the_same_however_it_is_saved) {
    static const char *const savers[] = {"(printf '\\xef\\xbb\\xbf'; cat)",
                                         "sed 's/$/\\r/'",
                                         "tr '\\n' '\\r'",
                                         "iconv -t UTF-16",
                                         "iconv -t UTF-16BE",
                                         "head -c -1",
                                         "(echo '# d\xe9j\xe0 vu'; cat)"};
    for (size_t i = 0; i < COUNT_OF(savers); i++) {
        csv("sweep --hz 30 --hold 0.1 --rule <(cat " EXAMPLES "short-hop.rule | %s)", savers[i]);
        assert_relative(number_at(0, "apex"), short_hop_apex(30, 0.1, 0.5), 1e-12);
    }
}

RUN_TESTS(CASE(expressions_have_the_values_of_c),
          CASE(holds_and_constants_are_axes_and_the_target_is_the_designed_jump),
          CASE(a_rule_that_reads_g_is_the_method_that_it_spells),
          CASE(a_body_that_waits_on_the_frame_of_the_press_has_not_landed),
          CASE(show_prints_a_rule_that_gives_the_same_apexes),
          CASE(a_mistake_gets_its_place_a_caret_and_what_would_be_right),
          CASE(each_limit_is_refused_by_name), CASE(a_rule_that_goes_wrong_is_a_diverged_row),
          CASE(a_rule_file_reads_the_same_however_it_is_saved))
