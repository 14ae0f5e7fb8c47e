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

RUN_TESTS(CASE(a_sheet_reads_the_same_however_it_is_saved),
          CASE(a_bad_sheet_is_refused_with_its_line), CASE(a_name_stays_text_in_every_format))
