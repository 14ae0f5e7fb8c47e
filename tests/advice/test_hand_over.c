// Seeded loops and scripts in many layouts. What is handed over for each must give the numbers that
// are claimed for it, when something else applies, compiles or runs it.
#include "tests/support/shell.h"

#include <stdlib.h>

#define LOOPS 24
#define SCRIPTS 10
#define DRAWN_FRAMES 7

#define ONE_OF(...) one_of((const char *[]){__VA_ARGS__}, COUNT_OF(((const char *[]){__VA_ARGS__})))
static const char *one_of(const char *const *options, size_t count) {
    return options[(size_t)random_between(0, (double)count) % count];
}

static bool sometimes(void) {
    return random_between(0, 1) < 0.4;
}

static void add_statement(char **text, const char *statement, bool on_one_line) {
    if (*statement)
        text_append(text, "%s%s", statement,
                    on_one_line ? "; "
                                : ONE_OF("\n", "; ", "  # a note\n", ";  // another\n", "\n\n"));
}

static char *random_loop(bool has_tick) {
    bool on_one_line = sometimes(), moves_first = sometimes();
    const char *name =
        ONE_OF("linux", "unix", "errno", "M_PI", "__LINE__", "double", "old_v", "pull");
    char *text = NULL, *pull = text_create("%s = %.0f", name, random_between(20, 40));
    const char *guard = ONE_OF("", "", "if (frame > 0) ", "if (1) { ");
    char *gravity = text_create("%s%s%s%s%s", guard, ONE_OF("v -= ", "v = v - "), name,
                                ONE_OF("*dt", "/60", "*dt*dt*60"), strchr(guard, '{') ? " }" : "");
    const char *move = ONE_OF("y += v*dt", "y = y + dt*v", "y += v/60");
    text_append(&text, "%s", has_tick ? ONE_OF("tick (50) { ", "tick (90) {\n") : "");
    add_statement(&text, ONE_OF("launch { v = 14 }", "launch {\n  v = 15  # up\n}"), on_one_line);
    add_statement(&text, pull, on_one_line);
    add_statement(
        &text, ONE_OF("", "if (released && v > 0) v *= 0.5", "if (!held && v > 0) { v -= 20*dt }"),
        on_one_line);
    add_statement(&text, moves_first ? move : gravity, on_one_line);
    text_append(&text, "%s%s%s", moves_first ? gravity : move, has_tick ? " }" : "",
                ONE_OF("", "\n", "  # the end\n"));
    free(pull);
    free(gravity);
    return text;
}

// Both print the time and the height after some frames, of which the third may be a hitch.
static const char c_driver[] =
    "#include \"jump.c\"\n#include <stdio.h>\n#include <stdlib.h>\n"
    "int main(int count, char **words) {\n"
    "  double dt = 1/atof(words[1]), hold = atof(words[2]), third = atof(words[count - 1]), t = "
    "0;\n"
    "  struct jump body; jump_launch(&body, dt);\n"
    "  for (int frame = 0; frame < " AS_SOURCE(
        DRAWN_FRAMES) "; frame++) {\n"
                      "    double step = frame == 2 ? third : dt;\n"
                      "    jump_step(&body, step, frame == 0 || t < hold - 1e-9); t += step; }\n"
                      "  printf(\"%.17g %.17g\", t, body.y); }\n";
static const char javascript_driver[] =
    "\nconst [hz, hold, third] = process.argv.slice(2).map(Number), body = new Jump(); let t = 0;\n"
    "body.launch(1/hz);\n"
    "for (let frame = 0; frame < " AS_SOURCE(
        DRAWN_FRAMES) "; frame++) {\n"
                      "  const step = frame == 2 ? third : 1/hz;\n"
                      "  body.step(step, frame == 0 || t < hold - 1e-9); t += step; }\n"
                      "console.log(t, body.y);\n";

static void expect_traced_height(const char *program, const char *rule, double tick_hz) {
    double hz = round(random_between(30, 100)), hold = random_between(0, 0.15),
           third = sometimes() ? 0.08 : 1 / hz;
    expect_exit(0, "%s %g %.17g %.17g", program, hz, hold, third);
    char *rest;
    double time = strtod(last.out, &rest), height = strtod(rest, NULL);
    size_t steps = tick_hz > 0 ? (size_t)floor(time * tick_hz + 1e-7) : DRAWN_FRAMES;
    size_t rows = csv("trace --rule %s --hz %g --hold %.17g --hitch %.17g --trial 3 --land-at -5",
                      rule, hz, hold, third);
    assert_true(steps < rows);
    assert_near(height, number_at(steps, "y"), 1e-9);
}

static void expect_code_to_agree(const char *rule) {
    csv("sweep --rule %s --hz 60", rule);
    double tick_hz = number_at(0, "tick");
    write_file("main.c", c_driver);
    write_file("driver.js", javascript_driver);
    expect_exit(0, "jumpbench show --rule %s --language c >jump.c && cc -Wall -Werror main.c -lm",
                rule);
    expect_traced_height("./a.out", rule, tick_hz);
    expect_traced_height("./a.out", rule, tick_hz);
    if (shell("command -v node") != 0)
        return; // the page's tests need it too, and say so
    expect_exit(0, "jumpbench show --rule %s --language javascript | cat - driver.js >main.js",
                rule);
    expect_traced_height("node main.js", rule, tick_hz);
}

// `rates` is a flag whose middle value is the design rate.
static void expect_kept_jump(const char *loop, const char *rates, double design_apex) {
    assert_int_equal(csv("sweep %s %s", loop, rates), 3);
    assert_relative(number_at(1, "apex"), design_apex, 1e-5);
    assert_relative(number_at(0, "apex"), design_apex, 0.01);
    assert_relative(number_at(2, "apex"), design_apex, 0.01);
}

TEST(a_mended_rule_and_its_code_give_what_was_claimed) {
    int patched = 0;
    for (int i = 0; i < LOOPS; i++) {
        char *text = random_loop(i % 4 == 3);
        write_file("own.rule", text);
        free(text);
        csv("sweep --rule own.rule --hz 60");
        double apex = number_at(0, "apex");
        int status =
            shell("jumpbench diagnose --rule own.rule --mended mended.rule --patch own.patch");
        assert_in_range(status, 0, 1);
        assert_lacks(last.out, "not handed over");
        if (status == 1) {
            expect_exit(0, "patch --silent -p1 <own.patch && cmp own.rule mended.rule");
            patched++;
        }
        expect_kept_jump("--rule mended.rule", "--hz 30,60,144", apex);
        expect_code_to_agree("mended.rule");
    }
    assert_true(patched > LOOPS / 2);
}

static char *random_gdscript(bool has_tick) {
    const char *gravity =
        ONE_OF("\tif not is_on_floor():\n\t\tvelocity.y += 900 * delta  # down\n",
               "\tif not is_on_floor(): velocity += get_gravity() * delta\n",
               "\tif is_on_floor():\n\t\thops = 1\n\telse:\n\t\tvelocity.y += PULL\n",
               "\tvelocity.y = min(velocity.y + 1100 * delta, 2000)\n");
    const char *launch =
        ONE_OF("\tif Input.is_action_just_pressed(\"jump\") and is_on_floor():\n"
               "\t\tvelocity.y = -350  # up\n",
               "\tif Input.is_action_just_pressed(\"jump\"): velocity.y = -JUMP\n");
    bool launches_first = sometimes();
    return text_create(
        "extends CharacterBody2D\nconst PULL = 20.0\nconst JUMP = 380\nvar hops = 0\n"
        "func %s(delta):\n%s%s\tmove_and_slide()%s",
        has_tick ? "_physics_process" : "_process", launches_first ? launch : gravity,
        launches_first ? gravity : launch, ONE_OF("", "\n", "  # go\n"));
}

static char *random_csharp(void) {
    const char *gap = ONE_OF(" ", "\n        ", " // a note\n        ");
    const char *gravity =
        ONE_OF("speed.y -= 25f * Time.deltaTime;", "Fall();", "speed.y -= 0.4f;",
               "if (!body.isGrounded) speed += Physics.gravity * 2 * Time.deltaTime;");
    return text_create("using UnityEngine;\nclass Hero : MonoBehaviour {\n"
                       "    public CharacterController body; Vector3 speed;\n"
                       "    void Fall() { speed.y -= 30f * Time.deltaTime; }\n    void Update() {%s"
                       "if (body.isGrounded) speed.y = -2f;%s"
                       "if (body.isGrounded && Input.GetButtonDown(\"Jump\")) %s%s%s%s"
                       "body.Move(speed * Time.deltaTime);%s}\n}\n",
                       gap, gap, ONE_OF("speed.y = 9f;", "{ speed = new Vector3(0, 8, 0); }"), gap,
                       gravity, gap, gap);
}

// It takes the text.
static void expect_sound_patch(const char *script, char *text, bool has_tick) {
    const char *rates = has_tick ? "--tick 30,60,120" : "--hz 30,60,144";
    write_file(script, text);
    free(text);
    csv("sweep --game %s --hz 60", script);
    double apex = number_at(0, "apex");
    expect_exit(1, "cp %s before; jumpbench diagnose --game %s %s --patch own.patch", script,
                script, has_tick ? rates : "");
    expect_exit(0, "patch --silent -p1 <own.patch");

    // Without its numbers and operators, the script only gains words.
    expect_exit(1,
                "words() { grep -oE '[A-Za-z_]{2,}' \"$1\" | sort; }; "
                "comm -23 <(words before) <(words %s) | grep .",
                script);
    char *loop = text_create("--game %s %s", script, has_tick ? "--hz 60" : "");
    expect_kept_jump(loop, rates, apex);
    free(loop);
}

TEST(a_patched_script_gives_what_was_claimed) {
    for (int i = 0; i < SCRIPTS; i++) {
        expect_sound_patch("hero.gd", random_gdscript(i % 2), i % 2);
        expect_sound_patch("Hero.cs", random_csharp(), false);
    }
}

RUN_TESTS(CASE(a_mended_rule_and_its_code_give_what_was_claimed),
          CASE(a_patched_script_gives_what_was_claimed))
