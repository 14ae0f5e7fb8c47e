#include "tests/support/check.h"

#include "tests/support/shell.h"

#include <stdio.h>
#include <unistd.h>

struct catalog *catalog;

static char folder[] = "/tmp/jumpbench-test-XXXXXX";

void check_near(double actual, double expected, double tolerance, const char *what,
                const char *file, int line) {
    if (fabs(actual - expected) <= tolerance)
        return;
    print_error("%s is %.17g, not %.17g within %g\n", what, actual, expected, tolerance);
    _fail(file, line);
}

void check_has(const char *text, const char *part, bool wanted, const char *file, int line) {
    if (text && (strstr(text, part) != NULL) == wanted)
        return;
    print_error("'%s' should%s be in: %.2000s\n", part, wanted ? "" : " not",
                text ? text : "nothing");
    _fail(file, line);
}

double random_between(double min, double max) {
    static uint64_t drawn;
    return min + (max - min) * schedule_noise_at(2024, drawn++);
}

struct settings settings_of(double height, double time, struct forces forces) {
    struct settings settings = settings_default();
    settings.jump = (struct jump){.height = height, .time = time, .forces = forces};
    struct error error;
    assert_true(jump_solve(&settings.jump, &error));
    return settings;
}

struct jump jump_of(double height, double time, struct forces forces) {
    return settings_of(height, time, forces).jump;
}

struct run run_at(const struct series *series, double hz) {
    return run_once(series, rate_from_hz(hz), 0, NULL);
}

void begin_tests(int count, char **words) {
    char *build = realpath(count > 1 ? words[1] : "build", NULL), *source = realpath(".", NULL);
    if (!build || !source || !mkdtemp(folder) || chdir(folder) != 0) {
        perror("run the tests from the source tree, with the build folder as their argument");
        exit(1);
    }
    char *path = text_create("%s:%s", build, getenv("PATH"));
    setenv("PATH", path, 1);
    setenv("BUILD", build, 1);
    setenv("SOURCE", source, 1);
    free(path);
    free(source);
    free(build);
    catalog = catalog_create();
}

int enter_new_folder(void **state) {
    (void)state;
    char name[] = "XXXXXX";
    return chdir(folder) != 0 || !mkdtemp(name) || chdir(name) != 0;
}

int end_tests(int failures) {
    shell("rm -rf %s", folder);
    return failures != 0;
}
