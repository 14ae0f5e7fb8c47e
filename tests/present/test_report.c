// The report's page, files and failures.
#include "tests/support/shell.h"

#define FIGURES                                                                                    \
    "apex-error corrections absolute-error trajectory heat-map engines frame-times "               \
    "apex-distribution misses convergence error-against-cost rounding step-cost sweep-cost"
#define QUICK "--integrator semi-implicit-euler --hz 30,60"

static void expect_a_whole_page(void) {
    expect_exit(0,
                "mkdir out && echo mine >out/notes.txt && jumpbench report && cat out/notes.txt");
    assert_string_equal(last.out, "mine\n");
    expect_exit(0, "for name in " FIGURES
                   "; do grep -q \"img src=.$name.svg\" out/index.html || exit 1; done");
    expect_exit(
        0,
        "cd out && grep -Po '(href|src|srcset)=\"\\K[^\"#][^\"]*' index.html | xargs ls >/dev/null "
        "&& ! ls -A | grep '^\\.'");
    expect_exit(0, "cat out/index.html");
    assert_has(
        last.out,
        "At 60 Hz, semi-implicit Euler peaks at 2.875 where 3 was asked for: 4.17% too low.");
    assert_has(last.out, "a miss of 0.5·u·dt = 0.125, and stepping gives 0.125.");
    assert_has(last.out, "Launching with u + g*dt/2 takes the worst miss from 10.2% to 0.2");
    // At 24 and 240 Hz.
    assert_has(last.out, "the apex ranges from 2.6953 to 2.9688.");
    assert_has(last.out, "Use average-velocity");
    assert_has(last.out, "4.0 for GSL RK4");
    assert_lacks(last.out, "`");
    assert_true(strstr(last.out, "<nav") && strstr(last.out, "<table") < strstr(last.out, "<img"));
    assert_lacks(last.out, "http");
    expect_exit(0, "cat out/hyperfine.csv");
    assert_int_equal(row_count(), 8);
    assert_true(number_at(4, "median_s") > 0);
}

static void expect_the_table_of_errors(void) {
    expect_exit(0, "grep -q 'href=\"errors.tex\"' out/index.html && cat out/errors.csv");
    size_t euler = row_with("integrator", "semi-implicit-euler"),
           halved = row_with("correction", "half-step");
    assert_near(number_at(euler, "apex_error_60hz"), -0.125, 1e-12);
    assert_near(number_at(euler, "predicted_error_60hz"), -0.125, 1e-12);
    assert_near(number_at(halved, "apex_error_30hz"), 0, 1e-12);
    assert_near(number_at(row_with("integrator", "gsl-rk4"), "apex_error_60hz"), 0, 1e-12);
}

static void expect_that_the_accuracy_data_is_what_sweep_gives(void) {
    expect_exit(
        0, "jumpbench sweep --hz 24:60:0.125,61:240 --correction none,half-step,full-step,matched "
           "--format csv | cmp - out/sweep.csv");
}

static void expect_that_the_nominal_dt_beats_the_launch_frames_under_jitter(void) {
    expect_exit(0, "cat out/uneven.csv");
    assert_has(text_at(1, "loop"), "half step, launch dt");
    assert_has(text_at(2, "loop"), "half step, nominal dt");
    assert_true(3 - number_at(1, "min_apex") > 2 * (3 - number_at(2, "min_apex")));
    assert_has(text_at(4, "loop"), "half step, 60 Hz tick");
    assert_near(number_at(4, "min_apex"), 3, 1e-12);
}

static void expect_that_the_scripts_redraw_the_figures_by_hand(void) {
    expect_exit(0, "cd out && for name in " FIGURES
                   "; do mv $name.svg ../before.svg && gnuplot $name.gp && "
                   "cmp $name.svg ../before.svg || exit 1; done");
    assert_string_equal(last.err, "");
}

TEST(the_default_report_is_whole_and_touches_only_its_own_files) {
    expect_a_whole_page();
    expect_the_table_of_errors();
    expect_that_the_accuracy_data_is_what_sweep_gives();
    expect_that_the_nominal_dt_beats_the_launch_frames_under_jitter();
    expect_that_the_scripts_redraw_the_figures_by_hand();
}

TEST(figures_keep_their_symbols_in_any_locale) {
    const char *const locales[] = {"C", "C.UTF-8"};
    for (size_t i = 0; i < COUNT_OF(locales); i++) {
        expect_exit(
            0, "LC_ALL=%s jumpbench report " QUICK " --output local && cat local/corrections.svg",
            locales[i]);
        assert_has(last.out, "encoding=\"utf-8\"");
        assert_has(last.out, "g·dt²/8");
    }
}

TEST(the_finding_comes_from_the_users_jump_and_log) {
    expect_exit(
        0, "for i in {1..3000}; do echo $((i %% 500 ? 20 : 80)); done >log.txt; "
           "jumpbench report --height 2 --time 0.5 --hz 50 --integrator chipmunk --frames log.txt "
           "--max-apex 2.1 --figures png,pdf --output own && cat own/index.html");
    assert_has(last.out, "At 50 Hz, Chipmunk2D peaks at 2.08 where 2 was asked for: 4% too high.");
    assert_has(last.out, "read 3000 frames");
    assert_has(last.out, "Uncorrected on the logged frames, it peaks between 2.08 and");
    assert_has(last.out, "The longest here is 80 ms");
    expect_exit(0, "ls own/*.png | wc -l; ls own/*.pdf | wc -l");
    assert_string_equal(last.out, "14\n14\n"); // chipmunk has no f32 to draw
}

TEST(odd_jumps_still_get_a_page) {
    static const char *const cases[] = {
        "--integrator rk4 --hz 60", "--integrator semi-implicit-euler --hz 0.5,1",
        "--integrator unity --drag 1",
        "--integrator gsl-rk4 --hz 60 --quadratic-drag 0.1 --fall-gravity 2",
        "--integrator box2d --height 96 --time 0.35 --launch 560 --tick 50 --hz 60"};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        expect_exit(0, "jumpbench report %s --output odd", cases[i]);
        expect_exit(1, "grep -iwE 'nan|inf|null' odd/index.html");
    }
}

// The capped jump misses by 77 to 94 at every rate, a tenth of a decade.
TEST(a_short_log_axis_has_tics_to_read) {
    expect_exit(0, "jumpbench report --integrator box2d --height 96 --time 0.35 --hz 60 "
                   "--output short && cat short/absolute-error.svg");
    assert_has(last.out, ">84<");
    assert_has(last.out, ">90<");
}

TEST(paths_and_labels_stay_text) {
    const char *folder = "\"a 'b' \\`touch ran\\` \\\"c\\\" <d\"";
    expect_exit(0, "mkdir %s && cp \"$BUILD/jumpbench\" %s", folder, folder);
    build_plugin("odd.so", "#define NAME " AS_SOURCE(AWKWARD_NAME));
    expect_exit(
        0,
        "mv odd.so %s && cd %s && ./jumpbench report --plugin odd.so --integrator plugins --hz 60 "
        "--title '<script>&' --output \"$PWD/|out\" && cat '|out/index.html'",
        folder, folder);
    assert_lacks(last.out, "<script>");
    assert_lacks(last.out, "<b>");
    assert_has(last.out, "&#60;script&#62;&#38;");
    expect_exit(0, "cat %s/*out/apex-error.svg", folder);
    assert_has(last.out, "=1+1,\"`touch ran`'&lt;b>$(touch ran)\\%s");
    expect_exit(0, "find . -name ran");
    assert_string_equal(last.out, "");
}

TEST(without_a_program_it_writes_the_rest) {
    expect_exit(
        0, "mkdir only-gnuplot only-hyperfine && ln -s \"$(command -v gnuplot)\" only-gnuplot && "
           "ln -s \"$(command -v hyperfine)\" only-hyperfine");
    expect_exit(3, "PATH=$PWD/only-gnuplot \"$BUILD/jumpbench\" report " QUICK " --output a");
    assert_has(last.err, "install the package hyperfine");
    expect_exit(0, "test -s a/index.html -a -s a/apex-error.svg");
    expect_exit(3, "PATH=$PWD/only-hyperfine \"$BUILD/jumpbench\" report " QUICK " --output b");
    assert_has(last.err, "install the package gnuplot-nox");
    expect_exit(0, "test -s b/apex-error.gp -a -s b/hyperfine.csv && ! grep '<img' b/index.html");
}

TEST(a_gnuplot_that_draws_nothing_is_noticed) {
    expect_exit(3, "mkdir silent && ln -s /bin/true silent/gnuplot && PATH=$PWD/silent:$PATH "
                   "jumpbench report " QUICK " --output c");
    assert_has(last.err, "gnuplot could not draw");
}

TEST(a_failed_write_leaves_the_earlier_report) {
    expect_exit(0, "jumpbench report " QUICK
                   " && echo mine >out/notes.txt && yes 16 | head -99 >log.txt");
    expect_exit(3, "cp -r out earlier && ulimit -f 64 && jumpbench report --height 1 --time 1");
    assert_has(last.err, "File too large");
    expect_exit(0, "diff -r out earlier");
    expect_exit(3, "jumpbench report --output out/notes.txt");
    expect_exit(2, "cp log.txt out/sweep.csv && jumpbench report " QUICK " --frames out/sweep.csv");
    expect_exit(2, "jumpbench report " QUICK " --frames - <out/sweep.csv");
    assert_has(last.err, "the report would replace it");
    expect_exit(0, "cmp log.txt out/sweep.csv");
}

TEST(the_finding_is_for_the_loop_with_its_tick_or_clamp) {
    expect_exit(0, "jumpbench report " QUICK " --tick 50 && cat out/index.html");
    assert_has(last.out, "At 60 Hz on a 50 Hz tick, semi-implicit Euler peaks at 2.85 where 3");
    expect_exit(0, "jumpbench report " QUICK " --max-dt 10ms && cat out/index.html");
    assert_has(last.out, "peaks at 2.925 where 3");
}

// Cut after 0.1 s at y = 1.3125 and v = 11.25, it rises by 5.625²/75 more.
TEST(a_short_hop_is_held_to_the_exact_hop) {
    expect_exit(0,
                "jumpbench report " JUMP " " QUICK " --cut 0.5 --hold 0.1 && cat out/index.html");
    assert_has(last.out, "cut on the same frame, reaches 1.73438");
    assert_lacks(last.out, "3 is wanted");
    expect_exit(0, "cat out/apex-error.txt");
    assert_has(last.out, "a cut to");
}

TEST(a_rule_opens_with_its_apex_against_the_rate_and_its_diagnosis) {
    expect_exit(0, "jumpbench report --rule " EXAMPLES "forgot-dt.rule && cat out/index.html");
    assert_has(last.out, "the jump is 100 high at 60 Hz");
    assert_has(last.out, "gravity-without-dt");
    assert_lacks(last.out, "average-velocity");
    expect_exit(0, "grep -o 'img src=\"[^\"]*' out/index.html | head -1; ls out");
    assert_has(last.out, "img src=\"apex-rate.svg");
    assert_lacks(last.out, "convergence");
    // hyperfine works in another folder, from which this path leads nowhere.
    expect_exit(0, "cp " EXAMPLES "designed-jump.rule . && jumpbench plot sweep-cost --rule "
                   "designed-jump.rule && cat sweep-cost.csv");
    assert_true(number_at(0, "ns_per_jump") > 0);
}

TEST(the_page_leads_with_the_answer_and_folds_the_rest) {
    expect_exit(0, "jumpbench report " JUMP
                   " --fall-gravity 2 --hz 30:240:10 && sed '/<details>/q' out/index.html | sed -n "
                   "'s/^<img src=\"\\([a-z-]*\\).*/\\1/p' | xargs && cat out/recommendation.txt");
    assert_has(last.out,
               "recommendation apex-error corrections misses convergence error-against-cost\n");
    assert_has(last.out, "The recommended one, apex split,");
}

RUN_TESTS(CASE(the_default_report_is_whole_and_touches_only_its_own_files),
          CASE(figures_keep_their_symbols_in_any_locale),
          CASE(the_finding_comes_from_the_users_jump_and_log), CASE(odd_jumps_still_get_a_page),
          CASE(a_short_log_axis_has_tics_to_read), CASE(paths_and_labels_stay_text),
          CASE(without_a_program_it_writes_the_rest), CASE(a_gnuplot_that_draws_nothing_is_noticed),
          CASE(a_failed_write_leaves_the_earlier_report),
          CASE(the_finding_is_for_the_loop_with_its_tick_or_clamp),
          CASE(a_short_hop_is_held_to_the_exact_hop),
          CASE(a_rule_opens_with_its_apex_against_the_rate_and_its_diagnosis),
          CASE(the_page_leads_with_the_answer_and_folds_the_rest))
