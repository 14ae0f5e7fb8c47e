// Plants faults in varied loops, and steps the mends that diagnose writes.
#include "bench/base/text.h"
#include "tests/support/check.h"
#include "tests/support/shell.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum fault { ONLY_LAG, PULL, MOVE, DAMPING, LAUNCH, EXTRA_DT, FORCE, FRICTION, FAULT_COUNT };

static const char *const cause_names[FAULT_COUNT] = {
    "lag",      "gravity-without-dt", "move-without-dt",   "damping-without-dt", "launch-with-dt",
    "extra-dt", "launch-with-dt",     "damping-without-dt"};

struct loop {
    char *text;
    unsigned lines, faulty_line;
};

static int one_of(int count) {
    return (int)random_between(0, count) % count;
}

#define ANY_OF(...)                                                                                \
    ((const char *[]){__VA_ARGS__})[one_of(COUNT_OF(((const char *[]){__VA_ARGS__})))]

// In a line, V is the velocity's name; and ^, ~ and ` are the signs and the comparison of "up".
static void add_line(struct loop *loop, const char *line, bool is_faulty, const char *velocity,
                     bool y_down) {
    for (; *line; line++) {
        if (*line == 'V')
            text_append(&loop->text, "%s", velocity);
        else
            text_append(&loop->text, "%c",
                        *line == '^'   ? "+-"[y_down]
                        : *line == '~' ? "-+"[y_down]
                        : *line == '`' ? "><"[y_down]
                                       : *line);
    }
    text_append(&loop->text, "  // line %u\n", ++loop->lines);
    loop->faulty_line = is_faulty ? loop->lines : loop->faulty_line;
}

static struct loop random_loop(enum fault fault) {
    const char *velocity = ANY_OF("v", "speed", "velocity.y");
    bool y_down = one_of(2), moves_first = one_of(3) == 0, has_cut = one_of(2),
         moves_sideways = fault == FRICTION || one_of(3) == 0;
    double scale = one_of(2) ? 1 : 40, jump = scale * random_between(11, 15),
           gravity = jump / random_between(0.45, 0.6);
    struct loop loop = {.text = text_create("%sconst jump = %.4g, gravity = %.4g, keep = 0.98\n",
                                            y_down ? "y down; " : "",
                                            jump * (fault == LAUNCH || fault == FORCE ? 60
                                                    : fault == MOVE                   ? 1.0 / 60
                                                                                      : 1),
                                            gravity * (fault == EXTRA_DT                ? 60
                                                       : fault == PULL || fault == MOVE ? 1.0 / 60
                                                                                        : 1)),
                        .lines = 1};
    const char *move = fault == MOVE
                           ? ANY_OF("y += V", "y = V + y")
                           : ANY_OF("y += V*dt", "y = y + dt*V", "rise = V*dt; y += rise");
#define LINE(text, is_faulty) add_line(&loop, text, is_faulty, velocity, y_down)
    LINE(fault == LAUNCH  ? ANY_OF("launch { V = ^jump*dt }", "if (frame == 0) V = ^dt*jump",
                                   "if (frame == 0) V ^= jump*dt")
         : fault == FORCE ? ANY_OF("launch { push = jump }", "if (frame == 0) push += jump")
                          : ANY_OF("launch { V = ^jump }", "if (frame == 0) V = ^jump"),
         fault == LAUNCH || fault == FORCE);
    if (has_cut)
        LINE(ANY_OF("if (released && V ` 0) V *= 0.6", "if (released) V = V/2"), false);
    if (moves_first && fault != FORCE)
        LINE(move, fault == MOVE);
    LINE(fault == PULL       ? ANY_OF("V ~= gravity", "V = V ~ gravity", "V = ~gravity + V",
                                      "pull = gravity; V ~= pull", "V ~= V ` 0 ? gravity : 1.2*gravity")
         : fault == EXTRA_DT ? ANY_OF("V ~= gravity*dt*dt", "V = V ~ dt*gravity*dt")
         : fault == FORCE
             ? "V ^= (push - gravity)*dt; push = 0"
             : ANY_OF("V ~= gravity*dt", "V = V ~ dt*gravity", "V ~= gravity*(V ` 0 ? 1 : 1.2)*dt"),
         fault == PULL || fault == EXTRA_DT);
    if (fault == DAMPING)
        LINE(ANY_OF("V *= keep", "V = keep*V", "V -= V*(1 - keep)", "V = lerp(V, 0, 1 - keep)",
                    "V /= 2 - keep", "V += (0 - V)/50"),
             true);
    if (!moves_first || fault == FORCE)
        LINE(move, fault == MOVE);
    if (moves_sideways) {
        LINE("launch { run = 6 }", false);
        LINE(fault == FRICTION ? ANY_OF("run *= 0.95", "run = move_toward(run, 0, 0.1)",
                                        "run = lerp(run, 1, 0.1)")
                               : "run -= 2*dt",
             fault == FRICTION);
        LINE("x += run*dt", false);
    }
    return loop;
}

static void expect_same_jump(const char *flags, const char *frames, double apex_share,
                             double airtime_share, double distance_share) {
    static const char *const columns[] = {"apex", "airtime", "jump_distance"};
    double shares[] = {apex_share, airtime_share, distance_share}, design[3];
    csv("sweep --rule own.rule --hz 60 %s", flags);
    for (int i = 0; i < 3; i++)
        design[i] = number_at(0, columns[i]);
    for (size_t row = csv("sweep --rule mended.rule %s %s", frames, flags); row-- > 0;)
        for (int i = 0; i < 3; i++)
            if (!isnan(design[i]))
                assert_relative(number_at(row, columns[i]), design[i], shares[i]);
}

static void expect_rows(const struct loop *loop, enum fault fault, const char *mended) {
    assert_string_equal(text_at(0, "cause"), cause_names[fault]);
    if (fault != ONLY_LAG)
        assert_int_equal(number_at(0, "line"), loop->faulty_line);
    assert_has(text_at(0, "harms"), fault == FRICTION ? "distance" : "apex");
    for (size_t row = 0; row < row_count(); row++) {
        assert_has(mended, text_at(row, "change"));
        if (row > 0)
            assert_string_equal(text_at(row, "cause"), "lag");
    }
}

TEST(each_planted_fault_is_found_and_its_mend_holds) {
    expect_exit(
        0, "(echo 16.666666666666667; echo 100; yes 16.666666666666667 | head -200) >hitch.txt");
    for (int i = 0; i < 64; i++) {
        enum fault fault = (enum fault)(i % FAULT_COUNT);
        struct loop loop = random_loop(fault);
        write_file("own.rule", loop.text);
        expect_exit(1, "jumpbench diagnose --rule own.rule --mended mended.rule --output rows.csv");
        expect_exit(0, "cat mended.rule");
        char *mended = text_create("%s", last.out);
        assert_lacks(mended, "tick");
        for (unsigned line = 2; line <= loop.lines; line++) {
            char *comment = text_create("// line %u\n", line);
            assert_has(mended, comment);
            free(comment);
        }
        shell("cat rows.csv");
        expect_rows(&loop, fault, mended);
        expect_same_jump("", "--hz 30:240:7", 0.01, 0.1, 0.03);
        expect_same_jump("--hold 0.1", "--hz 30,120,240", 0.01, 0.1, 0.03);
        expect_same_jump("", "--hz 60 --jitter 0.2 --trials 9 --seed 5", 0.01, 0.1, 0.03);
        expect_same_jump("", "--frames hitch.txt --trials 2", 0.01, 0.1, 1);
        // Retuned, it is still the user's own jump at the design rate.
        expect_same_jump("--hold 0.2 --set keep=0.97", "--hz 60", 1e-5, 1e-5, 1e-5);
        free(mended);
        free(loop.text);
    }
}

TEST(a_mend_holds_when_its_constants_are_retuned) {
    write_file("own.rule",
               "const jump = 9, gravity = 25, again = 0\nlaunch { v = jump; left = again }\n"
               "if (left > 0 && v <= 0) { v = jump; left -= 1 }\nv -= gravity*dt\ny += v*dt\n");
    expect_exit(1, "jumpbench diagnose --rule own.rule --mended mended.rule");
    expect_same_jump("--set again=1 --set jump=14", "--hz 30:240:5", 0.01, 0.1, 0);
    expect_same_jump("--set gravity=12", "--hz 30:240:5", 0.001, 0.001, 0);
    expect_exit(1, "jumpbench diagnose --rule own.rule --set gravity=30 --mended mended.rule");
    expect_exit(0, "grep 'gravity = 30,' mended.rule");
}

TEST(what_no_edit_mends_is_named_with_its_line_and_goes_on_a_tick) {
    static const struct {
        const char *text, *cause, *words;
        unsigned line;
    } cases[] = {
        {"launch { v = 6 }\nv -= 12*dt\ny += v*dt\nif (y <= 0.04) { v = 0; y = 0 }", "ground-test",
         "leaves the ground at 148 Hz", 4},
        {"launch { v = 330 }\nms = round(dt*1e6)/1e6\nw = v - 700*ms\ny += (v + w)*ms/2\nv = "
         "round(w)",
         "rounding", "Without rounding", 5},
        {"launch { v = 300 }\nv -= 900*dt\nrest += v*dt\nwhole = round(rest)\nrest -= whole\ny += "
         "whole",
         "rounding", "Without rounding", 4},
        {"launch { v = 9 }\nv -= 25*dt\nif (frame <= 9) v += 20*dt\ny += v*dt", "frame-timing",
         "frames are counted", 3},
        {"launch { v = 9 }\np = 25\nif (frame < 1) p = 60\ny += (v - p*dt/2)*dt\nv -= p*dt",
         "frame-timing", "first frame", 3},
        {"launch { v = 12 }\nif (v != 0) v -= 32*dt\ny += v*dt", "frame-timing", "never lands", 2},
        {"launch { was = y - 12*dt }\nnext = 2*y - was - 30*dt*dt\nwas = y\ny = next", "lag", "lag",
         4},
        {"launch { v = 12 }\nn = ceil(dt*100)\nrepeat (n) { v -= 30*dt/n; y += v*dt/n }", "lag",
         "mean velocity", 3},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        write_file("own.rule", cases[i].text);
        expect_exit(1, "jumpbench diagnose --rule own.rule --mended mended.rule --format csv");
        assert_string_equal(text_at(0, "cause"), cases[i].cause);
        assert_int_equal(number_at(0, "line"), cases[i].line);
        assert_has(last.err, cases[i].words);
        for (size_t row = 1; row < row_count(); row++)
            assert_string_equal(text_at(row, "cause"), "lag");
        expect_same_jump("", "--hz 10,33,240,1000", 1e-12, 1e-12, 0);
        expect_exit(0, "jumpbench diagnose --rule mended.rule --format csv");
        assert_has(last.err, "fixed tick of 60 Hz, which is part of the design");
    }
}

TEST(sound_lines_are_not_blamed) {
    static const char *const lagging[] = {
        "launch { v = 12*dt }\nv -= 28*dt*dt\ny += v",
        "launch { v = 12 }\nsum = 0\nsum -= 28\nv += sum*dt\ny += v*dt",
        "launch { v = 12 }\nv -= 28*dt\ny -= 1\nnear = y < 0\ny += 1\ny += v*dt\nshown += 1"};
    for (size_t i = 0; i < COUNT_OF(lagging); i++) {
        write_file("own.rule", lagging[i]);
        expect_exit(1, "jumpbench diagnose --rule own.rule --mended mended.rule --format csv");
        assert_int_equal(row_count(), 1);
        assert_string_equal(text_at(0, "cause"), "lag");
        expect_exit(1, "grep tick mended.rule");
        expect_same_jump("", "--hz 30,144 --jitter 0.2 --trials 5", 0.004, 0.004, 0);
    }
    expect_exit(0, "jumpbench diagnose --step 'launch { v = 12 }; due += dt; repeat (due*90) { due "
                   "-= 1/90; v -= 0.3; y += v/90 }'");
}

TEST(a_line_on_the_wrong_clock_moves_onto_the_tick) {
    write_file("own.rule", "blink += 1\nif (t < 0.25) thrust += 30\ntick (50) {\n  v += (thrust - "
                           "12)*dt\n  thrust = 0\n  y += v*dt\n}\n");
    expect_exit(1, "jumpbench diagnose --rule own.rule --mended mended.rule --format csv");
    assert_int_equal(row_count(), 1);
    assert_string_equal(text_at(0, "cause"), "two-clocks");
    assert_int_equal(number_at(0, "line"), 2);
    double near = number_after(last.err, "changes the jump at 60 Hz by ") / 100;
    assert_true(near < 0.1);
    expect_same_jump("", "--hz 30,144", 1.01 * near, 1.01 * near, 0);
    expect_exit(
        0, "head -1 mended.rule | grep -x 'blink += 1' && jumpbench diagnose --rule mended.rule");
}

RUN_TESTS(CASE(each_planted_fault_is_found_and_its_mend_holds),
          CASE(a_mend_holds_when_its_constants_are_retuned),
          CASE(what_no_edit_mends_is_named_with_its_line_and_goes_on_a_tick),
          CASE(sound_lines_are_not_blamed), CASE(a_line_on_the_wrong_clock_moves_onto_the_tick))
