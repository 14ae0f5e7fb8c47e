// Jitter, clamps, ticks and the replay of a log.
#include "tests/support/check.h"

TEST(jitter_is_uniform_within_its_bounds) {
    struct schedule schedule = {.jitter = 0.2, .seed = 3};
    double min = 2, max = 0, sum = 0, squares = 0, frames = 200 * 500;
    for (uint32_t trial = 0; trial < 200; trial++) {
        struct timeline timeline = schedule_timeline(&schedule, 1, trial);
        for (uint32_t frame = 0; frame < 500; frame++) {
            double dt = schedule_frame(&schedule, &timeline, frame);
            min = fmin(min, dt), max = fmax(max, dt);
            sum += dt, squares += (dt - 1) * (dt - 1);
        }
    }
    assert_near(min, 0.8001, 1e-4);
    assert_near(max, 1.1999, 1e-4);
    assert_near(sum / frames, 1, 1e-3);
    assert_relative(squares / frames, 0.2 * 0.2 / 3, 0.01);
}

RUN_TESTS(CASE(jitter_is_uniform_within_its_bounds))
