// How long each frame lasts, and how long a step the game takes for it.
#pragma once

#include "bench/base/values.h"

#include <stdint.h>

// All zero means even steps at the nominal rate.
struct schedule {
    double jitter;
    uint64_t seed;
    double hitch;             // the length of frame n in trial n, counting from 1; trial 0 has none
    const struct values *log; // recorded frame times in seconds, in place of a rate
    double log_mean, log_longest; // after the clamp
    double max_dt;
    double tick_hz;
    double phase; // the share of a tick that has passed when the press is first seen
};

// A press can fall anywhere between two ticks. The first two phases are the extremes, which are all
// that matter to a loop that is wholly on its tick.
enum { EXTREME_PHASES = 2, PHASE_COUNT = 9 };
extern const double schedule_phases[PHASE_COUNT];

// With its clamp and its tick, on even frames.
static inline struct schedule schedule_made_even(const struct schedule *schedule) {
    return (struct schedule){.max_dt = schedule->max_dt, .tick_hz = schedule->tick_hz};
}

// Set `max_dt` first.
void schedule_use_log(struct schedule *schedule, const struct values *log);

// One trial's frames. They depend on nothing else, so every integrator meets the same ones.
struct timeline {
    double dt; // nominal
    uint64_t noise_key;
    uint32_t trial;
};

#define GOLDEN_RATIO_64 0x9e3779b97f4a7c15U

// SplitMix64's finaliser. Hashing a counter gives any frame directly, in any order, on any thread.
// It is a macro so that it serves vectors too.
#define SCRAMBLE(bits)                                                                             \
    do {                                                                                           \
        (bits) = ((bits) ^ ((bits) >> 30)) * 0xbf58476d1ce4e5b9U;                                  \
        (bits) = ((bits) ^ ((bits) >> 27)) * 0x94d049bb133111ebU;                                  \
        (bits) ^= (bits) >> 31;                                                                    \
    } while (0)

static inline uint64_t schedule_scramble(uint64_t bits) {
    SCRAMBLE(bits);
    return bits;
}

// Of one stream of noise among those of a seed.
static inline uint64_t schedule_noise_key(uint64_t seed, uint64_t stream) {
    return schedule_scramble(schedule_scramble(seed + GOLDEN_RATIO_64) + stream);
}

// Uniform in [0, 1).
static inline double schedule_noise_at(uint64_t key, uint64_t counter) {
    return (double)(int64_t)(schedule_scramble(key + (counter + 1) * GOLDEN_RATIO_64) >> 11) *
           0x1p-53;
}

static inline struct timeline schedule_timeline(const struct schedule *schedule, double dt,
                                                uint32_t trial) {
    struct timeline timeline = {.dt = dt, .trial = trial};
    if (schedule->jitter > 0)
        timeline.noise_key = schedule_noise_key(schedule->seed, trial);
    return timeline;
}

static inline double schedule_clamp(const struct schedule *schedule, double dt) {
    return schedule->max_dt > 0 && dt > schedule->max_dt ? schedule->max_dt : dt;
}

// The frames that a trial can draw on.
static inline uint64_t schedule_frames_left(const struct schedule *schedule, uint32_t trial) {
    return schedule->log ? schedule->log->count - trial : UINT64_MAX;
}

// Frames count from 0. Lanes step past their landing, so the end of a log repeats its last frame.
static inline double schedule_frame(const struct schedule *schedule,
                                    const struct timeline *timeline, uint64_t frame) {
    double dt = timeline->dt;
    if (schedule->log) {
        uint64_t index = timeline->trial + frame, last = schedule->log->count - 1;
        dt = schedule->log->items[index < last ? index : last];
    } else if (schedule->hitch > 0 && frame + 1 == timeline->trial) {
        dt = schedule->hitch;
    } else if (schedule->jitter > 0) {
        dt *= 1 + schedule->jitter * (2 * schedule_noise_at(timeline->noise_key, frame) - 1);
    }
    return schedule_clamp(schedule, dt);
}

static inline double schedule_step(const struct schedule *schedule, const struct timeline *timeline,
                                   uint64_t step) {
    return schedule->tick_hz > 0 ? 1 / schedule->tick_hz : schedule_frame(schedule, timeline, step);
}

static inline bool schedule_has_even_frames(const struct schedule *schedule) {
    return !schedule->log && schedule->jitter == 0 && schedule->hitch == 0;
}

static inline bool schedule_has_even_steps(const struct schedule *schedule) {
    return schedule->tick_hz > 0 || schedule_has_even_frames(schedule);
}

// The mean length of a frame, and of a step, at a nominal `dt`.
static inline double schedule_typical_frame(const struct schedule *schedule, double dt) {
    return schedule->log ? schedule->log_mean : schedule_clamp(schedule, dt);
}

static inline double schedule_typical_step(const struct schedule *schedule, double dt) {
    return schedule->tick_hz > 0 ? 1 / schedule->tick_hz : schedule_typical_frame(schedule, dt);
}

// The time at which step number `steps` ends.
double schedule_time(const struct schedule *schedule, const struct timeline *timeline,
                     uint32_t steps);

bool schedule_has_step_above(const struct schedule *schedule, const struct timeline *timeline,
                             uint32_t steps, double limit);

// The first frame that sees the button up, which is never the one that sees the press.
struct release {
    uint64_t frame;
    double time; // at which that frame starts
};
struct release schedule_release(const struct schedule *schedule, const struct timeline *timeline,
                                double hold);
// How many steps see the button down, or HELD_THROUGHOUT if the first `most` all do. On a tick
// that may be none.
uint32_t schedule_held_steps(const struct schedule *schedule, const struct timeline *timeline,
                             double hold, uint32_t most);
// Whether a trial's frames last for `duration`.
bool schedule_lasts(const struct schedule *schedule, const struct timeline *timeline,
                    double duration);
