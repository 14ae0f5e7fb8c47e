// Users' own loops, and the real engines beside their models.
#include "bench/core/run/trace.h"
#include "tests/support/shell.h"

// Bit for bit on x86-64. Elsewhere the packaged engines are built with fused multiply-adds.
#ifdef __x86_64__
#define TO_THE_BIT 0
#else
#define TO_THE_BIT 1e-5
#endif

#define MINE "--plugin mine.so --integrator mine"

TEST(every_command_works_on_a_plugin) {
    build_plugin("mine.so", "");
    csv("list " MINE);
    assert_near(number_at(0, "lag"), 1.0 / 6, 0);
    csv("sweep " MINE " --hz 60,30 --correction none,matched");
    assert_lacks(last.out, "banner");
    assert_near(number_at(0, "apex"), 3 - 0.25 / 6, 1e-12);
    assert_near(number_at(1, "predicted_error"), -0.5 / 6, 1e-12);
    assert_near(number_at(3, "apex"), 3, 1e-12);
    assert_near(number_at(0, "evaluations"), 3 * number_at(0, "frames"), 0);
    csv("trace " MINE);
    assert_near(number_at(24, "y"), 3 - 0.25 / 6, 1e-12);
    csv("order " MINE);
    assert_near(number_at(0, "observed_order"), 1, 0.1);
    csv("tune " MINE " --height 3 --time 0.4 --hz 50 --drag 1");
    assert_near(number_at(0, "apex"), 3, 3e-9);
    csv("choose " MINE " --hz 30,60");
    assert_has(last.err, "v = u + g*dt/6");
    assert_true(csv("verify " MINE) >= 11);
    csv("time " MINE " --repeats 1");
    assert_near(number_at(0, "evaluations"), 3, 0);
    assert_int_equal(csv("sweep --plugin mine.so --hz 60"), 6);
}

TEST(a_lag_is_used_only_if_the_law_holds) {
    build_plugin("mine.so", "#define AFTER_STEP *velocity *= 0.999");
    csv("sweep " MINE " --hz 60 --correction none,matched");
    assert_string_equal(text_at(0, "predicted_error"), "");
    assert_string_equal(text_at(1, "status"), "unsupported");
    build_plugin("mine.so", "#define ADJUST self->flags |= JUMPBENCH_HAS_LAG");
    expect_exit(1, "jumpbench verify " MINE " --format csv");
    assert_has(last.out, ",fail\n");
}

TEST(a_plugin_that_goes_wrong_gets_a_status) {
    static const char *const cases[][2] = {
        {"#define AFTER_STEP body->y = NAN", "diverged"},
        {"#define AFTER_STEP body->v = INFINITY", "diverged"},
        {"#define AFTER_STEP body->y = 1", "diverged"},
        {"#define AFTER_STEP *velocity = 1", "diverged"},
        {"#define AFTER_STEP if (context->frame == 9) return 77", "failed"},
        {"#include <stdlib.h>\n#define calloc(...) NULL", "failed"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        build_plugin("mine.so", cases[i][0]);
        csv("sweep " MINE " --hz 60");
        assert_string_equal(text_at(0, "status"), cases[i][1]);
        assert_string_equal(text_at(0, "apex"), "");
        csv("trace " MINE);
        assert_lacks(last.out, "nan");
    }
}

TEST(a_plugin_stays_on_one_thread_unless_it_opts_in) {
    build_plugin("mine.so", "#define _GNU_SOURCE\n#include <unistd.h>\n"
                            "#define AFTER_STEP if (gettid() != getpid()) return JUMPBENCH_FAILED");
    csv("sweep " MINE " --hz 20:2000 --threads 4 --summary");
    assert_near(number_at(0, "misses"), 0, 0);
}

TEST(bad_plugins_are_refused_by_name) {
    static const char *const cases[][2] = {
        {"#define ADJUST self->interface_version = 99", "bad.so: it has interface version 99"},
        {"#define ADJUST self->size = 8", "bad.so: its size is 8"},
        {"#define ADJUST self->step = NULL", "bad.so: 'mine' has no step"},
        {"#define ADJUST self->name = NULL", "bad.so: an integrator in it has no name"},
        {"#define ADJUST index = 0", "bad.so: duplicate name 'mine'"},
        {"#define ADJUST index = 1", "bad.so: it offers no integrator"},
        {"#define NAME \"verlet\"", "bad.so: duplicate name 'verlet'"},
        {"#define NAME \"all\"", "bad.so: duplicate name 'all'"},
        {"#define jumpbench_plugin something_else", "bad.so: not a plugin"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        build_plugin("bad.so", cases[i][0]);
        expect_refusal("list --plugin bad.so", cases[i][1]);
    }
    write_file("text.so", "hello");
    expect_refusal("list --plugin text.so", "text.so: not a loadable plugin");
    expect_refusal("list --plugin absent.so", "absent.so: No such file");
}

TEST(a_plugins_name_stays_text) {
    build_plugin("odd.so", "#define NAME " AS_SOURCE(AWKWARD_NAME));
    csv("list --plugin odd.so --integrator plugins");
    assert_string_equal(text_at(0, "name"), "'" AWKWARD_NAME);
    assert_string_equal(text_at(0, "summary"), "'" AWKWARD_NAME);
    expect_exit(0, "jumpbench list --plugin odd.so --integrator plugins --format json");
    assert_has(last.out, "\"=1+1,\\\"`touch ran`'<b>$(touch ran)\\\\%s\\u000a\"");
}

static void keep_frame(void *values, const struct run *run, const struct frame *frame) {
    (void)run;
    values_add(values, frame->y);
    values_add(values, frame->v);
}

static void compare_frames(const struct integrator *model, const struct integrator *live,
                           int number) {
    struct forces forces = {.drag = number % 2 ? random_between(0.05, 2) : 0,
                            .fall_gravity = number % 3 ? 1 : 1.7};
    double scale = number % 7 ? 1 : 30; // pixels, where Box2D's speed cap limits the jump
    struct settings settings =
        settings_of(scale * random_between(0.5, 5), random_between(0.2, 0.7), forces);
    settings.schedule.jitter = number % 5 ? 0 : 0.3;
    struct rate rate = rate_from_hz(random_between(20, 240));
    struct values frames[2] = {{0}};
    struct run runs[2];
    for (int i = 0; i < 2; i++) {
        struct series series = series_of(&settings, i ? live : model, integrator_precision(model),
                                         CORRECTION(NO_CORRECTION));
        runs[i] = trace_each_frame(&series, rate, 0, keep_frame, &frames[i]);
        assert_int_equal(runs[i].status, OK);
    }
    assert_int_equal(runs[0].flight.capped, runs[1].flight.capped);
    assert_int_equal(frames[0].count, frames[1].count);
    for (size_t i = 0; i < frames[0].count; i++)
        assert_near(frames[0].items[i], frames[1].items[i], TO_THE_BIT * settings.jump.velocity);
    values_free(&frames[0]);
    values_free(&frames[1]);
}

// Its plugin is written for Box2D 2, and is then not built.
static bool has_box2d_3(void) {
    return shell("echo '#include <box2d/id.h>' | cc $CPPFLAGS -E - >/dev/null") == 0;
}

TEST(each_model_matches_its_live_engine_frame_by_frame) {
    static const char *const engines[] = {"box2d", "chipmunk", "bullet", "ode"};
    for (size_t i = 0; i < COUNT_OF(engines); i++) {
        char *path = text_create("%s/plugins/%s-live.so", getenv("BUILD"), engines[i]);
        struct error error;
        if (i == 0 && has_box2d_3()) {
            free(path);
            continue;
        }
        if (!catalog_load_plugin(catalog, path, &error))
            fail_msg("%s: %s; scripts/test.sh installs the engines", path, error.text);
        for (int number = 0; number < 100; number++)
            compare_frames(catalog_find(catalog, engines[i]), &catalog->items[catalog->count - 1],
                           number);
        free(path);
    }
}

TEST(live_engines_keep_their_banners_out_of_the_data) {
    size_t rows = has_box2d_3() ? 27 : 36;
    assert_int_equal(csv("sweep $(printf -- '--plugin=%%s ' \"$BUILD\"/plugins/*-live.so) "
                         "--integrator plugins --threads 4"),
                     rows);
    assert_has(text_at(0, "integrator"), "-live");
    assert_string_equal(text_at(rows - 1, "status"), "ok");
}

TEST(a_plugin_that_exits_or_crashes_is_named_and_nothing_is_lost) {
    static const char *const endings[] = {
        "#define AFTER_STEP exit(0)", "#define AFTER_STEP abort()",
        "#define AFTER_STEP *(volatile int *)8 = 1", "#define ADJUST exit(0)"};
    for (size_t i = 0; i < COUNT_OF(endings); i++) {
        build_plugin("mine.so", endings[i]);
        expect_exit(3, "mkdir -p out; echo earlier >out/a.csv; jumpbench sweep " MINE
                       " --output out/a.csv");
        assert_has(last.err, "mine");
        expect_exit(0, "ls -A out; cat out/a.csv");
        assert_string_equal(last.out, "a.csv\nearlier\n");
    }
}

TEST(a_plugin_is_told_the_time_and_the_button) {
    build_plugin("mine.so", "#define AFTER_STEP body->y = context->held ? 1 : context->released ? "
                            "2 + context->time : -1");
    csv("sweep " MINE " --hz 10 --hold 0.25");
    assert_near(number_at(0, "apex"), 2.3, 1e-12);
    assert_near(number_at(0, "frames"), 5, 0);
}

TEST(the_headers_of_box2d_3_skip_its_plugin_with_the_reason) {
    expect_exit(0, "mkdir box2d && touch box2d/id.h box2d/box2d.h && MAKEFLAGS= make -s -C "
                   "\"$SOURCE\" plugin-box2d BUILD=$PWD/build CPPFLAGS=-I$PWD");
    assert_has(last.out, "Box2D 3");
    expect_exit(1, "test -e build/plugins/box2d-live.so");
}

RUN_TESTS(CASE(every_command_works_on_a_plugin), CASE(a_lag_is_used_only_if_the_law_holds),
          CASE(a_plugin_that_goes_wrong_gets_a_status),
          CASE(a_plugin_stays_on_one_thread_unless_it_opts_in),
          CASE(bad_plugins_are_refused_by_name), CASE(a_plugins_name_stays_text),
          CASE(each_model_matches_its_live_engine_frame_by_frame),
          CASE(live_engines_keep_their_banners_out_of_the_data),
          CASE(a_plugin_that_exits_or_crashes_is_named_and_nothing_is_lost),
          CASE(a_plugin_is_told_the_time_and_the_button),
          CASE(the_headers_of_box2d_3_skip_its_plugin_with_the_reason))
