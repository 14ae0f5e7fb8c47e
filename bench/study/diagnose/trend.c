#include "bench/study/diagnose/trend.h"

#include "bench/base/memory.h"
#include "bench/base/text.h"

#include <gsl/gsl_fit.h>

#define EXPONENT_SLACK 0.15
#define MAX_PROBE_FRAMES 2e5
#define LINE_POINTS 13

// The apex and the airtime go as the rate to these powers.
static const struct {
    enum cause cause;
    double apex[2], airtime[2]; // from and to
} marks[] = {
    {CAUSE_PER_FRAME, {0, 0}, {-1, -1}},     {CAUSE_GRAVITY_WITHOUT_DT, {-1, -1}, {-1, -1}},
    {CAUSE_MOVE_WITHOUT_DT, {1, 1}, {0, 0}}, {CAUSE_LAUNCH_WITH_DT, {-2, -2}, {-1, -1}},
    {CAUSE_EXTRA_DT, {1, 1}, {1, 1}},        {CAUSE_DAMPING_WITHOUT_DT, {-1, -0.45}, {-0.45, 0}},
};

static bool is_within(double power, const double *range) {
    return power > range[0] - EXPONENT_SLACK && power < range[1] + EXPONENT_SLACK;
}

// Far above the design rate the lag and the frames fade, and only a misplaced dt still shows.
static enum cause cause_by_scaling(struct check *check, const struct integrator *loop, double hold,
                                   double *powers) {
    double design = check->settings.design_hz, measures[2][MEASURE_COUNT];
    double high = fmin(64 * design, MAX_PROBE_FRAMES / check_hop(check, hold)->measures[AIRTIME]);
    check_run(check, loop, high / 4, hold, measures[0]);
    check_run(check, loop, high, hold, measures[1]);
    for (enum measure measure = APEX; measure <= AIRTIME; measure++)
        powers[measure] = log(measures[1][measure] / measures[0][measure]) / log(4);
    for (size_t i = 0; i < COUNT_OF(marks); i++)
        if (is_within(powers[APEX], marks[i].apex) &&
            is_within(powers[AIRTIME], marks[i].airtime) &&
            !(marks[i].cause == CAUSE_PER_FRAME && loop->rule && loop->rule->reads[REGISTER_DT]))
            return marks[i].cause;
    return CAUSE_UNKNOWN;
}

// Whether the apex lies on a line against dt, from half the design rate to four times it.
static bool is_in_step_with_dt(struct check *check, const struct integrator *loop, double hold) {
    double steps[LINE_POINTS], apexes[LINE_POINTS], measures[MEASURE_COUNT], intercept, slope,
        unused, squares;
    for (int i = 0; i < LINE_POINTS; i++) {
        steps[i] = (0.25 + 1.75 * i / (LINE_POINTS - 1)) / check->settings.design_hz;
        check_run(check, loop, 1 / steps[i], hold, measures);
        apexes[i] = measures[APEX];
    }
    gsl_fit_linear(steps, 1, apexes, 1, LINE_POINTS, &intercept, &slope, &unused, &unused, &unused,
                   &squares);
    return sqrt(squares / LINE_POINTS) < 0.05 * fabs(slope) * (steps[LINE_POINTS - 1] - steps[0]);
}

struct finding *trend_find_cause(struct diagnosis *diagnosis, const struct integrator *loop,
                                 const struct drift *drift, unsigned line, bool partly_mended) {
    struct check *check = &diagnosis->check;
    const struct miss *worst = &drift->worst[APEX];
    struct harm harm = check_harm_of(check, drift);
    double loss = check_sampling_loss(check, worst->hold, worst->hz), powers[MEASURE_COUNT];
    struct finding *finding = NULL;
    if (drift->is_off[APEX] && worst->error < 0 && loss > -0.7 * worst->error) {
        finding = diagnose_add(diagnosis, CAUSE_FRAME_TIMING, line, harm);
        finding->fault = "has frames too long for so short a jump, as its apex falls between two";
        finding->evidence = text_create("At %.6g Hz, even frames on its own arc would lose %s.",
                                        worst->hz, text_percent(loss).text);
    }
    if (finding || partly_mended || drift_holds(drift))
        return finding;
    enum cause cause = cause_by_scaling(check, loop, harm.hold, powers);
    if (cause != CAUSE_UNKNOWN) {
        finding = diagnose_add(diagnosis, cause, 0, harm);
        finding->evidence = text_create("At high rates its height goes as the rate to the power "
                                        "%.1f, and its airtime to the power %.1f.",
                                        round(10 * powers[APEX]) / 10 + 0.0,
                                        round(10 * powers[AIRTIME]) / 10 + 0.0);
    } else if (drift->is_off[APEX] && is_in_step_with_dt(check, loop, worst->hold)) {
        finding = diagnose_add(diagnosis, CAUSE_LAG, line, harm);
    }
    return finding;
}
