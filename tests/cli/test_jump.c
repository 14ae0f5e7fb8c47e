// The exact jump: solving it, and following it.
#include "tests/support/shell.h"

#include <gsl/gsl_odeiv2.h>

TEST(any_two_metrics_give_the_other_two) {
    static const char *const metrics[] = {"--height 3", "--time 400ms", "--velocity 15",
                                          "--gravity 37.5"};
    for (int first = 0; first < 4; first++) {
        for (int second = first + 1; second < 4; second++) {
            assert_int_equal(csv("solve %s %s", metrics[first], metrics[second]), 1);
            assert_near(number_at(0, "height"), 3, 1e-14);
            assert_near(number_at(0, "time"), 0.4, 1e-15);
            assert_near(number_at(0, "velocity"), 15, 1e-14);
            assert_near(number_at(0, "gravity"), 37.5, 1e-13);
            assert_string_equal(text_at(0, "speed"), "");
        }
    }
}

TEST(distance_and_speed_stand_for_time) {
    csv("solve --height 3 --apex-distance 2 --speed 5");
    assert_near(number_at(0, "velocity"), 15, 1e-14);
    csv("sweep --height 3 --time 0.4 --speed 5 --integrator rk4 --hz 60");
    assert_near(number_at(0, "jump_distance"), 4, 1e-12);
}

TEST(either_engines_signs_are_accepted) {
    csv("solve --velocity -400 --gravity 1000");
    assert_near(number_at(0, "height"), 80, 1e-12);
    csv("solve --velocity 400 --gravity -1000 --height 80.00001");
    assert_near(number_at(0, "time"), 0.4, 1e-6);
}

TEST(impossible_jumps_are_refused_with_the_reason) {
    expect_refusal("solve --velocity -4 --gravity -10", "both negative");
    expect_refusal("solve --height 3 --time 0.4 --gravity 30", "37.5");
    expect_refusal("solve --height 3", "only --height");
    expect_refusal("solve", "needs two");
    expect_refusal("solve --velocity 1 --height 5 --drag 1", "velocity above 5");
    expect_refusal("solve --time 2 --gravity 10 --quadratic-drag 1", "time below 0.4967");
    expect_refusal("solve --height 3 --time 0.4 --drag 1 --quadratic-drag 1", "one or the other");
    expect_refusal("solve --height 3 --time 0.4 --drag -1", "--drag -1: must be 0 or more");
    expect_refusal("solve --height 3 --time 1000 --drag 1000", "milder");
}

RUN_TESTS(CASE(any_two_metrics_give_the_other_two), CASE(distance_and_speed_stand_for_time),
          CASE(either_engines_signs_are_accepted),
          CASE(impossible_jumps_are_refused_with_the_reason))
