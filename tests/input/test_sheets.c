// sweep --jumps: a design sheet, as spreadsheets save it.
#include "tests/support/shell.h"

#define CHECK                                                                                      \
    "jumpbench sweep --jumps saved.csv --hz 60 --integrator semi-implicit-euler --format csv"

TEST(a_sheet_reads_the_same_however_it_is_saved) {
    static const char *const savers[] = {"cat",
                                         "tr ,. ';,'",
                                         "tr , '\\t'",
                                         "sed 's/$/\\r/' | iconv -t UTF-16",
                                         "(printf '\\xef\\xbb\\xbf'; cat)",
                                         "(echo 'Jumps of level 2,,,,'; echo ,,,,; cat; echo)",
                                         "sed -E 's/[^,]+/\"&\"/g'",
                                         "sed 's/,/ , /g; G'"};
    write_file("sheet.csv",
               "Name,Height,Time,Min apex,Notes\nhop,1.5,0.3,1.4,easy\nleap,3,0.4,2.9,hard\n");
    for (size_t i = 0; i < COUNT_OF(savers); i++) {
        expect_exit(1, "cat sheet.csv | %s >saved.csv; " CHECK, savers[i]);
        assert_int_equal(row_count(), 2);
        assert_string_equal(text_at(0, "name"), "hop");
        assert_near(number_at(0, "apex"), 1.5 - 10.0 / 120, 1e-12);
        assert_near(number_at(1, "apex"), 2.875, 1e-12);
        assert_has(last.err, "leap: 1 of 1 runs miss");
        assert_lacks(last.err, "hop: ");
        assert_has(last.err, "'Notes'");
    }
}

TEST(a_bad_sheet_is_refused_with_its_line) {
    static const char *const cases[][2] = {{"name,height,time\na,3,0.4\nb,tall,0.4\n", "line 3"},
                                           {"name,height,time\na,3,0.4\n\nb,-1,0.4\n", "line 4"},
                                           {"name,height,time\na,3,\n", "line 2"},
                                           {"name,height,time\na,3,5,0,4\n", "line 2"},
                                           {"name,height,Height\na,3,4\n", "eight"},
                                           {"name,height,time\n", "no "}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        write_file("saved.csv", cases[i][0]);
        expect_refusal("sweep --jumps saved.csv", cases[i][1]);
    }
}

TEST(a_name_stays_text_in_every_format) {
    write_file("saved.csv", "name,height,time\n=a|b_*c*\\d%<e>,3,0.4\n");
    static const char *const cases[][2] = {{"csv", "'=a|b_*c*\\d%<e>"},
                                           {"markdown", "=a\\|b\\_\\*c\\*\\\\d%\\<e\\>"},
                                           {"latex", "b\\_{*}c{*}\\textbackslash{}d\\%"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        expect_exit(0, "jumpbench sweep --jumps saved.csv --hz 60 --format %s", cases[i][0]);
        assert_has(last.out, cases[i][1]);
    }
}

TEST(a_misspelt_bound_is_refused_and_not_ignored) {
    static const char *const slips[] = {"min apx", "Mn_apex", "Max appex", "Min"};
    for (size_t i = 0; i < COUNT_OF(slips); i++) {
        expect_exit(0, "printf 'name,height,time,%s\\nhop,3,0.4,9\\n' >saved.csv", slips[i]);
        expect_refusal("sweep --jumps saved.csv",
                       i == 2 ? "did you mean max-apex?" : "did you mean min-apex?");
    }
    write_file("saved.csv", "name,height,time,Weight,min_apex,Min\nhop,3,0.4,80,2,9\n");
    expect_exit(0, CHECK);
    assert_has(last.err, "unknown columns 'Weight', 'Min'");
    write_file("saved.csv", "name,height,time\nhop,3,0.4\n");
    expect_exit(0, CHECK);
    assert_has(last.err, "nothing was checked");
}

TEST(a_likely_slip_in_a_cell_gets_one_note_with_its_line) {
    write_file("saved.csv",
               "name,height,time,Max dt\nmax jump,3,0.4,33ms\nb,3,400,33\nTotal,6,0.4,33\n");
    expect_exit(0, CHECK);
    assert_int_equal(row_count(), 3);
    assert_has(last.err, "line 3: time: 400 has no unit, so it is 400 s");
    assert_has(last.err, "line 3: Max dt: 33 has no unit, so it is 33 s");
    assert_has(last.err, "line 4: name: 'Total' is checked as a jump");
    assert_lacks(last.err, "line 2");
    assert_lacks(last.err, "line 4: Max dt");
    write_file("saved.csv", "name,height,Time (ms)\nhop,3,400\n");
    expect_exit(0, CHECK);
    assert_lacks(last.err, "no unit");
}

RUN_TESTS(CASE(a_sheet_reads_the_same_however_it_is_saved),
          CASE(a_bad_sheet_is_refused_with_its_line), CASE(a_name_stays_text_in_every_format),
          CASE(a_misspelt_bound_is_refused_and_not_ignored),
          CASE(a_likely_slip_in_a_cell_gets_one_note_with_its_line))
