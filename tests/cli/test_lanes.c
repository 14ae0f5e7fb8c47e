// Lanes, the scalar path and any number of threads give the same bytes.
#include "tests/support/shell.h"

#include "bench/core/run/kernels.h"

static void expect_same_bytes(const char *arguments) {
    csv("%s --lanes scalar --threads 1", arguments);
    assert_true(row_count() > 0);
    char *expected = text_create("%s", last.out);
    // The default is the widest that the processor has.
    static const char *const paths[] = {"--lanes portable --threads 1", "--threads 1",
                                        "--threads 2", "--threads 7", "--lanes avx2 --threads 1"};
    size_t count = COUNT_OF(paths) - !kernels_are_available(LANES_AVX512);
    for (size_t i = 0; i < count; i++) {
        expect_exit(0, "jumpbench %s %s --format csv", arguments, paths[i]);
        if (strcmp(last.out, expected) != 0)
            fail_msg("`%s` differs with %s", arguments, paths[i]);
    }
    free(expected);
}

TEST(every_force_on_every_schedule) {
    static const char *const forces[] = {"", "--drag 9", "--quadratic-drag 0.4",
                                         "--fall-gravity 2.5 --drag 1", "--ground 3e4"};
    static const char *const schedules[] = {
        "--hz 1:3000:log101", "--hz 1:400:log7 --jitter 0.6 --trials 13 --max-dt 0.5",
        "--hz 7:400:log9 --tick 50 --jitter 0.3 --trials 3", "--frames hitches.txt"};
    expect_exit(0,
                "for i in {1..260}; do echo $((i %% 53 ? 9 + i %% 11 : 480)); done >hitches.txt");
    for (size_t i = 0; i < COUNT_OF(forces) * COUNT_OF(schedules); i++) {
        char *arguments = text_create(
            "sweep --height 1,3 --time 0.4 --precision f64,f32 --correction none,full-step %s %s",
            forces[i % COUNT_OF(forces)], schedules[i / COUNT_OF(forces)]);
        expect_same_bytes(arguments);
        free(arguments);
    }
}

TEST(grounded_and_diverging_jumps_among_the_lanes) {
    const char *arguments = "sweep --drag 9 --precision f64,f32 --hz 60,1,3,4.4,4.6,144,2,30000,59";
    expect_same_bytes(arguments);
    assert_has(last.out, ",ok,");
    assert_has(last.out, ",grounded,");
    assert_has(last.out, ",diverged,");
    expect_same_bytes("sweep --precision f32 --ground 100 --hz 100:200000:log37");
    assert_has(last.out, ",diverged,");
}

// These peak and land far from where the exact jump does, which is where lanes look closely.
TEST(jumps_that_defy_the_forecast) {
    expect_same_bytes("sweep --launch 5 --hz 100:3000:log67");
    expect_same_bytes("sweep --launch 40 --hz 100:3000:log67 --fall-gravity 3");
    expect_same_bytes("sweep --launch 3000 --hz 10:300:log19");
    assert_has(last.out, ",diverged,");
}

// A sweep draws its jitter once, up to some frame.
TEST(jitter_that_is_shared_between_runs) {
    expect_same_bytes(
        "sweep --integrator semi-implicit-euler,box2d --height 3 --time 0.1,0.9 --hz 30,60,200 "
        "--jitter 0.1,0.4 --trials 37");
    expect_same_bytes("sweep --integrator rk4 --precision f64,f32 --hz 90,100,110 --jitter 0.3 "
                      "--trials 4000 --summary");
    expect_same_bytes("trace --integrator builtin --hz 20 --jitter 0.3 --trial 5 --trials 20");
}

TEST(ragged_tails) {
    for (int rates = 2; rates < 36; rates += 3) {
        char *arguments =
            text_create("sweep --integrator rk4 --precision f64,f32 --hz 20:900:log%d", rates);
        expect_same_bytes(arguments);
        free(arguments);
    }
}

TEST(summaries_traces_and_callbacks) {
    expect_same_bytes("sweep --height 1:3 --time 0.3,0.5 --hz 20:500:log3001 --summary");
    expect_same_bytes("trace --hz 3,61 --drag 1 --precision f64,f32 --jitter 0.2 --trials 2");
    expect_same_bytes("sweep --integrator gsl,engines --drag 0.5 --hz 20:90:log9");
}

#define PICK(choices) (choices)[(size_t)random_between(0, 1e6) % COUNT_OF(choices)]

static void append_expression(char **text, int depth) {
    static const char *const leaves[] = {"v",        "y", "dt",  "t", "frame", "held",
                                         "released", "n", "0.5", "3", "g",     "a(v)"};
    static const char *const operators[] = {"+", "-", "*", "/", "%", "<", ">=", "==", "&&", "||"};
    static const char *const functions[] = {"abs",  "sign", "floor", "round",
                                            "rint", "f32",  "-",     "!"};
    double kind = depth == 0 ? 0 : random_between(0, 5);
    if (kind < 1) {
        text_append(text, "%s", PICK(leaves));
        return;
    }
    text_append(text, "%s(", kind < 2 ? PICK(functions) : kind < 2.5 ? "min" : "");
    append_expression(text, depth - 1);
    if (kind >= 2) {
        text_append(text, " %s ", kind < 2.5 ? "," : PICK(operators));
        append_expression(text, depth - 1);
    }
    text_append(text, ")");
}

// Each random statement disturbs a jump that would land without it.
TEST(random_rules) {
    static const char *const forms[][3] = {{"if (", ") v -= dt*clamp(", ", -5, 20)"},
                                           {"n = ", "; if (", ") n += 1 ; else v *= 0.99"},
                                           {"repeat (clamp(", ", 0, 3)) n = ", ""},
                                           {"if (t > 0.1 && ", ") v = min(v, 4 + abs(", "))"}};
    static const char *const frames[] = {"--hz 9:700:log70", "--hz 20,90 --jitter 0.4 --trials 9",
                                         "--hz 30,50,900 --substeps 2"};
    size_t landed = 0;
    for (int i = 0; i < 60; i++) {
        char *arguments = text_create(
            "sweep " JUMP " --hold 0.15 --precision f64,f32 %s --step 'launch { n = 0 }",
            frames[i % 3]);
        for (int statement = 0; statement <= i % 4; statement++) {
            const char *const *form = PICK(forms);
            text_append(&arguments, "\n%s", form[0]);
            append_expression(&arguments, 2);
            text_append(&arguments, "%s", form[1]);
            append_expression(&arguments, 3);
            text_append(&arguments, "%s", form[2]);
        }
        text_append(&arguments, "\nv += a(v)*dt; y += v*dt'");
        expect_same_bytes(arguments);
        landed += strstr(last.out, ",ok,") != NULL;
        free(arguments);
    }
    assert_true(landed > 45);
}

TEST(the_example_rules) {
    expect_same_bytes("sweep $(printf -- '--rule=%s ' " EXAMPLES "*.rule) " JUMP
                      " --hold 0.1,1 --hz 5:3000:log150");
}

// Here a skip watches the move as it makes it. Each rule turns, pauses or is lost on the way.
TEST(rules_that_end_with_their_move) {
    static const char *const rules[] = {"v -= g*dt; y += v*dt",
                                        "y down\nv += g*dt; y += v*dt",
                                        "v -= g*dt; w = v - 20*(abs(v - 7) < 0.3); y += w*dt",
                                        "v -= g*dt; w = v + 900*(abs(v + 7) < 0.3); y += w*dt",
                                        "v -= g*dt; w = v*(abs(abs(v) - 7) > 1); y += w*dt",
                                        "v -= g*dt; w = v/(abs(v - 7) > 0.3); y += w*dt",
                                        "y -= 9*(abs(v - 7) < 0.1); v -= g*dt; y += v*dt"};
    for (size_t i = 0; i < COUNT_OF(rules); i++) {
        char *arguments = text_create("sweep " JUMP " --hz 900:1000:log130 --step '%s'", rules[i]);
        expect_same_bytes(arguments);
        free(arguments);
    }
}

TEST(lanes_that_the_processor_lacks_are_refused) {
    if (kernels_are_available(LANES_AVX512))
        assert_int_equal(csv("sweep --integrator rk4 --hz 60 --lanes avx512"), 1);
    else
        expect_refusal("sweep --lanes avx512", "this processor lacks it");
}

RUN_TESTS(CASE(every_force_on_every_schedule), CASE(grounded_and_diverging_jumps_among_the_lanes),
          CASE(jumps_that_defy_the_forecast), CASE(jitter_that_is_shared_between_runs),
          CASE(ragged_tails), CASE(summaries_traces_and_callbacks), CASE(random_rules),
          CASE(the_example_rules), CASE(rules_that_end_with_their_move),
          CASE(lanes_that_the_processor_lacks_are_refused))
