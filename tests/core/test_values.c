// Numbers, lists and ranges.
#include "tests/support/check.h"

TEST(lists_and_ranges_give_their_values) {
    static const struct {
        const char *text;
        enum quantity quantity;
        size_t count;
        double first, last;
    } cases[] = {
        {"60", RATE, 1, 60, 60},
        {"60Hz,30fps", RATE, 2, 60, 30},
        {"0x500,0.5f", PLAIN_NUMBER, 2, 1280, 0.5},
        {"30, 60,144Hz", RATE, 3, 30, 144},
        {"20:240", RATE, 221, 20, 240},
        {"20:242:5", RATE, 45, 20, 240},
        {"10:1000:log50", RATE, 50, 10, 1000},
        {"24,30:32", RATE, 4, 24, 32},
        {"0.1:0.3:0.1", PLAIN_NUMBER, 3, 0.1, 0.1 + 2 * 0.1},
        {"1/60", DURATION, 1, 1.0 / 60, 1.0 / 60},
        {"16.7ms,250us", DURATION, 2, 0.0167, 0.00025},
        {"1:1000000", PLAIN_NUMBER, MAX_VALUES, 1, 1e6},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct values values = {0};
        struct error error;
        assert_true(values_parse(cases[i].text, cases[i].quantity, &values, &error));
        assert_int_equal(values.count, cases[i].count);
        assert_near(values.items[0], cases[i].first, 0);
        assert_near(values.items[values.count - 1], cases[i].last, 0);
        values_free(&values);
    }
}

TEST(a_log_range_has_equal_ratios) {
    struct values values = {0};
    values_add_log_range(&values, 10, 1000, 5);
    for (size_t i = 1; i < 5; i++)
        assert_near(values.items[i] / values.items[i - 1], sqrt(10), 1e-14);
    values_free(&values);
}

TEST(bad_lists_say_what_is_wrong) {
    static const char *const cases[][2] = {
        {"nan", "not a finite"},
        {"inf", "not a finite"},
        {"1e999", "not a finite"},
        {"1e-999", "not a finite"},
        {"0x", "not a finite"},
        {"0.1:0.5", "give it a step"},
        {"60abc", "'60abc'"},
        {"1/0", "not a finite"},
        {"30,,60", "''"},
        {"30,", "''"},
        {"16ms", "'16ms'"},
        {"240:20", "write 20:240"},
        {"1:5:0", "above 0"},
        {"1:5:-1", "above 0"},
        {"1:5:1:1", "'1:1'"},
        {"0:5:log9", "cross 0"},
        {"1:5:log1", "2 or more"},
        {"1:5:log2.5", "whole"},
        {"1:1000001", "at most 1000000"},
        {"1:2:log1000001", "at most"},
        {"-1e308:1e308", "at most"},
        {"1:600000,1:600000", "at most"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct values values = {0};
        struct error error;
        assert_false(values_parse(cases[i][0], RATE, &values, &error));
        assert_has(error.text, cases[i][1]);
        values_free(&values);
    }
}

RUN_TESTS(CASE(lists_and_ranges_give_their_values), CASE(a_log_range_has_equal_ratios),
          CASE(bad_lists_say_what_is_wrong))
