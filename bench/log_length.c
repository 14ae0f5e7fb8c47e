// Whether a frame log is long enough for a plan.
#include "bench/plan.h"

#include <math.h>

static bool some_run_fits(const struct plan *plan, const struct jump *jump) {
    for (uint64_t i = 0; i < plan_series_per_jump(plan); i++) {
        struct series series = plan_series(plan, jump, i);
        uint32_t trial = plan->first_trial;
        if (run_once(&series, plan_rate(plan, 0, trial), trial, NULL).status != PAST_LOG)
            return true;
    }
    return false;
}

bool plan_fits_log(const struct plan *plan, struct problem *problem) {
    const struct schedule *schedule = &plan->setup.world.schedule;
    for (uint64_t i = 0; schedule->log && i < plan_jump_count(plan); i++) {
        struct jump jump;
        if (!plan_jump(plan, i, &jump, problem))
            return false;
        if (some_run_fits(plan, &jump))
            continue;
        uint64_t frames = schedule_frames_left(schedule, plan->first_trial);
        return REFUSE(
            problem,
            "--frames: the log is too short for one jump to land: it has %llu frames "
            "(%.4g s), and this jump needs %.4g s and a step or two, about %.0f such "
            "frames; record for longer",
            (unsigned long long)frames, (double)frames * schedule->log_mean, jump.airtime,
            ceil((jump.airtime + 2 * schedule_typical_step(schedule, 0)) / schedule->log_mean));
    }
    return true;
}
