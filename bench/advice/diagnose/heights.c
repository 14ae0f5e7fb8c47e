// A diagnosis from heights alone. Each cause gives the apex its own curve against the rate f, and
// those that fit are named.
#include "bench/advice/diagnose/diagnose.h"
#include "bench/base/text.h"

#define SHAPES 2000
#define LAG_SLACK 0.04
#define SMOOTH_RATES 5
#define SMOOTH_MISFIT 0.002
#define SNAPPING_SPREAD 1.5 // the highest jump over the lowest

// The apex is some height times curve(f/f₀, shape), where f₀ is the lowest rate seen.
struct model {
    enum cause cause;
    double (*curve)(double rate, double shape);
    double min_shape, max_shape; // what real loops show
    double slack;                // for what the curve leaves out, as a share
    const char *words;
};

static double lagging(double rate, double shape) {
    return 1 - shape / rate;
}

static double inverse(double rate, double shape) {
    return lagging(rate, shape) / rate;
}

static double inverse_square(double rate, double shape) {
    return inverse(rate, shape) / rate;
}

static double proportional(double rate, double shape) {
    return lagging(rate, shape) * rate;
}

// A drag k in step with the rate: h = u²/g·(x - log(1 + x))/x², with x = k·u/g.
static double damped(double rate, double shape) {
    double x = shape * rate;
    return (x - log1p(x)) / (x * x);
}

static const struct model models[] = {
    {CAUSE_GRAVITY_WITHOUT_DT, inverse, -0.05, 0.05, 0.03,
     "gravity that is added once a frame, without dt"},
    {CAUSE_LAUNCH_WITH_DT, inverse_square, -0.1, 0.1, 0.05, "a launch that is multiplied by dt"},
    {CAUSE_MOVE_WITHOUT_DT, proportional, -0.3, 0.3, 0.03,
     "a move that is made once a frame, without dt"},
    {CAUSE_EXTRA_DT, proportional, -0.3, 0.3, 0.03, "gravity with a dt too many"},
    {CAUSE_LAG, lagging, -0.35, 0.35, 0.02, "the lag of an Euler step"},
    {CAUSE_DAMPING_WITHOUT_DT, damped, 0.002, 4, 0.07,
     "damping that is applied once a frame, without dt"},
};

struct fit {
    const struct model *model;
    double height, shape, misfit;
};

static double predict(const struct fit *fit, const struct measured_heights *seen, double hz) {
    return fit->height * fit->model->curve(hz / values_min(&seen->hz), fit->shape);
}

// For each shape, the best height lies midway between the extremes, in logarithms.
static struct fit fit_model(const struct model *model, const struct measured_heights *seen) {
    struct fit best = {model, .misfit = HUGE_VAL};
    double low = model->min_shape, high = model->max_shape, slowest = values_min(&seen->hz);
    for (int zoom = 0; zoom < 2; zoom++) {
        double step = (high - low) / SHAPES;
        for (int i = 0; i <= SHAPES; i++) {
            double shape = low + i * step, min = HUGE_VAL, max = 0;
            for (size_t j = 0; j < seen->hz.count; j++) {
                double height =
                    seen->heights.items[j] / model->curve(seen->hz.items[j] / slowest, shape);
                min = fmin(min, height), max = fmax(max, height);
            }
            if (sqrt(max / min) - 1 < best.misfit)
                best = (struct fit){model, sqrt(min * max), shape, sqrt(max / min) - 1};
        }
        low = fmax(model->min_shape, best.shape - step),
        high = fmin(model->max_shape, best.shape + step);
    }
    return best;
}

static int by_misfit(const void *first, const void *second) {
    const struct fit *a = first, *b = second;
    // Heights are typed with a few digits, so fits closer than that are a tie.
    double gap = fmax(a->misfit, 1e-3) - fmax(b->misfit, 1e-3);
    return gap != 0 ? (gap > 0) - (gap < 0) : (int)(a->model - b->model);
}

static size_t fit_models(const struct measured_heights *seen, double tolerance, struct fit *fits) {
    size_t count = 0;
    for (size_t i = 0; i < COUNT_OF(models); i++) {
        fits[count] = fit_model(&models[i], seen);
        count += fits[count].misfit <= fmax(tolerance, models[i].slack);
    }
    qsort(fits, count, sizeof *fits, by_misfit);
    while (count > 1 && fits[count - 1].misfit > fmax(3 * fits[0].misfit, tolerance / 2))
        count--;
    return count;
}

static void append_lag(char **text, const struct fit *fit, const struct measured_heights *seen,
                       const struct catalog *catalog) {
    text_append(text, " With the lag, the jump tends to %.4g as the rate rises.", fit->height);
    if (seen->velocity == 0) {
        text_append(text,
                    " Give its launch velocity to learn the lag, and the engines that have it.");
        return;
    }
    double lag = fit->height * fit->shape * values_min(&seen->hz) / seen->velocity;
    text_append(text, " For a launch of %.6g that is a lag of %.2g, ", seen->velocity, lag);
    struct selection alike = {0};
    for (const struct integrator *item = catalog->items; item < catalog->items + catalog->count;
         item++)
        if (integrator_is_engine(item) &&
            fabs(integrator_lag(item) - lag) <= LAG_SLACK + 0.15 * fabs(integrator_lag(item)))
            catalog_select(&alike, item);
    text_append(text, "%s", alike.count ? "about that of " : "which none of the engines has");
    for (size_t i = 0; i < alike.count; i++)
        text_append(text, "%s%s", text_list_separator(i, alike.count), alike.items[i]->method.name);
    text_append(text, ".");
}

// The usual rate at which the two differ most.
static void append_deciding_rate(char **text, const struct fit *fits,
                                 const struct measured_heights *seen) {
    static const double usual[] = {20, 30, 60, 120, 144, 240, 500};
    double best = usual[0], widest = 0;
    for (size_t i = 0; i < COUNT_OF(usual); i++) {
        double gap =
            fabs(log(predict(&fits[0], seen, usual[i]) / predict(&fits[1], seen, usual[i])));
        bool is_needless = usual[i] > 240 && widest > 0.05;
        if (gap > widest && !is_needless)
            widest = gap, best = usual[i];
    }
    text_append(
        text,
        " To tell them apart, measure at %.6g Hz: the first gives %.4g there, and the second %.4g.",
        best, predict(&fits[0], seen, best), predict(&fits[1], seen, best));
}

static size_t nearest_to_design(const struct measured_heights *seen) {
    size_t nearest = 0;
    for (size_t i = 1; i < seen->hz.count; i++)
        if (fabs(log(seen->hz.items[i] / seen->design_hz)) <
            fabs(log(seen->hz.items[nearest] / seen->design_hz)))
            nearest = i;
    return nearest;
}

static double exponent_of(const struct measured_heights *seen) {
    size_t slow = 0, fast = 0;
    for (size_t i = 1; i < seen->hz.count; i++) {
        if (seen->hz.items[i] < seen->hz.items[slow])
            slow = i;
        if (seen->hz.items[i] > seen->hz.items[fast])
            fast = i;
    }
    return log(seen->heights.items[fast] / seen->heights.items[slow]) /
           log(seen->hz.items[fast] / seen->hz.items[slow]);
}

static void add_cause(struct diagnosis *diagnosis, enum cause cause,
                      const struct measured_heights *seen, double error) {
    struct finding *finding =
        diagnosis_add(diagnosis, cause, (struct span){0},
                      (struct harm){.harms[APEX] = cause != CAUSE_NONE, .hold = HUGE_VAL});
    finding->change = cause == CAUSE_UNKNOWN ? NULL : cause_recipe(cause, seen->design_hz);
    finding->before.error = error;
    finding->after.error = cause == CAUSE_NONE ? error : (double)NAN;
}

// A timer that ends on a whole frame adds up to one frame of the launch speed, which is 2·dt/T of
// the height. A velocity that is rounded on each frame gains or loses a share of gravity. Either
// can give any small spread, and neither has a curve of its own, so only many heights on one smooth
// curve speak against them.
static void add_snapping(struct diagnosis *diagnosis, const struct measured_heights *seen,
                         const struct fit *best, double error) {
    bool is_smooth = best && seen->hz.count >= SMOOTH_RATES && best->misfit < SMOOTH_MISFIT;
    if (is_smooth || values_max(&seen->heights) / values_min(&seen->heights) > SNAPPING_SPREAD)
        return;
    add_cause(diagnosis, CAUSE_FRAME_TIMING, seen, error);
    add_cause(diagnosis, CAUSE_ROUNDING, seen, error);
    text_append(&diagnosis->words,
                " A timer that ends on a whole frame, or rounding, %s. Those rise and fall with "
                "the rate, so measure at "
                "%d rates or more, some of them close together; or write the loop as a rule.",
                best ? "would fit too" : "could do that", SMOOTH_RATES);
}

static void name_causes(struct diagnosis *diagnosis, const struct measured_heights *seen,
                        const struct catalog *catalog, double tolerance, double error) {
    struct fit fits[COUNT_OF(models)];
    size_t count = fit_models(seen, tolerance, fits);
    char **text = &diagnosis->words;
    text_append(text, "From %.6g to %.6g Hz the height goes as the rate to the power %.2f.",
                values_min(&seen->hz), values_max(&seen->hz), exponent_of(seen));
    if (count == 0) {
        add_cause(diagnosis, CAUSE_UNKNOWN, seen, error);
        text_append(text, " These heights fit neither the lag nor any one misplaced dt. There may "
                          "be two faults at once: write the loop as a rule to find out.");
    }
    for (size_t i = 0; i < count; i++) {
        const struct model *model = fits[i].model;
        add_cause(diagnosis, model->cause, seen, error);
        text_append(text, " %s %s, within %s.", i ? "They also fit" : "These heights fit",
                    model->words, text_percent(fmax(fits[i].misfit, 1e-3)).text);
    }
    if (count > 1 && fits[0].model->curve == fits[1].model->curve)
        text_append(text, " To tell them apart, time the jump: only with the second does its "
                          "airtime grow with the rate.");
    else if (count > 1)
        append_deciding_rate(text, fits, seen);
    for (size_t i = 0; i < count; i++)
        if (fits[i].model->cause == CAUSE_LAG)
            append_lag(text, &fits[i], seen, catalog);
    add_snapping(diagnosis, seen, count ? fits : NULL, error);
}

void diagnose_heights(struct diagnosis *diagnosis, const struct measured_heights *seen,
                      const struct catalog *catalog) {
    *diagnosis = (struct diagnosis){0};
    double height = seen->heights.items[nearest_to_design(seen)];
    size_t worst = 0;
    for (size_t i = 1; i < seen->heights.count; i++)
        if (fabs(seen->heights.items[i] - height) > fabs(seen->heights.items[worst] - height))
            worst = i;
    double error = seen->heights.items[worst] / height - 1,
           tolerance = tolerance_length(seen->tolerance, height) / height;
    diagnosis->passes = error_is_within(error, tolerance);
    if (!diagnosis->passes) {
        name_causes(diagnosis, seen, catalog, tolerance, error);
        diagnosis->symptom = text_create("the jump is %.4g high at %.6g Hz, but %.4g at %.6g Hz.",
                                         height, seen->hz.items[nearest_to_design(seen)],
                                         seen->heights.items[worst], seen->hz.items[worst]);
        return;
    }
    add_cause(diagnosis, CAUSE_NONE, seen, error);
    diagnosis->words =
        text_create("These heights agree within %s. Heights cannot show a loop with no dt at all, "
                    "so time the jump too: its airtime should not follow the rate.",
                    text_percent(error).text);
}
