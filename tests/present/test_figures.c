// The numbers behind each figure, beside values worked out here, and what its caption says of them.
#include "tests/support/shell.h"

#include <stdio.h>

static char caption[4096];

// Leaves the figure's CSV to be read.
static size_t plot(const char *arguments) {
    expect_exit(0, "jumpbench plot %s --output figure.svg", arguments);
    snprintf(caption, sizeof caption, "%s", last.err);
    expect_exit(0, "test -s figure.svg -a -s figure.gp && cat figure.csv");
    return row_count();
}

// The highest frame of y = (u + c·g·dt)·t - g·t·(t + dt)/2, which is semi-implicit Euler.
static double euler_apex(double time, double dt, double c) {
    double u = 6 / time, g = u / time, apex = 0;
    for (int frame = 0; frame * dt < 2 * time; frame++)
        apex = fmax(apex, (u + c * g * dt) * frame * dt - g * frame * (frame + 1) * dt * dt / 2);
    return apex;
}

#define EACH_ROW_OF(label)                                                                         \
    for (size_t row = row_with("label", label);                                                    \
         row < row_count() && strcmp(text_at(row, "label"), label) == 0; row++)

static double error_at(size_t row, double c) {
    return euler_apex(0.4, number_at(row, "dt_ms") / 1000, c) - 3;
}

TEST(the_apex_error_and_its_size) {
    plot("apex-error " JUMP);
    EACH_ROW_OF ("semi-implicit-euler")
        assert_near(number_at(row, "apex_error"), error_at(row, 0), 1e-11);
    EACH_ROW_OF ("explicit-euler")
        assert_near(number_at(row, "apex_error"), error_at(row, 1), 1e-11);
    EACH_ROW_OF ("the law lag·u·dt")
        assert_near(fabs(number_at(row, "apex_error")), 7.5e-3 * number_at(row, "dt_ms"), 1e-12);
    assert_has(caption, "At 41.7 ms, semi-implicit Euler peaks 0.305 too low");
    assert_has(caption, "At 41.7 ms, explicit Euler peaks 0.32 too high");
    plot("absolute-error " JUMP);
    EACH_ROW_OF ("semi-implicit-euler")
        assert_near(number_at(row, "absolute_error"), -error_at(row, 0), 1e-11);
    assert_has(caption, "under it for velocity Verlet, position Verlet and RK4.");
}

TEST(the_corrections) {
    plot("corrections " JUMP);
    static const char *const names[] = {"none", "half-step", "full-step"};
    for (int i = 0; i < 3; i++)
        EACH_ROW_OF (names[i])
            assert_near(number_at(row, "apex_error"), error_at(row, i / 2.0), 1e-11);
    EACH_ROW_OF ("sampling limit g·dt²/8")
        assert_near(number_at(row, "envelope"), -37.5e-6 * pow(number_at(row, "dt_ms"), 2) / 8,
                    1e-12);
    assert_has(caption, "That stays in the shaded band");
    bool has_slope[3] = {false};
    for (size_t row = 0; row < row_count(); row++) {
        if (strcmp(text_at(row, "label"), "the law lag·u·dt") != 0)
            continue;
        double slope = number_at(row, "apex_error") / (7.5e-3 * number_at(row, "dt_ms"));
        assert_near(slope, fmax(-1, fmin(1, round(slope))), 1e-9);
        has_slope[(int)round(slope) + 1] = true;
    }
    assert_true(has_slope[0] && has_slope[1] && has_slope[2]);
    plot("corrections " JUMP " --drag 4");
    assert_lacks(caption, "band");
    plot("corrections " JUMP " --precision f32 --ground 5000");
    assert_has(caption, "leaves the shaded band");
}

TEST(the_trajectory_and_the_heat_map) {
    plot("trajectory " JUMP " --hz 20");
    EACH_ROW_OF ("semi-implicit-euler") {
        double t = number_at(row, "t");
        assert_near(number_at(row, "y"), 15 * t - 18.75 * t * (t + 0.05), 1e-12);
    }
    plot("heat-map " JUMP);
    // A cell shows its worst run, which is a little worse than the one at its middle.
    EACH_ROW_OF ("none") {
        double middle =
            100 * (1 - euler_apex(number_at(row, "time"), 1 / number_at(row, "hz"), 0) / 3);
        assert_near(number_at(row, "error_percent") / middle, 1.05, 0.055);
    }
    plot("heat-map " JUMP " --drag 4");
    assert_lacks(last.out, "matched");
}

TEST(each_engine_has_its_miss_and_the_launch_that_cancels_it) {
    plot("engines " JUMP " --size slide");
    assert_near(number_at(row_with("label", "box2d"), "error_percent"), -100 * 0.125 / 3, 1e-4);
    assert_near(number_at(row_with("label", "chipmunk"), "error_percent"), 100 * 0.125 / 3, 1e-4);
    assert_near(number_at(row_with("label", "box2d3"), "error_percent"), -100 * 0.125 / 12, 1e-4);
    size_t halved = row_with("label", "with the half step");
    assert_near(number_at(halved, "error_percent"), 0, 1e-4);
    assert_near(number_at(halved + 1, "error_percent"), 100 * 0.125 * 0.75 / 3, 1e-4);
    assert_near(number_at(row_with("label", "quake3"), "error_percent"), 0, 5);
    expect_exit(0, "grep -o '[-+][0-9.]*%%: [^<]*' figure.svg | head -3");
    assert_string_equal(last.out, "-4.17%: u + g*dt/2\n-1.04%: u + g*dt/8\n+4.17%: u - g*dt/2\n");
    plot("engines " JUMP " --drag 4");
    // Only the damping of Box2D, Planck and MuJoCo leaves a miss that their launch halves.
    expect_exit(0, "grep -o '[-+][0-9.]*%%: u' figure.svg | uniq -c | tr -s ' '");
    assert_string_equal(last.out, " 3 -2.23%: u\n");
}

TEST(uneven_frames) {
    expect_exit(0, "for i in {1..300}; do echo $((i %% 100 ? 16 : 90)); done >log.txt");
    const char *loop =
        JUMP " --frames log.txt --max-dt 50ms --min-apex 2.85 --integrator semi-implicit-euler";
    expect_exit(1, "jumpbench sweep %s --summary --format csv", loop);
    double share = number_at(0, "misses") / number_at(0, "runs");
    assert_true(share > 0.05 && share < 0.95);
    char *arguments = text_create("misses %s", loop);
    plot(arguments);
    free(arguments);
    assert_near(number_at(0, "miss_percent"), 100 * share, 1e-9);

    plot("misses " JUMP);
    assert_near(number_at(row_with("label", "semi-implicit-euler"), "miss_percent"), 100, 0);
    assert_near(number_at(row_with("label", "rk4"), "miss_percent"), 0, 0);
    plot("frame-times " JUMP " --frames log.txt");
    assert_has(last.out, ",90\n");
    assert_has(caption, "The longest here is 90 ms");

    plot("apex-distribution " JUMP " --drag 4");
    double weight = 0, sum = 0;
    EACH_ROW_OF ("semi-implicit-euler")
        weight += number_at(row, "share_in_bin"),
            sum += number_at(row, "share_in_bin") * number_at(row, "apex");
    assert_near(sum / weight, 2.73, 0.005);
    assert_has(caption, "from 2.73 to 2.761, where 3 is wanted");
}

static double slope_of(const char *label, const char *x) {
    size_t row = row_with("label", label);
    return log(number_at(row + 3, "absolute_error") / number_at(row + 2, "absolute_error")) /
           log(number_at(row + 3, x) / number_at(row + 2, x));
}

TEST(convergence_and_rounding) {
    plot("convergence " JUMP " --precision f32 --ground 5000");
    assert_near(slope_of("semi-implicit-euler", "dt_ms"), 1, 0.1);
    assert_near(slope_of("velocity-verlet", "dt_ms"), 2, 0.1);
    assert_near(slope_of("gsl-rk4", "dt_ms"), 4, 0.2);
    assert_has(caption, "2.0 for velocity Verlet");
    plot("error-against-cost " JUMP " --integrator rk4");
    assert_near(slope_of("rk4", "dt_ms"), 4, 0.2);

    plot("rounding " JUMP " --integrator semi-implicit-euler");
    size_t row = row_with("label", "semi-implicit-euler in f32") + 20;
    float y = 0, v = 15, dt = (float)(1 / number_at(row, "hz")), apex = 0;
    while (v > 0)
        v += -37.5F * dt, y += v * dt, apex = fmaxf(apex, y);
    assert_near(number_at(row, "absolute_error"), fabs((double)apex - 3), 1e-12);
}

TEST(a_rule_converges_where_order_can_measure_it_and_its_time_is_not_ranked) {
    write_file("shot.rule", "launch { v = 10 }\nv -= (10 + v)*dt\ny += v*dt\n");
    plot("convergence --rule shot.rule");
    assert_near(slope_of("shot", "dt_ms"), 1, 0.1);
    write_file("mine.rule", "v += a(v)*dt\ny += v*dt\n");
    plot("error-against-cost --rule mine.rule");
    assert_has(caption, "is not ranked");
    assert_lacks(caption, "The fastest");
    plot("corrections --rule mine.rule --step 'y += v*dt; v -= g*dt'");
    assert_has(caption, "corrections shows one loop");
}

TEST(labels_and_the_unit_stay_text_and_leave_the_data_alone) {
    plot("apex-error --integrator rk4,explicit-euler");
    expect_exit(0, "mv figure.csv plain.csv && grep -F '>Explicit Euler<' figure.svg && grep -F "
                   "'+u·dt/2<' figure.svg");
    plot("apex-error --integrator rk4,explicit-euler --label 'rk4=a_b^2 `touch ran` <i>' --unit "
         "'p_x'");
    assert_has(caption, "Lengths are in p_x.");
    expect_exit(0, "cmp plain.csv figure.csv && test ! -e ran && cat figure.svg");
    assert_has(last.out, "a_b^2 `touch ran` &lt;i>");
    assert_has(last.out, "apex error (p_x)");
    plot("apex-error --label box2d=Ours");
    assert_has(caption, "--label box2d=Ours has no effect");
    expect_refusal("plot apex-error --label nobody=x --output a.svg",
                   "no integrator has that name");
}

TEST(rounding_names_an_engine_that_is_out_of_its_units) {
    plot("rounding --integrator unity,quake3");
    assert_has(caption, "Quake III is left out, as it makes sense only at g = 800");
    assert_lacks(last.out, "quake3");
    plot("rounding --integrator unity,quake3 --velocity 270 --gravity 800");
    assert_lacks(caption, "left out, as");
    assert_has(last.out, "quake3");
}

TEST(any_sweep_is_drawn_with_a_curve_for_whatever_else_varies) {
    assert_int_equal(plot("--x hz --y apex --height 3 --time 0.3,0.5 --hz 20:40:10 --integrator "
                          "semi-implicit-euler --log x"),
                     6);
    for (size_t row = 0; row < 6; row++) {
        assert_has(text_at(row, "label"), row < 3 ? "0.3" : "0.5");
        assert_near(number_at(row, "apex"),
                    euler_apex(row < 3 ? 0.3 : 0.5, 1 / number_at(row, "hz"), 0), 1e-12);
    }
    plot("apex-rate --rule " EXAMPLES "forgot-dt.rule");
    EACH_ROW_OF ("forgot-dt")
        assert_relative(number_at(row, "apex"), 6000 / number_at(row, "hz"), 1e-12);
    EACH_ROW_OF ("forgot-dt mended")
        assert_relative(number_at(row, "apex"), 100, 0.002);
    expect_refusal("plot --x hz --y apx --output a.svg", "did you mean apex?");
    expect_refusal("plot apex-eror --output a.svg", "did you mean apex-error?");
}

TEST(style_flags_set_the_size_the_theme_and_the_title) {
    plot("apex-error --size column --theme dark --no-title");
    expect_exit(0, "cat figure.svg");
    assert_has(last.out, "width=\"326\"");       // 3.4 inches
    assert_has(last.out, "font-size=\"10.67\""); // 8 points
    assert_lacks(last.out, "Apex error against");
    assert_lacks(last.out, "<title>Gnuplot");
    assert_lacks(last.out, "fill=\"#ffffff\"");
    plot("apex-error --size 5in --font-size 12");
    expect_exit(0, "cat figure.svg");
    assert_has(last.out, "width=\"480\"");
    assert_has(last.out, "font-size=\"16.00\"");
    assert_has(last.out, "Apex error against");
    expect_exit(0, "jumpbench plot misses --output a.pdf && jumpbench plot misses --output a.png "
                   "&& grep -a '^%%PDF' a.pdf && grep -a PNG a.png");
}

// Each refuses what its version lacks, and exports a median of 2 s under its own name for it.
static void stand_in_for_hyperfine(const char *header, const char *row) {
    char *script = text_create(
        "#!/bin/sh\nfor word; do\n [ \"$word\" = -N ] && exit 1\n [ \"$before\" = --export-csv ] "
        "&& printf '%s\\n%s\\n' >\"$word\"\n before=$word\ndone\nexit 0\n",
        header, row);
    write_file("hyperfine", script);
    free(script);
    expect_exit(0, "chmod +x hyperfine && PATH=$PWD:$PATH jumpbench report --integrator rk4 --hz "
                   "60 && cat out/hyperfine.csv");
    assert_near(number_at(0, "median_s"), 2, 0);
    double jumps = number_at(0, "jumps");
    assert_near((double)csv("%s", text_at(0, "arguments")) * 128, jumps, 0);
    expect_exit(0, "cat out/sweep-cost.csv");
    assert_relative(number_at(0, "ns_per_jump"), 2e9 / jumps, 1e-12);
}

// Command n of each start of this hyperfine takes n seconds.
TEST(each_timing_goes_to_its_own_integrator) {
    write_file("hyperfine",
               "#!/bin/sh\nn=0\nfor word; do\n"
               " [ \"$before\" = --export-csv ] && file=$word && echo mean,stddev,median,min,max "
               ">\"$file\"\n"
               " [ \"$word\" = --command-name ] && n=$((n + 1)) && echo $n,0,$n,$n,$n >>\"$file\"\n"
               " before=$word\ndone\nexit 0\n");
    expect_exit(0,
                "chmod +x hyperfine && PATH=$PWD:$PATH jumpbench report --integrator builtin,extra "
                "--precision f64,f32 --hz 60 && cat out/hyperfine.csv");
    assert_int_equal(row_count(), 22);
    for (size_t row = 0; row < 22; row++)
        assert_near(number_at(row, "median_s"), (double)(row % 16 + 1), 0);
}

TEST(each_version_of_hyperfine_is_read_by_name) {
    stand_in_for_hyperfine("command,mean,stddev,median,user,system,min,max",
                           "sweep,3,0.1,2,7,8,1,4");
    stand_in_for_hyperfine("command,time_wall_clock_unit,time_wall_clock_mean,time_wall_clock_"
                           "stddev,time_wall_clock_median,time_wall_clock_min,time_wall_clock_max",
                           "sweep,second,3,0.1,2,1,4");
}

TEST(convergence_honours_its_flags_and_keeps_what_it_measured) {
    expect_exit(0, "jumpbench plot convergence --drag 0 --integrator semi-implicit-euler "
                   "--correction none,half-step --output c.svg && grep -e half-step c.csv | cut "
                   "-d, -f4 | sort -g | sed -n '1p;$p'");
    assert_has(last.err, "no drag");
    assert_near(number_after(last.out, ""), 0, 1e-14);
    assert_near(number_after(last.out, "\n"), 0, 1e-11);
    expect_exit(1, "grep -e floor -e ,3e-14 c.csv");
    expect_exit(2, "jumpbench plot engines --quadratic-drag 0.3");
    assert_has(last.err, "--quadratic-drag 0.3");
}

TEST(an_adaptive_stepper_has_a_point_for_each_tolerance) {
    expect_exit(0, "jumpbench plot error-against-cost --integrator gsl-rkf45 --gsl-tolerance "
                   "1e-9,1e-3,1e-6 --output c.svg && cut -d, -f1-4,6 c.csv");
    assert_int_equal(row_count(), 3);
    for (size_t row = 0; row < 3; row++) {
        assert_relative(number_at(row, "tolerance"), pow(1e-3, (double)row + 1), 1e-12);
        assert_true(number_at(row, "absolute_error") < 10 * number_at(row, "tolerance"));
        assert_true(number_at(row, "cost_ns") > 0);
    }
}

RUN_TESTS(CASE(a_rule_converges_where_order_can_measure_it_and_its_time_is_not_ranked),
          CASE(labels_and_the_unit_stay_text_and_leave_the_data_alone),
          CASE(the_apex_error_and_its_size), CASE(the_corrections),
          CASE(the_trajectory_and_the_heat_map),
          CASE(each_engine_has_its_miss_and_the_launch_that_cancels_it), CASE(uneven_frames),
          CASE(convergence_and_rounding), CASE(rounding_names_an_engine_that_is_out_of_its_units),
          CASE(each_timing_goes_to_its_own_integrator),
          CASE(any_sweep_is_drawn_with_a_curve_for_whatever_else_varies),
          CASE(style_flags_set_the_size_the_theme_and_the_title),
          CASE(each_version_of_hyperfine_is_read_by_name),
          CASE(convergence_honours_its_flags_and_keeps_what_it_measured),
          CASE(an_adaptive_stepper_has_a_point_for_each_tolerance))
