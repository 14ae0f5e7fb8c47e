// Single precision, at the origin and far from it: where a smaller step makes things worse.
#include "bench/sections/section.h"

#define RATES 36
#define FEWEST_FRAMES 20.3
#define MAX_FRAMES_SHOWN 2e5
#define FAR_HEIGHTS 300
#define ROUNDING_FLOOR 1e-8 // of the height

static struct point error_by_rate(const struct run *run, const void *floor) {
    return (struct point){.x = run->hz,
                          .y = size_above_floor(error_or_gap(run), *(const double *)floor)};
}

void write_rounding(struct report *report) {
    const struct jump *jump = &report->jump;
    struct plan plan = report->even;
    double far = plan.setup.world.ground;
    if (far == 0)
        far = pow(10, round(log10(FAR_HEIGHTS * jump->height)));
    struct values rates = {0};
    values_add_log_range(&rates, FEWEST_FRAMES / jump->airtime, MAX_FRAMES_SHOWN / jump->airtime,
                         RATES);
    plan.rates = rates;
    plan.precisions[0] = F32;
    plan.precision_count = 1;

    double floor = ROUNDING_FLOOR * jump->height;
    char *far_title = text_create("Ground at %.7g", far);
    struct axis x = {"frame rate (Hz)", true, rates.items[0] / 1.3, rates.items[RATES - 1] * 1.3};
    struct axis y = {"absolute apex error (height units)", true, floor / 2, 10 * jump->height};
    struct figure figure = {.name = "rounding",
                            .title = "The rounding floor of single precision",
                            .columns = {"hz", "absolute_error"},
                            .panels = {{"Ground at 0", x, y, {0}}, {far_title, x, y, {0}}}};
    figure.panels[1].y.label = NULL;
    for (int panel = 0; panel < 2; panel++) {
        plan.setup.world.ground = panel ? far : 0;
        plot_sweep(&figure, panel, plan, error_by_rate, &floor);
        add_floor(&figure, panel, floor);
    }
    publish(
        report, &figure,
        "Where a curve turns upwards, a smaller step makes things worse: more steps round more "
        "often. It happens sooner far from the origin, where floats are coarser, and soonest to "
        "position Verlet, which keeps its velocity in the difference of two positions. A curve "
        "ends where the jump stalls and never lands.");
    free(far_title);
    values_free(&rates);
}
