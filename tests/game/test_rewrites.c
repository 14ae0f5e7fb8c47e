// Seeded properties of the reader: a script that is written another way has the same jump.
#include "tests/support/shell.h"

#include <stdlib.h>

#define TRIALS 20

// In each text, $1 is the name of the launch speed, $2 that of gravity, and $3 the fall's line.
struct language {
    const char *path, *head, *tail;
    const char *members[4]; // the last is the frame, up to its gap
    const char *fall, *helper_call, *helper, *frame_end;
    const char *dead_code[3], *unknown_calls[5];
};

static const struct language gdscript = {
    "player.gd",
    "extends CharacterBody2D\n",
    "",
    {"var $1 = 420.0\n", "var $2 = 900.0\n", "var spare = 0\n",
     "func _physics_process(delta):\n\tif is_on_floor() and "
     "Input.is_action_just_pressed(\"jump\"): velocity.y = -$1\n"},
    "\tvelocity.y += $2 * (2 if velocity.y > 0 else 1) * delta\n",
    "\tfall(delta)\n",
    "func fall(delta):\n$3",
    "\tmove_and_slide()\n",
    {"\tif false: $2 = 1.0\n", "\tfor i in 30: spare += i\n", "\tvar unused = $1 * randf()\n"},
    {"\tmystery()\n", "\tMystery.tune(self)\n", "\t$Mystery.tune(func(): $2 = 1.0)\n",
     "\tpropagate_call(\"set\", [\"$2\", 1.0])\n", "\tprint($2)\n"}};

static const struct language csharp = {
    "Player.cs",
    "using UnityEngine;\npublic class Player : MonoBehaviour {\npublic CharacterController "
    "body;\nfloat rise;\n",
    "}\n",
    {"float $1 = 9f;\n", "float $2 = 22f;\n", "int spare;\n",
     "void Update() {\nif (body.isGrounded) rise = Input.GetButtonDown(\"Jump\") ? $1 : -1f;\n"},
    "rise -= $2 * (rise < 0 ? 2 : 1) * Time.deltaTime;\n",
    "Fall();\n",
    "void Fall() {\n$3}\n",
    "body.Move(Vector3.up * rise * Time.deltaTime);\n}\n",
    {"if (false) $2 = 1f;\n", "for (int i = 0; i < 30; i++) spare += i;\n",
     "var unused = $1 * Random.value;\n"},
    {"Mystery.Tune(ref $2);\n", "Mystery.Tune(this);\n", "Mystery.Later(() => $2 = 1f);\n",
     "body.Mystery();\n", "Debug.Log($2);\n"}};

static size_t pick(size_t count) {
    return (size_t)random_between(0, (double)count) % count;
}

static void append_filled(char **text, const char *form, const char *const *parts) {
    for (; *form; form++) {
        if (form[0] == '$' && form[1] >= '1' && form[1] <= '3')
            append_filled(text, parts[*++form - '1'], parts);
        else
            text_append(text, "%c", *form);
    }
}

// Returns the exit code. `extra` is a line more for the frame.
static int read_variant(const struct language *language, bool is_rewritten, const char *extra) {
    static const char *const names[] = {"speed",  "pull",  "wall_jump", "isDead", "lava",
                                        "ground", "place", "risen",     "élan",   "v"};
    size_t first = is_rewritten ? pick(COUNT_OF(names)) : 0, order = is_rewritten ? pick(4) : 0;
    bool has_helper = is_rewritten && pick(2);
    const char *parts[] = {names[first], names[(first + 1) % COUNT_OF(names)], language->fall};
    char *text = text_create("%s", language->head);
    for (size_t i = 0; i < 4; i++) {
        size_t member = (order + i) % 4;
        append_filled(&text, language->members[member], parts);
        if (member < 3)
            continue;
        append_filled(&text, extra, parts);
        append_filled(&text, has_helper ? language->helper_call : language->fall, parts);
        append_filled(&text, language->frame_end, parts);
    }
    append_filled(&text, has_helper ? language->helper : "", parts);
    text_append(&text, "%s", language->tail);
    write_file(language->path, text);
    free(text);
    return shell("jumpbench sweep --game %s --hz 60 --format csv", language->path);
}

static void try_language(const struct language *language) {
    assert_int_equal(read_variant(language, false, ""), 0);
    double apex = number_at(0, "apex"), airtime = number_at(0, "airtime");
    for (int trial = 0; trial < TRIALS; trial++) {
        assert_int_equal(read_variant(language, true, language->dead_code[pick(3)]), 0);
        assert_relative(number_at(0, "apex"), apex, 1e-12);
        assert_relative(number_at(0, "airtime"), airtime, 1e-12);

        // Only the last of them is known to do nothing.
        size_t call = pick(5);
        assert_int_equal(read_variant(language, true, language->unknown_calls[call]),
                         call == 4 ? 0 : 2);
        if (call == 4)
            assert_relative(number_at(0, "apex"), apex, 1e-12);
    }
}

static void gdscript_reads_the_same_however_it_is_written(void **state) {
    (void)state;
    try_language(&gdscript);
}

static void csharp_reads_the_same_however_it_is_written(void **state) {
    (void)state;
    try_language(&csharp);
}

int main(int count, char **words) {
    begin_tests(count, words);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(gdscript_reads_the_same_however_it_is_written),
        cmocka_unit_test(csharp_reads_the_same_however_it_is_written)};
    return end_tests(cmocka_run_group_tests(tests, NULL, NULL));
}
