// --result and --patch: what a command found, for other programs to read.
#include "bench/base/memory.h"
#include "tests/support/check.h"
#include "tests/support/shell.h"

#include <jansson.h>

#define FAULTY "launch { v = 500 }\n  v -= 20  # pull\ny += v*dt\n"

static json_t *result;

// Reads result.json, and unpacks the named members.
#define UNPACK(...) assert_int_equal(json_unpack(read_result(), __VA_ARGS__), 0)
static json_t *read_result(void) {
    json_decref(result);
    return result = json_load_file("result.json", 0, NULL);
}

TEST(a_diagnosis_has_its_findings_edits_and_measures) {
    write_file("own.rule", FAULTY);
    expect_exit(1, "jumpbench diagnose --rule own.rule --result result.json");
    int version, passes, line, column, edit_line;
    const char *cause, *file;
    double apex, error;
    UNPACK("{s:i, s:b, s:[{s:s, s:s, s:i, s:i}], s:[{s:i}], s:{s:{s:F}, s:{s:{s:F}}}}", "version",
           &version, "passes", &passes, "findings", "cause", &cause, "file", &file, "line", &line,
           "column", &column, "edits", "line", &edit_line, "measures", "design", "apex", &apex,
           "before", "apex", "error", &error);
    assert_int_equal(version, 1);
    assert_false(passes);
    assert_string_equal(cause, "gravity-without-dt");
    assert_string_equal(file, "own.rule");
    assert_int_equal(line, 2);
    assert_int_equal(column, 3);
    assert_int_equal(edit_line, 1);
    assert_near(apex, 100, 1e-9);
    assert_near(error, 1, 1e-9);
}

TEST(check_and_choose_have_their_verdicts) {
    int passes;
    expect_exit(1,
                "jumpbench check " JUMP " --integrator verlet --min-apex 4 --result result.json");
    UNPACK("{s:b}", "passes", &passes);
    assert_false(passes);
    expect_exit(0, "jumpbench choose " JUMP " --result result.json");
    UNPACK("{s:b}", "passes", &passes);
    assert_true(passes);
}

TEST(an_error_has_its_flag_or_its_place) {
    const char *flag;
    int line, column;
    expect_exit(2, "jumpbench choose --height -1 --time 1 --result result.json");
    UNPACK("{s:{s:s}}", "error", "flag", &flag);
    assert_has(flag, "height");
    expect_exit(2, "jumpbench diagnose --step 'y += v*delta' --result result.json");
    UNPACK("{s:{s:i, s:i}}", "error", "line", &line, "column", &column);
    assert_int_equal(line, 1);
    assert_int_equal(column, 8);
}

TEST(patch_and_git_accept_the_diff_however_the_file_was_saved) {
    static const char *const savers[] = {"cat", "sed 's/$/\\r/'", "sed '1s/^/\\xef\\xbb\\xbf/'",
                                         "head -c -1"};
    static const char *const tools[] = {"patch --binary -p1 <", "git apply"};
    write_file("clean.rule", FAULTY);
    for (size_t i = 0; i < 2 * COUNT_OF(savers); i++) {
        expect_exit(1,
                    "%s <clean.rule >'my own.rule'; jumpbench diagnose --rule 'my own.rule' "
                    "--patch own.patch --mended mended.rule",
                    savers[i / 2]);
        expect_exit(0,
                    "%s own.patch && cmp 'my own.rule' mended.rule && grep '# pull' mended.rule && "
                    "jumpbench diagnose --rule 'my own.rule'",
                    tools[i % 2]);
    }
}

TEST(when_one_output_fails_it_says_which_were_written) {
    write_file("own.rule", FAULTY);
    expect_exit(3, "jumpbench diagnose --rule own.rule --mended mended.rule --patch /dev/full");
    assert_has(last.err, "/dev/full");
    assert_has(last.err, "mended.rule");
    expect_exit(0, "test -s mended.rule");
}

TEST(any_command_of_the_page_gives_its_notes_and_its_error) {
    const char *flag;
    double tick;
    expect_exit(2, "jumpbench sweep " JUMP " --drag lots --result result.json");
    UNPACK("{s:{s:s}}", "error", "flag", &flag);
    assert_string_equal(flag, "--drag");
    expect_exit(0, "jumpbench list --result result.json");
    UNPACK("{s:{s:{s:F}}}", "native", "unity", "tick", &tick);
    assert_near(tick, 50, 0);
}

TEST(show_gives_a_rule_and_its_constants_with_the_values_that_are_set) {
    write_file(
        "own.rule",
        "const h = 3  # high\nconst jump = 5*h\nlaunch { v = jump }\nv -= 20*dt; y += v*dt\n");
    csv("show --rule own.rule --constants --set h=4");
    assert_near(number_at(1, "value"), 20, 0);
    expect_exit(0, "jumpbench show --rule own.rule --set h=4");
    assert_has(last.out, "const h = 4  # high\nconst jump = 5*h\n");
    expect_refusal("show --rule own.rule --set h=4,5", "one value");
}

TEST(a_position_that_is_not_called_x_is_named) {
    expect_exit(0, "jumpbench diagnose --step 'launch { v = 9; run = 5 }; run *= 0.9; place += "
                   "run*dt; w = v - 20*dt; y += (v + w)/2*dt; v = w'");
    assert_has(last.err, "place is not measured");
    assert_lacks(last.err, "run is not measured");
}

TEST(a_finding_has_its_end_and_each_measure_its_verdict) {
    int end_column, passed, passes;
    write_file("own.rule", FAULTY);
    expect_exit(1, "jumpbench diagnose --rule own.rule --result result.json");
    UNPACK("{s:[{s:i}], s:{s:{s:{s:b}}, s:{s:{s:b}}}}", "findings", "end_column", &end_column,
           "measures", "before", "apex", "passes", &passed, "after", "apex", "passes", &passes);
    assert_int_equal(end_column, 10);
    assert_false(passed);
    assert_true(passes);
}

// Each member of a stored result is still there, in the first item of each list too.
static void expect_members_of(json_t *stored, json_t *fresh) {
    if (json_is_array(stored) && json_array_size(stored) > 0 && json_array_size(fresh) > 0)
        expect_members_of(json_array_get(stored, 0), json_array_get(fresh, 0));
    for (void *at = json_object_iter(stored); at; at = json_object_iter_next(stored, at)) {
        json_t *was = json_object_iter_value(at),
               *is = json_object_get(fresh, json_object_iter_key(at));
        assert_non_null(is);
        assert_int_equal(json_typeof(is), json_typeof(was));
        expect_members_of(was, is);
    }
}

TEST(version_1_keeps_its_members) {
    static const char *const commands[][2] = {
        {"diagnose", "--rule forgot-dt.rule --language c"},
        {"check", "--rule plat.rule --jumps level.csv"},
        {"choose", JUMP " --hz 30,60 --integrator semi-implicit-euler"}};
    expect_exit(0, "cp -r \"$SOURCE\"/tests/released/*/* .");
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        shell("jumpbench %s %s --result result.json; cp %s-result.json stored.json", commands[i][0],
              commands[i][1], commands[i][0]);
        json_t *stored = json_load_file("stored.json", 0, NULL);
        assert_non_null(stored);
        expect_members_of(stored, read_result());
        json_decref(stored);
    }
}

RUN_TESTS(CASE(version_1_keeps_its_members), CASE(a_diagnosis_has_its_findings_edits_and_measures),
          CASE(check_and_choose_have_their_verdicts), CASE(an_error_has_its_flag_or_its_place),
          CASE(patch_and_git_accept_the_diff_however_the_file_was_saved),
          CASE(when_one_output_fails_it_says_which_were_written),
          CASE(any_command_of_the_page_gives_its_notes_and_its_error),
          CASE(show_gives_a_rule_and_its_constants_with_the_values_that_are_set),
          CASE(a_position_that_is_not_called_x_is_named),
          CASE(a_finding_has_its_end_and_each_measure_its_verdict))
