// What every test program shares: cmocka, a few assertions, seeded numbers and a scratch folder.
#pragma once

#include "bench/base/memory.h"
#include "bench/base/text.h"
#include "bench/core/run/catalog.h"
#include "bench/core/run/series.h"

#include <setjmp.h>
#include <string.h>

#include <cmocka.h>

// Written so that NaN fails.
#define assert_near(actual, expected, tolerance)                                                   \
    check_near(actual, expected, tolerance, #actual, __FILE__, __LINE__)
#define assert_relative(actual, expected, share)                                                   \
    assert_near(actual, expected, (share)*fabs((double)(expected)))
#define assert_has(text, part) check_has(text, part, true, __FILE__, __LINE__)
#define assert_lacks(text, part) check_has(text, part, false, __FILE__, __LINE__)

void check_near(double actual, double expected, double tolerance, const char *what,
                const char *file, int line);
void check_has(const char *text, const char *part, bool wanted, const char *file, int line);

// The same sequence on every run.
double random_between(double min, double max);

// With everything that is built in.
extern struct catalog *catalog;

struct settings settings_of(double height, double time, struct forces forces);
struct jump jump_of(double height, double time, struct forces forces);
struct run run_at(const struct series *series, double hz);

// Moves to a new folder, with the built jumpbench on the PATH, its folder in $BUILD and the
// source tree in $SOURCE.
void begin_tests(int count, char **words);
int end_tests(int failures);
// So that no test can depend on a file that another left.
int enter_new_folder(void **state);

#define TEST(name) static void name(void **state __attribute__((unused)))
#define RUN_TESTS(...)                                                                             \
    int main(int count, char **words) {                                                            \
        const struct CMUnitTest tests[] = {__VA_ARGS__};                                           \
        begin_tests(count, words);                                                                 \
        return end_tests(cmocka_run_group_tests(tests, NULL, NULL));                               \
    }
#define CASE(test) cmocka_unit_test_setup(test, enter_new_folder)
