// Files that are whole or untouched, signals, pipes and the progress line.
#include "tests/support/shell.h"

#include <pty.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

// Hours of work, so that only being stopped can end it.
#define ENDLESS "sweep --height 1:900 --time 0.4 --hz 1e5:1e6:log100000"

static void expect_only_the_earlier_file(const char *folder) {
    expect_exit(0, "ls -A %s; cat %s/*", folder, folder);
    assert_string_equal(last.out, "a.csv\nearlier\n");
}

TEST(a_file_keeps_its_mode_and_its_link) {
    expect_exit(0, "echo earlier >real.csv && chmod 640 real.csv && ln -s real.csv link.csv && "
                   "jumpbench list --output link.csv && test -L link.csv && stat -c %%a real.csv "
                   "&& head -1 real.csv");
    assert_string_equal(last.out, "640\nname,group,order,lag,summary\n");
}

TEST(a_failure_leaves_the_earlier_file) {
    expect_exit(0, "mkdir failing && echo earlier >failing/a.csv");
    expect_refusal("sweep --hz 0 --output failing/a.csv", "--hz 0");
    expect_exit(3, "ulimit -f 8; jumpbench " ENDLESS " --output failing/a.csv");
    assert_has(last.err, "cannot write failing/a.csv: File too large");
    expect_only_the_earlier_file("failing");
}

TEST(a_full_disk_or_a_bad_path_exits_with_3) {
    expect_exit(3, "jumpbench sweep --output /dev/full");
    assert_has(last.err, "No space left");
    expect_exit(3, "jumpbench " ENDLESS " --format csv >/dev/full");
    assert_has(last.err, "No space left");
    expect_exit(3, "jumpbench --help >/dev/full");
    expect_exit(3, "jumpbench " ENDLESS " --output absent/a.csv");
    assert_has(last.err, "absent/a.csv: No such file");
}

TEST(an_input_is_never_the_output) {
    expect_exit(0, "yes 16 | head -99 >log.csv");
    expect_refusal("sweep --frames log.csv --output ./log.csv", "would be lost");
    expect_refusal("sweep --frames - --output log.csv <log.csv", "would be lost");
}

TEST(an_interrupt_leaves_the_earlier_file) {
    expect_exit(0, "mkdir stopped && echo earlier >stopped/a.csv");
    const char *const commands[] = {ENDLESS " --output stopped/a.csv",
                                    "report --hz 1e5:1e6 --output stopped"};
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        expect_exit(128 + SIGINT,
                    "env --default-signal jumpbench %s & until ls -A stopped | grep -q jumpbench; "
                    "do sleep 0.05; done; "
                    "kill -INT $!; wait $!",
                    commands[i]);
        expect_only_the_earlier_file("stopped");
    }
}

TEST(a_closed_pipe_stops_the_work) {
    expect_exit(128 + SIGPIPE, "set -o pipefail; jumpbench " ENDLESS " --format csv | head -1");
    assert_string_equal(last.err, "");
    expect_exit(128 + SIGPIPE, "set -o pipefail; jumpbench " ENDLESS " --summary | true");
}

TEST(progress_shows_on_a_terminal_only) {
    expect_exit(124, "timeout 2 jumpbench " ENDLESS " --summary");
    assert_string_equal(last.err, "");
    int terminal;
    pid_t child = forkpty(&terminal, NULL, NULL, NULL);
    if (child == 0) {
        execlp("sh", "sh", "-c", "exec timeout 60 jumpbench " ENDLESS " --summary", NULL);
        _exit(1);
    }
    char shown[4096] = "";
    size_t length = 0;
    for (ssize_t count; !strstr(shown, " left") &&
                        (count = read(terminal, shown + length, sizeof shown - 1 - length)) > 0;)
        length += (size_t)count;
    kill(child, SIGTERM);
    waitpid(child, NULL, 0);
    close(terminal);
    assert_has(shown, "sweeping: 0%, ");
}

TEST(a_stream_is_appended_to_and_a_closed_one_is_not_reused) {
    expect_exit(0, "echo earlier >log; jumpbench list --output /dev/stderr 2>>log; cat log");
    assert_has(last.out, "earlier\nname");
    expect_exit(0, "jumpbench sweep --output closed.csv 2>&- && jumpbench sweep --output open.csv "
                   "&& cmp closed.csv open.csv");
}

TEST(a_sweep_that_can_start_no_thread_runs_on_its_own) {
    const char *sweep = "jumpbench sweep " JUMP " --hz 30:3000 --min-apex 2 --threads 4";
    write_file("none.c",
               "#include <errno.h>\n#include <unistd.h>\n"
               "int pthread_create(void) { write(3, \"tried\\n\", 6); return EAGAIN; }\n");
    expect_exit(0,
                "cc -shared -fPIC none.c -o none.so && %s >expected && "
                "ASAN_OPTIONS=verify_asan_link_order=0 LD_PRELOAD=./none.so %s 3>tries >got && "
                "cmp expected got && grep tried tries",
                sweep, sweep);
}

RUN_TESTS(CASE(a_file_keeps_its_mode_and_its_link), CASE(a_failure_leaves_the_earlier_file),
          CASE(a_full_disk_or_a_bad_path_exits_with_3), CASE(an_input_is_never_the_output),
          CASE(an_interrupt_leaves_the_earlier_file), CASE(a_closed_pipe_stops_the_work),
          CASE(progress_shows_on_a_terminal_only),
          CASE(a_stream_is_appended_to_and_a_closed_one_is_not_reused),
          CASE(a_sweep_that_can_start_no_thread_runs_on_its_own))
