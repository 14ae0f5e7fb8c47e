// Each verdict against a value that is worked out here, apart from the program.
#include "tests/support/shell.h"

#define EULER " --integrator semi-implicit-euler"
#define HOP                                                                                        \
    "launch { v = 15 }; if (released && v > 0) v *= 0.5; y += (v - 18.75*dt)*dt; v -= 37.5*dt"

static void check(int status, const char *flags) {
    expect_exit(status, "jumpbench check %s --format csv", flags);
}

// The apex is 3 - u·dt/2 where a frame falls on it: 2.75 at 30 Hz, and 2.96875 at 240.
TEST(each_bound_has_its_worst_run_and_margin) {
    check(1, JUMP EULER " --min-apex 2.8 --max-apex 3");
    assert_has(last.out, "name,integrator,bound,limit,worst,margin,worst_hz,verdict\n");
    assert_string_equal(text_at(0, "verdict"), "fail");
    assert_near(number_at(0, "margin"), 2.75 - 2.8, 1e-12);
    assert_near(number_at(0, "worst_hz"), 30, 0);
    assert_string_equal(text_at(1, "verdict"), "pass");
    assert_near(number_at(1, "margin"), 3 - 2.96875, 1e-12);
    assert_near(number_at(1, "worst_hz"), 240, 0);
    assert_has(last.err, "above 37 Hz");
    check(0, JUMP EULER " --min-apex 2.8 --hz 38:240");
    check(1, JUMP EULER " --within 8%");
    assert_near(number_at(0, "margin"), 0.24 - 0.25, 1e-12);
}

TEST(a_gap_may_have_to_be_cleared_or_not) {
    const char *jump = JUMP " --speed 6 --integrator verlet --hz 30,60";
    expect_exit(0, "jumpbench check %s --min-distance 4.7 --max-distance 4.9 --format csv", jump);
    assert_near(number_at(0, "margin"), 0.1, 1e-9);
    assert_near(number_at(1, "margin"), 0.1, 1e-9);
    expect_exit(1, "jumpbench check %s --max-distance 4.7", jump);
    expect_exit(1, "jumpbench sweep %s --max-distance 4.7", jump);
    expect_refusal("check " JUMP " --max-distance 4", "--speed");
}

TEST(a_run_with_no_landing_fails) {
    check(1, JUMP " --integrator verlet --hz 30 --land-at 10 --min-apex 2.5");
    assert_near(number_at(0, "margin"), 3 - 10, 1e-12);
    expect_exit(1, "jumpbench sweep " JUMP
                   " --integrator verlet --land-at 10 --min-apex 2.5 --summary --format csv");
    assert_int_equal(number_at(0, "misses"), 9);
    check(1, "--step 'launch { v = 4 }; y += v/4; v -= 4' --land-at 1 --max-apex 9");
    check(1, JUMP EULER " --drag 30 --hz 10 --max-apex 1e9");
    check(1, JUMP " --integrator box2d --quadratic-drag 1 --max-apex 9");
    assert_has(last.err, "unsupported");
}

TEST(a_check_that_could_not_fail_is_refused) {
    expect_refusal("check " JUMP, "no bound");
    write_file("none.csv", "Name,Height,Time\nhop,3,0.4\n");
    expect_refusal("check --jumps none.csv", "no bound");
    write_file("some.csv", "Name,Height,Time,Min apex\nhop,3,0.4,1\nleap,3,0.4,\n");
    expect_refusal("check --jumps some.csv", "'leap' has no bound");
    write_file("near.csv", "Name,Height,Time,Min apex,Gap width\nhop,3,0.4,1,100\n");
    expect_refusal("check --jumps near.csv", "'Gap width' would be ignored");
}

TEST(a_sheet_has_gaps_and_ledges) {
    write_file("level.csv",
               "Name,Height,Time,Speed,Gap,Ledge\nchasm,3,0.4,6,100,2\ndrop,3,0.4,6,5,\u22121\n");
    check(1, "--jumps level.csv --integrator verlet --hz 2000");
    assert_near(number_at(0, "margin"), 6 * (0.4 + sqrt(2 / 37.5)) - 100, 1e-5);
    assert_near(number_at(1, "margin"), 6 * (0.4 + sqrt(8 / 37.5)) - 5, 1e-5);
    expect_exit(1, "jumpbench sweep --jumps level.csv --integrator verlet");
    write_file("old.csv", "Name,Height,Time,Speed,Gap,Min distance\nhop,3,0.4,6,wide,4\n");
    expect_exit(0, "jumpbench sweep --jumps old.csv --integrator verlet");
}

static double euler_apex(int hitch_frame, double boost_share) {
    double y = 0, v = 15 + boost_share * 37.5 * (hitch_frame == 1 ? 0.1 : 1 / 60.0), apex = 0;
    for (int frame = 1; y >= 0; frame++) {
        double dt = frame == hitch_frame ? 0.1 : 1 / 60.0;
        v -= 37.5 * dt;
        y += v * dt;
        apex = fmax(apex, y);
    }
    return apex;
}

TEST(a_hitch_is_tried_on_every_frame) {
    size_t rows = csv("sweep " JUMP EULER " --hz 60 --hitch 100ms");
    assert_int_equal(rows, number_at(0, "frames") + 1);
    double lowest = HUGE_VAL;
    for (size_t row = 0; row < rows; row++) {
        assert_near(number_at(row, "apex"), euler_apex((int)row, 0), 1e-12);
        lowest = fmin(lowest, euler_apex((int)row, 0));
    }
    check(1, JUMP EULER " --hz 60 --hitch 0.1 --min-apex 2.8");
    assert_near(number_at(0, "worst"), lowest, 1e-12);
    check(1, JUMP EULER " --hz 60 --hitch 0.1 --correction half-step --max-apex 3.1");
    assert_near(number_at(0, "worst"), euler_apex(1, 0.5), 1e-12);
    assert_int_equal(number_at(0, "worst_hitch_frame"), 1);
    expect_refusal("check " JUMP " --min-apex 1 --hitch 0.1 --jitter 0.2", "cannot go with");
}

// Cut at 0.1 s: it has risen 1.3125, and goes on at half of 11.25.
TEST(the_worst_hold_is_shown) {
    check(1, "--step '" HOP "' --hz 1000 --hold 0.1,1 --min-apex 2");
    assert_near(number_at(0, "worst"), 1.3125 + 5.625 * 5.625 / 75, 1e-9);
    assert_near(number_at(0, "worst_hold"), 0.1, 0);
}

TEST(a_plugin_runs_alone_and_may_bring_its_constants) {
    write_file(
        "own.c",
        "#include \"jumpbench.h\"\n"
        "static int step(void *s, const struct jumpbench_context *c, struct jumpbench_body *b) {\n"
        "  if (c->frame == 0) b->v = 400;\n  b->y += (b->v - 400*c->dt)*c->dt; b->v -= 800*c->dt; "
        "return 0; }\n"
        "static const struct jumpbench_integrator own = {1, sizeof own, \"own\", .step = step};\n"
        "const struct jumpbench_integrator *jumpbench_plugin(uint32_t i) { return i ? 0 : &own; "
        "}\n");
    expect_exit(0, "cc -shared -fPIC -I\"$SOURCE/integrators\" own.c -o own.so");
    check(0, "--plugin own.so --min-apex 99 --hz 30,60");
    assert_int_equal(row_count(), 1);
    assert_near(number_at(0, "worst"), 100, 1e-9);
}

TEST(junit_has_a_case_for_each_jump_and_names_stay_text) {
    write_file("level.csv", "Name,Height,Time,Min apex\n\"<b>&\"\"\",3,0.4,2.8\nlow,3,0.4,1\n");
    expect_exit(1, "jumpbench check --jumps level.csv" EULER " --output jumps.xml");
    expect_exit(0, "xmllint --xpath 'concat(count(//testcase), count(//failure), "
                   "//testcase[failure]/@name)' jumps.xml");
    assert_has(last.out, "21<b>&\"");
    expect_refusal("sweep --format junit", "only check");
}

TEST(junit_counts_its_failures_and_gives_each_case_a_time_and_a_name_of_its_own) {
    write_file("level.csv",
               "Name,Height,Time,Min "
               "apex\nhop\x01\xEF\xBF\xBF,3,0.4,2.8\nhop\x02\xEF\xBF\xBE,3,0.4,3.5\nlow,3,0.4,1\n");
    expect_exit(1, "jumpbench check --jumps level.csv --integrator semi-implicit-euler,rk4 "
                   "--output jumps.xml");
    expect_exit(0, "xmllint --xpath 'concat(//testsuite/@tests, //testsuite/@failures, "
                   "count(//failure), count(//testcase[@time > 0]), "
                   "count(//testcase[@name = preceding::testcase/@name]))' jumps.xml");
    assert_string_equal(last.out, "63360\n");
}

TEST(choose_meets_just_what_check_passes) {
    write_file("level.csv",
               "Name,Height,Time,Speed,Gap,Ledge\nfar,3,0.4,6,3.7,2\nnear,1,0.3,6,2,0.5\n");
    static const char *const questions[] = {JUMP " --speed 6 --land-at 2 --min-distance 3.7",
                                            "--jumps level.csv",
                                            JUMP " --min-apex 2.9 --max-apex 3.05 --hitch 0.1"};
    for (size_t i = 0; i < COUNT_OF(questions); i++) {
        expect_exit(0, "jumpbench choose %s --hz 30:240:30", questions[i]);
        assert_true(follow_checks(last.out) > 0);
        expect_exit(
            0,
            "jumpbench choose %s --hz 30:240:30 --format csv --columns integrator,correction,meets "
            "| tail -n +2 | "
            "while IFS=, read -r name launch meets; do jumpbench check %s --hz 30:240:30 "
            "--integrator $name --correction $launch >/dev/null; echo $meets$?; done | sort -u",
            questions[i], questions[i]);
        assert_string_equal(last.out, "no1\nyes0\n");
    }
}

TEST(choose_holds_a_short_hop_to_its_own_height) {
    expect_exit(0, "jumpbench choose " JUMP " --hold 0.11,1 --hz 30:240:30 --format csv --step "
                   "'if (released && v > 0) v *= 0.5; y += (v - g*dt/2)*dt; v -= g*dt'");
    assert_near(number_at(0, "worst_error"), 0, 0.01);
    expect_exit(1, "jumpbench choose " JUMP " --hold 0.11 --hz 30:240:30 --step 'if (!held && v > "
                   "0) v *= 0.9; y += (v - g*dt/2)*dt; v -= g*dt'");
}

TEST(the_report_has_the_same_verdict) {
    expect_exit(0, "jumpbench report " JUMP EULER " --speed 6 --land-at 2 --min-distance 3.7 --hz "
                   "30,240 && cat out/index.html out/choose.csv");
    assert_has(last.out, "distance 3.5, which is 0.2 short of --min-distance 3.7");
}

RUN_TESTS(CASE(each_bound_has_its_worst_run_and_margin), CASE(a_gap_may_have_to_be_cleared_or_not),
          CASE(a_run_with_no_landing_fails), CASE(a_check_that_could_not_fail_is_refused),
          CASE(a_sheet_has_gaps_and_ledges), CASE(a_hitch_is_tried_on_every_frame),
          CASE(the_worst_hold_is_shown), CASE(a_plugin_runs_alone_and_may_bring_its_constants),
          CASE(junit_counts_its_failures_and_gives_each_case_a_time_and_a_name_of_its_own),
          CASE(junit_has_a_case_for_each_jump_and_names_stay_text),
          CASE(choose_meets_just_what_check_passes),
          CASE(choose_holds_a_short_hop_to_its_own_height), CASE(the_report_has_the_same_verdict))
