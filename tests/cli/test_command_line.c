// The public contract: columns, formats, refusals and exit codes.
#include "tests/support/shell.h"

TEST(columns_keep_their_names) {
    static const char *const cases[][2] = {
        {"solve --height 3 --time 0.4", "height,time,velocity,gravity,apex_distance,speed"},
        {"list", "name,group,order,lag,summary"},
        {"trace", "integrator,correction,hz,frame,t,y,v,exact_y,precision,trial"},
        {"verify", "claim,cases,worst,limit,result"},
        {"time --repeats 1",
         "integrator,ns_per_step,spread_ns,min_ns,max_ns,evaluations,precision"},
        {"order", "integrator,declared_order,observed_order"},
        {"tune --height 3 --time 0.4", "integrator,hz,velocity,gravity,apex,apex_frame"},
        {"choose --hz 60", "integrator,precision,correction,worst_error,sampling_error,jitter_"
                           "error,evaluations,ns_per_step,meets,arc_error,airtime_error"},
        {"sweep --summary", "integrator,precision,correction,height,time,runs,misses,min_apex,mean_"
                            "apex,max_apex,worst_error,worst_hz"},
        {"sweep",
         "integrator,precision,correction,height,time,velocity,gravity,drag,quadratic_drag,fall_"
         "gravity,"
         "ground,jitter,seed,tick,max_dt,gsl_tolerance,hz,dt,trial,launch,apex,apex_frame,apex_"
         "time,"
         "apex_velocity,apex_error,predicted_error,closed_form_error,integration_error,shown_apex,"
         "frames,airtime,airtime_error,jump_distance,evaluations,status,capped"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_true(csv("%s", cases[i][0]) > 0);
        last.out[strcspn(last.out, "\n")] = '\0';
        assert_string_equal(last.out, cases[i][1]);
    }
}

TEST(rows_nest_jump_integrator_precision_correction_and_step) {
    assert_int_equal(csv("sweep --height 1,2 --time 0.4 --integrator rk4,verlet --precision "
                         "f64,f32 --correction none,matched --hz 30,60"),
                     32);
    for (size_t row = 0; row < 32; row++) {
        assert_string_equal(text_at(row, "height"), row & 16 ? "2" : "1");
        assert_string_equal(text_at(row, "integrator"), row & 8 ? "velocity-verlet" : "rk4");
        assert_string_equal(text_at(row, "precision"), row & 4 ? "f32" : "f64");
        assert_string_equal(text_at(row, "correction"), row & 2 ? "matched" : "none");
        assert_string_equal(text_at(row, "hz"), row & 1 ? "60" : "30");
    }
    assert_string_equal(text_at(0, "time"), "0.4");
    assert_string_equal(text_at(0, "dt"), "0.03333333333333333");
    assert_string_equal(last.err, "");
}

TEST(a_row_describes_its_run) {
    csv("sweep --integrator semi-implicit-euler --hz 10 --correction half-step --speed 2");
    static const struct {
        const char *column;
        double value;
    } cells[] = {{"launch", 16.875},       {"apex_frame", 4},        {"apex_time", 0.4},
                 {"apex_velocity", 1.875}, {"integration_error", 0}, {"airtime", 0.8},
                 {"airtime_error", 0},     {"jump_distance", 1.6}};
    for (size_t i = 0; i < COUNT_OF(cells); i++)
        assert_near(number_at(0, cells[i].column), cells[i].value, 1e-12);
    assert_has(last.err, "using --height 3 --time 0.4");
}

TEST(the_table_and_json_show_the_same_run) {
    expect_exit(0, "jumpbench sweep --integrator semi-implicit-euler --hz 60 | tr -s ' '");
    assert_has(last.out,
               "semi-implicit-euler none 60 2.875000 -0.125000 -0.125000 -4.17% -4.17% ok\n");
    expect_exit(0, "jumpbench solve --height 2 --time 0.5 --output a.JSON && cat a.JSON");
    assert_string_equal(last.out, "[\n{\"height\": 2, \"time\": 0.5, \"velocity\": 8, \"gravity\": "
                                  "16, \"apex_distance\": null, \"speed\": null}\n]\n");
}

TEST(bounds_set_the_exit_code_and_name_the_worst_run) {
    const char *sweep =
        "jumpbench sweep --height 3 --time 0.4 --integrator semi-implicit-euler --hz 60,30";
    expect_exit(0, "%s --min-apex 2.7 --max-apex 2.9", sweep);
    expect_exit(1, "%s --min-apex 2.7500001", sweep);
    expect_exit(1, "%s --min-apex 2.7500001 --summary --format csv", sweep);
    assert_near(number_at(0, "misses"), 1, 0);
    expect_exit(1, "%s --min-apex 2.8", sweep);
    assert_has(last.err, "at 30 Hz: apex 2.75, which is 0.05 below --min-apex 2.8");
    expect_exit(1, "%s --max-apex 2.8", sweep);
    assert_has(last.err, "at 60 Hz: apex 2.875, which is 0.075 above --max-apex 2.8");
    expect_exit(1, "%s,4 --drag 9 --max-apex 100", sweep);
    assert_has(last.err, "no apex (diverged)");
    expect_refusal("sweep --min-apex 2.9", "needs two");
}

TEST(bad_input_gets_one_line_and_no_output) {
    static const char *const cases[][2] = {
        {"sweep --hz nan", "--hz nan: 'nan' is not a finite number"},
        {"sweep --height inf --time 1", "--height inf"},
        {"sweep --dt 0", "--dt 0: must be above 0"},
        {"sweep --height -3 --time 1", "--height -3: must be above 0"},
        {"sweep --hz 60x", "--hz 60x"},
        {"sweep --hz 240:20", "backwards"},
        {"sweep --hz $'6\\n0'", "--hz 6 0"},
        {"sweep --hz 60 --dt 0.1", "one or the other"},
        {"sweep --hz 60 --hz 30", "once"},
        {"sweep --hz", "--hz needs a value"},
        {"sweep --hz --summary", "--hz needs a value"},
        {"sweep --summary=1", "takes no value"},
        {"sweep 60", "unexpected '60'"},
        {"sweep --hieght 3", "did you mean --height?"},
        {"swep", "did you mean sweep?"},
        {"solve --hz 60", "solve does not take --hz"},
        {"solve --height 1,2 --time 1", "one value"},
        {"sweep --integrator velocity-verlt", "did you mean velocity-verlet?"},
        {"sweep --integrator godot",
         "godot-rigid (RigidBody2D, which falls short) or godot-character"},
        {"sweep --integrator plugins", "--plugin"},
        {"sweep --correction half", "did you mean half-step?"},
        {"sweep --launch 15 --correction none", "one or the other"},
        {"sweep --format xml", "table, csv, json"},
        {"sweep --jitter 1", "below 1"},
        {"sweep --trials 5", "--jitter or --frames"},
        {"sweep --jitter 0.1 --trials 0", "whole number"},
        {"sweep --seed -1", "whole number"},
        {"sweep --threads 1.5", "whole number"},
        {"sweep --process game", "--frames FILE"},
        {"choose --within 0%", "above 0"},
        {"sweep --hz 1e8", "1e7 frames"},
        {"sweep --tick 1e8", "--tick 100000000"},
        {"sweep --hz 1:2000000", "at most 1000000 values"},
        {"sweep --height 1:1000 --time 1:1000 --hz 1:1000", "1e9 runs"},
        {"sweep --height 1,5 --velocity 2 --drag 1", "no jump has --height 5"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        expect_refusal(cases[i][0], cases[i][1]);
}

TEST(every_example_in_the_help_runs) {
    expect_exit(0,
                "for command in $(jumpbench --help | sed -n 's/^  \\([a-z][a-z]*\\) .*/\\1/p'); do "
                "jumpbench $command --help | grep '^  jumpbench' || exit 1; done >examples");
    expect_exit(0, "grep -c . examples");
    assert_true(strtol(last.out, NULL, 10) >= 20);
    // A diagnosis exits with 1 when it finds something.
    expect_exit(0, "cp " EXAMPLES "short-hop.rule player.rule && sed -i '/ diagnose /s/$/ || test "
                   "$? = 1/' examples && bash -e examples >/dev/null");
    expect_exit(0, "jumpbench help --help");
    expect_exit(0, "jumpbench --version | grep -Ex 'jumpbench [0-9]+\\.[0-9]+\\.[0-9]+'");
}

TEST(every_setting_is_an_axis_and_is_shown_where_it_varies) {
    const char *sweep =
        "sweep " JUMP " --drag 0,0.5,2 --fall-gravity 1,2 --ground 0,10 --hz 60 --integrator rk4";
    assert_int_equal(csv("%s --summary", sweep), 12);
    assert_near(number_at(7, "drag"), 0.5, 0);
    assert_near(number_at(7, "fall_gravity"), 2, 0);
    assert_near(number_at(7, "ground"), 10, 0);
    expect_exit(0, "jumpbench %s | head -1 | tr -s ' '", sweep);
    assert_has(last.out, "drag fall_gravity ground");
    assert_lacks(last.out, "tick");
}

TEST(columns_are_picked_and_ordered_in_any_format) {
    const char *sweep =
        "jumpbench sweep " JUMP " --hz 60 --integrator semi-implicit-euler --columns apex,hz";
    expect_exit(0, "%s --output a.md && %s --output a.tex && cat a.md a.tex", sweep, sweep);
    assert_string_equal(
        last.out,
        "| apex | hz |\n|---:|---:|\n| 2.875000 | 60 |\n\\begin{tabular}{rr}\n\\hline\napex & hz "
        "\\\\\n\\hline\n2.875000 & 60 \\\\\n\\hline\n\\end{tabular}\n");
    csv("solve " JUMP " --columns gravity,height");
    assert_string_equal(last.out, "gravity,height\n37.5,3\n");
    expect_refusal("list --columns nme", "did you mean name?");
}

TEST(a_likely_slip_gets_a_note_and_plain_input_gets_none) {
    static const char *const cases[][2] = {{"--height 3 --gravity 9,81", "9.81"},
                                           {JUMP " --hz 59,94", "59.94"},
                                           {JUMP " --dt 8,16,33ms", "it is 8 s"},
                                           {JUMP " --max-dt 33", "it is 33 s"},
                                           {JUMP " --correction-dt 1/60", "--correction-dt"},
                                           {JUMP " --seed 3", "--seed"},
                                           {JUMP " --hz 30,60", NULL},
                                           {JUMP " --max-dt 33ms --jitter 0.1 --seed 3", NULL}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        csv("sweep %s", cases[i][0]);
        if (cases[i][1])
            assert_has(last.err, cases[i][1]);
        else
            assert_string_equal(last.err, "");
    }
    expect_refusal("sweep " JUMP " --dt 8ms:33ms --min-apex 2.9", "8ms:33ms:1ms");
    expect_exit(1, "jumpbench sweep " JUMP
                   " --dt 8ms:33ms:1ms --min-apex 2.9 --integrator semi-implicit-euler");
    assert_has(last.err, "20 of 26 runs miss");
}

RUN_TESTS(CASE(columns_keep_their_names),
          CASE(rows_nest_jump_integrator_precision_correction_and_step),
          CASE(a_row_describes_its_run), CASE(the_table_and_json_show_the_same_run),
          CASE(bounds_set_the_exit_code_and_name_the_worst_run),
          CASE(bad_input_gets_one_line_and_no_output), CASE(every_example_in_the_help_runs),
          CASE(every_setting_is_an_axis_and_is_shown_where_it_varies),
          CASE(columns_are_picked_and_ordered_in_any_format),
          CASE(a_likely_slip_gets_a_note_and_plain_input_gets_none))
