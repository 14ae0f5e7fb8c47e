// The functions of the engines' models, a few to a line. Each folder in models/ is a project with
// two gaps in its script, and a file of `cases` that fill them:
//
//     [START @] VALUE => NUMBER      or `=> refused`
#include "tests/support/shell.h"

#include <math.h>
#include <stdlib.h>

static void fill_gap(char **script, const char *gap, const char *code) {
    const char *at = strstr(*script, gap);
    assert_non_null(at);
    char *filled = text_create("%.*s%s%s", (int)(at - *script), *script, code, at + strlen(gap));
    free(*script);
    *script = filled;
}

static void try_case(const char *template, const char *script_path, char *line, double base) {
    char *arrow = strstr(line, " => "), *gap = strstr(line, " @ "),
         *script = text_create("%s", template);
    assert_non_null(arrow);
    *arrow = '\0';
    if (gap)
        *gap = '\0';
    fill_gap(&script, "@START@", gap ? line : "");
    fill_gap(&script, "@VALUE@", gap ? gap + strlen(" @ ") : line);
    write_file(script_path, script);
    free(script);

    const char *expected = arrow + strlen(" => ");
    shell("jumpbench sweep --game '%s' --hz 60 --format csv", script_path);
    if (strcmp(expected, "refused") == 0
            ? last.status != 2
            : last.status != 0 ||
                  !(fabs(number_at(0, "apex") - base - strtod(expected, NULL)) < 1e-6))
        fail_msg("%s should give %s: %s%s", line, expected, last.out, last.err);
}

static void try_model(const char *name, const char *script, double base) {
    expect_exit(0, "cp -r \"$SOURCE\"/tests/game/models/%s . && cat %s/%s", name, name, script);
    char *template = text_create("%s", last.out), *path = text_create("%s/%s", name, script);
    expect_exit(0, "grep -v '^#' %s/cases", name);
    char *cases = text_create("%s", last.out), *rest = cases;
    for (char *line; (line = strsep(&rest, "\n")) && *line;)
        try_case(template, path, line, base);
    free(cases);
    free(path);
    free(template);
}

static void godot_is_modelled(void **state) {
    (void)state;
    try_model("godot", "player.gd", 100);
    try_model("godot-3d", "player.gd", 100);
}

static void unity_is_modelled(void **state) {
    (void)state;
    try_model("unity-controller", "Assets/Player.cs", 100);
    try_model("unity-rigidbody", "Assets/Player.cs", 0);
    try_model("unity-rigidbody-2d", "Assets/Player.cs", 0);
    try_model("unity-contact", "Assets/Player.cs", 0);
}

int main(int count, char **words) {
    begin_tests(count, words);
    const struct CMUnitTest tests[] = {cmocka_unit_test(godot_is_modelled),
                                       cmocka_unit_test(unity_is_modelled)};
    return end_tests(cmocka_run_group_tests(tests, NULL, NULL));
}
