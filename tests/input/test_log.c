// Frame-time logs, in each tool's form and saved in each way.
#include "bench/input/frame_log.h"
#include "tests/support/shell.h"

#define PRESENTMON "Application,ProcessID,SwapChainAddress,Dropped,"
#define GAME "game.exe,12,0xA,0,"
#define DESKTOP "dwm.exe,4,0xB,0,"

#define NO_LOG_OPTIONS ((struct log_options){.unit = UNKNOWN_UNIT, .kind = UNKNOWN_KIND})

static struct frame_log log_read;
static struct error error;

static bool read_file(FILE *in, struct log_options options) {
    frame_log_free(&log_read);
    bool read = frame_log_read(&log_read, in, &options, &error);
    fclose(in);
    return read;
}

static bool read_text(const char *text, struct log_options options) {
    return read_file(fmemopen((void *)text, strlen(text), "r"), options);
}

// Every good log here holds 16.5, 20.25 and 12 ms.
static void expect_three_frames(bool read, const char *text) {
    if (!read || log_read.frames.count != 3)
        fail_msg("%s gave: %s", text, read ? log_read.description : error.text);
    assert_near(log_read.frames.items[0], 0.0165, 1e-15);
    assert_near(log_read.frames.items[1], 0.02025, 1e-15);
    assert_near(log_read.frames.items[2], 0.012, 1e-15);
}

static const char *const forms[] = {
    PRESENTMON "MsBetweenPresents,MsInPresentAPI\n" GAME "16.5,0.1\n" GAME "20.25,NA\n" GAME
               "12,0.1\n",
    PRESENTMON "CPUStartTime,FrameTime\n" GAME "1,16.5\n" GAME "2,20.25\n" GAME "3,12\n",
    "//Game=game.exe\n//Frames=3\n" PRESENTMON "MsBetweenPresents\n" GAME "16.5\n" GAME
    "20.25\n" GAME "12\n",
    ("os,cpu,ram\nLinux,Some "
     "CPU,16000000\nfps,frametime,elapsed\n60.6,16500,16500000\n49.4,20250,36750000\n83.3,12000,"
     "48750000\n"),
    "v1\n0.8.0\n---SYSTEM INFO---\nos,ram\nLinux,16\n---FRAME "
    "METRICS---\nfps,frametime\n60.6,16.5\n49.4,20.25\n83.3,12\n",
    "Frame, Time (ms)\n    1,     0.000\n    2,    16.500\n    3,    36.750\n    4,    48.750\n",
    "frame,frametime,scene\n1,0.0165,cave\n2,0.02025,cave\n3,0.012,cave\n",
    "t,dt_us\n0,16500\n1,20250\n2,12000\n",
    "16.5\n20.25\n12\n",
    "0.0165\n0.02025\n1.2e-2",
    "16500\n20250\n12000\n",
    "delta\n16.5\n20.25\n12\n",
};

TEST(each_tools_form_is_recognised_however_it_is_saved) {
    static const char *const savers[] = {
        "cat",
        "(printf '\\xef\\xbb\\xbf'; cat)",
        "sed 's/$/\\r/' | iconv -t UTF-16",
        "iconv -t UTF-16BE",
        "tr '\\n' '\\r'",
        "tr , ';'",
        "tr , '\\t'",
        "tr ,. ';,'",
        "sed -E 's/[^,]+/\"&\"/g'",
        "sed -E 's/[^,]+/\"&\"/g; s/([0-9])\\.([0-9])/\\1,\\2/g'",
        "sed -E 's/[^,]+/  & /g'",
        "tr a-z A-Z",
        "tr A-Z a-z",
        "sed 's/$/\\n\\n,,/'",
        "(echo 'Capture of level 2, by the frame time tool'; echo 2024-05-01; cat)",
        "sed '2~2s/$/,,/'",
    };
    for (size_t i = 0; i < COUNT_OF(forms) * COUNT_OF(savers); i++) {
        const char *saver = savers[i % COUNT_OF(savers)];
        write_file("form", forms[i / COUNT_OF(savers)]);
        expect_exit(0, "cat form | %s | tee saved", saver);
        expect_three_frames(read_file(fopen("saved", "r"), NO_LOG_OPTIONS), last.out);
    }
}

TEST(odd_rows_are_skipped_or_folded_and_counted) {
    static const char *const cases[][2] = {
        {"n,dt\n1,16.5\n2,NA\n3,\n4\n5,0\n6,20.25\n7,12,extra\n", "skipped 4"},
        {"NA\n16.5\n0\n# level 2\n20.25\n12\n", "skipped 2"},
        {"Frame,Time (ms)\n1,0\n2,16.5\n3,16.5\n4,36.75\n5,48.75\n", "skipped 1"},
        {"note,dt\n\"two\nlines\",16.5\n\"a, b\",20.25\nnote,dt\n,12\n", "read 3 frames"},
        {"frame dt\n1   16.5\n2 20.25\n3 12\n", "column dt"},
        {"dt: 16.5\ndt: 20.25\ndt: 12\n", "column 2"},
        {"frame,Delta [\xC2\xB5s]\n1,16500\n2,20250\n3,12000\n", "in us:"},
        {"FrameType,MsBetweenPresents\nApplication,16.5\nIntel "
         "XeSS-FG,10\nApplication,10.25\nApplication,12\n",
         "folded 1"},
        {"FrameType,MsBetweenPresents\nApplication,16.5\nAMD "
         "AFMF,20.25\nApplication,20.25\nApplication,12\n",
         "read 3 frames"},
        {"n,dt_ms\n1,16.5\n2,20.25\n3,12\nTotal,48.75\nAverage,16.25\n", "read 3 frames"},
        {"EVENTS,FrameTime\n,16.5\n,20.25\n,12\nEVENTS,FrameTime\n[key],1,[line],\" \"a\"\"\n",
         "read 3 frames"},
        {"n,process,delta\n1,2,16.5\n2,9,20.25\n3,2,12\n", "column delta"},
        {"Application,7,MsBetweenPresents\ngame,1,16.5\ngame,2,20.25\ngame,3,12\n",
         "column MsBetweenPresents"},
        {"\xEF\xBB\xBF{\"Runs\": [{\"CaptureData\": {\"MsBetweenPresents\": [16.5, 20.25]}}, "
         "{\"CaptureData\": {\"MsBetweenPresents\": [12]}}]}",
         "read 3 frames"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        expect_three_frames(read_text(cases[i][0], NO_LOG_OPTIONS), cases[i][0]);
        assert_has(log_read.description, cases[i][1]);
        assert_null(log_read.warning);
    }
}

TEST(the_game_is_taken_before_the_desktop) {
    const char *text =
        PRESENTMON "MsBetweenPresents\n" DESKTOP "8\n" GAME "16.5\n" DESKTOP "8\n"
                   "chat.exe,7,0xC,0,33\n" DESKTOP
                   "8\ngame.exe,12,0xA,1,20.25\ngame.exe,12,0xD,0,5\n" DESKTOP "8\n" GAME "12\n";
    expect_three_frames(read_text(text, NO_LOG_OPTIONS), text);
    assert_has(log_read.description,
               "read 3 frames of game.exe (id 12) from column MsBetweenPresents, in ms: mean "
               "16.2500 ms, longest 20.2500 ms");
    assert_has(log_read.description,
               "dwm.exe (id 4) with 4, chat.exe (id 7) with 1, another swap chain");
    struct log_options options = NO_LOG_OPTIONS;
    const char *const names[] = {"chat.exe", "CHAT", "7"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        options.process = names[i];
        assert_true(read_text(text, options));
        assert_near(log_read.frames.items[0], 0.033, 0);
    }
    options.process = "cha";
    assert_false(read_text(text, options));
    assert_has(error.text, "use one of dwm.exe");
}

TEST(samples_are_not_passed_off_as_frames) {
    assert_true(read_text(
        "fps,frametime,elapsed\n60,16.6,100000000\n60,16.7,200000000\n60,16.6,300000000\n",
        NO_LOG_OPTIONS));
    assert_has(log_read.warning, "samples, not consecutive frames");
}

TEST(a_header_fixes_the_unit_where_the_median_would_not) {
    assert_true(read_text(PRESENTMON "FrameTime\n" GAME "0.15\n" GAME "0.16\n", NO_LOG_OPTIONS));
    assert_near(log_read.frames.items[0], 0.00015, 1e-18);
    assert_true(read_text("fps,frametime\n2000,500\n2500,400\n", NO_LOG_OPTIONS));
    assert_near(log_read.frames.items[0], 0.0005, 1e-18);
}

TEST(doubt_is_refused_with_the_flag_or_the_line) {
    static const char *const cases[][2] = {
        {"500\n510\n490\n", UNIT_OPTION},
        {"0.5\n0.51\n", UNIT_OPTION},
        {"a,b\n16.5,3.5\n17.5,4.5\n", COLUMN_OPTION},
        {"1,16.5\n2,17.5\n", COLUMN_OPTION},
        {"1,16\n2,17\n3,16\n", COLUMN_OPTION},
        {"dt,frametime\n16,17\n", "more than one column"},
        {"fps\n60\n59\n", "frame rates"},
        {"current_fps\n60\n59\n", "frame rates"},
        {"{\"Runs\": [", "JSON"},
        {"16.5\n\n-3\n", "line 3: the time '-3' is negative"},
        {"16.5\r\n1x.2\r\n", "line 2"},
        {"16.5x\n17\n", "line 1"},
        {"NaN\n17\n", "line 1"},
        {"#DIV/0!\n17\n", "line 1"},
        {"16.5\n17 18\n", "line 2"},
        {"16.5\n1,234.5\n", "line 2"},
        {"dt\nabc\n17\n", "line 2"},
        {"n,dt\n1,16\n2,inf\n", "line 3"},
        {"n,dt\n1,16\n2,1e300\n", "line 3"},
        {"16.5\n17,5\n", "another decimal mark"},
        {"n,dt\n1,16,5\n2,17,5\n", "decimal commas"},
        {"n,dt\n\"1,16\n2,17\n", "line 2 opens a quote"},
        {"Frame,Time (ms)\n1,0\n2,20\n3,10\n", "line 4"},
        {"n,dt\n1,0\n2,NA\n", "no frame times"},
        {"hello\n", "no frame times"},
        {"\n", "no frame times"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        if (read_text(cases[i][0], NO_LOG_OPTIONS))
            fail_msg("%s gave: %s", cases[i][0], log_read.description);
        assert_has(error.text, cases[i][1]);
    }
}

TEST(flags_settle_the_doubt) {
    expect_exit(0, "for i in {1..40}; do echo $i,500,3; done >bare.csv; (echo n,Step,b; cat "
                   "bare.csv) >named.csv");
    csv("sweep --frames bare.csv --frames-column 2 --frames-unit ms");
    assert_near(number_at(0, "dt"), 0.5, 0);
    csv("sweep --frames named.csv --frames-column step --frames-unit ms");
    assert_near(number_at(0, "dt"), 0.5, 0);
    expect_refusal("sweep --frames named.csv --frames-column nope", "(n, Step, b)");
    expect_exit(0, "seq 5000 20 7000 >clock.txt; seq 1 100 >counter.txt");
    expect_refusal("sweep --frames clock.txt", "--frames-kind");
    expect_refusal("sweep --frames counter.txt", "--frames-kind");
    csv("sweep --frames clock.txt --frames-kind timestamps");
    assert_near(number_at(0, "dt"), 0.02, 0);
}

TEST(limits_and_non_logs_are_refused) {
    expect_exit(
        0,
        "truncate -s 1025M huge.csv; (echo 16; yes 1 | tr -d '\\n' | head -c 1048577) >long.csv");
    expect_refusal("sweep --frames huge.csv", "1 GiB");
    expect_refusal("sweep --frames long.csv", "line 2 is over the limit of 1 MiB");
    expect_refusal("sweep --frames /dev/zero", "not text");
    expect_refusal("sweep --frames .", "directory");
    expect_refusal("sweep --frames absent.csv", "absent.csv: No such file");
}

TEST(a_clock_that_restarts_is_not_taken_for_frame_lengths) {
    expect_exit(0, "(seq 20 20 2000; seq 20 20 2000) >clock.txt");
    expect_refusal("sweep --frames clock.txt", "line 101");
    csv("sweep --frames clock.txt --frames-kind timestamps --frames-unit ms --summary --integrator "
        "semi-implicit-euler");
    assert_near(number_at(0, "min_apex"), 2.85, 1e-12);
    assert_near(number_at(0, "max_apex"), 2.85, 1e-12);
}

TEST(names_in_any_script_fold_their_case_and_are_told_apart) {
    const char *text = "Номер,Шаг\n1,16.5\n2,20.25\n3,12\n";
    struct log_options options = NO_LOG_OPTIONS;
    options.column = "шаг";
    expect_three_frames(read_text(text, options), text);
    options.column = "Час";
    assert_false(read_text(text, options));
}

TEST(nanoseconds_and_afterburners_samples) {
    struct log_options options = NO_LOG_OPTIONS;
    options.unit = NANOSECONDS;
    expect_three_frames(read_text("16500000\n20250000\n12000000\n", options), "nanoseconds");
    assert_false(read_text("00, 01-05-2024 10:00:00, Hardware monitoring log v1.6\n02, 01-05-2024 "
                           "10:00:00, Framerate, Frametime\n80, 01-05-2024 10:00:01, 60.0, "
                           "16.6\n80, 01-05-2024 10:00:02, 59.0, 16.9\n",
                           NO_LOG_OPTIONS));
    assert_has(error.text, "samples");
}

TEST(far_fewer_simulated_frames_than_presents_get_a_warning) {
    expect_exit(0, "(echo MsBetweenPresents,MsBetweenSimulationStart; for i in {1..80}; do echo "
                   "8,16; echo 8,NA; done) >log.csv");
    assert_true(read_file(fopen("log.csv", "r"), NO_LOG_OPTIONS));
    assert_has(log_read.warning, "MsBetweenSimulationStart");
}

TEST(a_stray_quote_never_swallows_rows) {
    const char *text = "note,dt_ms\n\"big\" boss,16.5\nroom,20.25\n5\" disk,12\n";
    expect_three_frames(read_text(text, NO_LOG_OPTIONS), text);
    text = "dt_ms,note\n16.5,\"two\nlines\"\n20.25,\"a\" or \"b\" now\n12,\"x\"\n";
    expect_three_frames(read_text(text, NO_LOG_OPTIONS), text);
    assert_false(
        read_text("dt_ms,note\n16.5,\"big boss\n90,room\n12,disk 5\"\n16,\n", NO_LOG_OPTIONS));
    assert_has(error.text, "line 2 opens a quote");
}

TEST(a_header_is_read_in_any_encoding) {
    const char *text = "Frame time (\xB5s)\n16500\n20250\n12000\n";
    expect_three_frames(read_text(text, NO_LOG_OPTIONS), text);
    assert_has(log_read.description, "(µs), in us:");
    static const char *const texts[] = {"dt_\xB5s\n16500\n20250\n12000\n",
                                        "frame,delta time in µs\n1,16500\n2,20250\n3,12000\n",
                                        "\xCA\xE0\xE4\xF0;dt_ms\n1;16,5\n2;20,25\n3;12\n",
                                        "\xEF\xBB\xBFnote,dt_ms\ncaf\xE9,16.5\n,20.25\n,12\n"};
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        expect_three_frames(read_text(texts[i], NO_LOG_OPTIONS), texts[i]);
}

RUN_TESTS(CASE(each_tools_form_is_recognised_however_it_is_saved),
          CASE(odd_rows_are_skipped_or_folded_and_counted),
          CASE(the_game_is_taken_before_the_desktop), CASE(samples_are_not_passed_off_as_frames),
          CASE(a_header_fixes_the_unit_where_the_median_would_not),
          CASE(doubt_is_refused_with_the_flag_or_the_line), CASE(flags_settle_the_doubt),
          CASE(limits_and_non_logs_are_refused),
          CASE(a_clock_that_restarts_is_not_taken_for_frame_lengths),
          CASE(names_in_any_script_fold_their_case_and_are_told_apart),
          CASE(nanoseconds_and_afterburners_samples),
          CASE(far_fewer_simulated_frames_than_presents_get_a_warning),
          CASE(a_stray_quote_never_swallows_rows), CASE(a_header_is_read_in_any_encoding))
