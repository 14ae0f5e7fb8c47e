// `sweep --across`: the rates in columns.
#include "tests/support/shell.h"

#define EULERS JUMP " --integrator semi-implicit-euler,explicit-euler"

TEST(each_rate_has_the_measured_error_beside_the_predicted_one) {
    assert_int_equal(csv("sweep " EULERS " --hz 30,60 --across hz"), 2);
    assert_near(number_at(0, "apex_error_30hz"), -0.25, 1e-12);
    assert_near(number_at(1, "apex_error_60hz"), 0.125, 1e-12);
    assert_near(number_at(1, "predicted_error_60hz"), 0.125, 1e-12);
}

TEST(whatever_else_varies_gets_rows_and_columns_pick_the_cells) {
    assert_int_equal(csv("sweep --height 3,6 --time 0.4 --integrator semi-implicit-euler "
                         "--correction none,half-step "
                         "--dt 20ms,40ms --across dt --columns apex"),
                     4);
    assert_near(number_at(2, "height"), 6, 0);
    assert_near(number_at(2, "apex_20ms"), 5.7, 1e-12);
    assert_near(number_at(3, "apex_40ms"), 6, 1e-12);
}

TEST(it_works_in_each_format) {
    static const char *const formats[] = {"table", "json", "markdown", "latex"};
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        expect_exit(0,
                    "jumpbench sweep " EULERS
                    " --hz 30,60 --across hz --columns apex --format %s | grep -F 2.75",
                    formats[i]);
        assert_has(last.out, "2.875");
    }
}

TEST(a_table_that_cannot_be_made_is_refused) {
    expect_refusal("sweep --hz 20:240 --across hz", "96 columns");
    expect_refusal("sweep --jitter 0.2 --across hz", "--trials 1");
}

RUN_TESTS(CASE(each_rate_has_the_measured_error_beside_the_predicted_one),
          CASE(whatever_else_varies_gets_rows_and_columns_pick_the_cells),
          CASE(it_works_in_each_format), CASE(a_table_that_cannot_be_made_is_refused))
