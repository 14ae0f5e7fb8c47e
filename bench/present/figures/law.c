// The apex error against the step: signed, corrected, and on log axes.
#include "bench/core/run/outcome.h"
#include "bench/present/figures/curves.h"
#include "bench/present/figures/figures.h"

#define ENVELOPE_POINTS 40
#define MAX_TERMS_IN_KEY 3
#define ERROR_LABEL "apex error"
#define ENVELOPE_LABEL "sampling limit, g·dt²/8"
// The law is drawn only for runs that keep this near it, as a share of its value at the longest
// step.
#define MAX_LAW_GAP 0.5
#define NARROW_FIGURE (5 * PIXELS_AN_INCH)
#define ALIKE 2e-4 // of the height, which is less than a line's width

static double sampling_limit(const struct context *context, double dt) {
    return context->settings.jump.gravity * dt * dt / 8;
}

static struct point signed_error(const struct run *run, const void *unused) {
    (void)unused;
    return (struct point){.x = 1000 * run->flight.timeline.dt, .y = run_apex_error(run)};
}

static struct point error_size(const struct run *run, const void *unused) {
    struct point point = signed_error(run, unused);
    point.y = fabs(point.y);
    return point;
}

// The predicted error for each ms of the step, or NaN.
static double law_slope(const struct context *context, const struct series *series) {
    struct run run = run_once(series, rate_from_hz(context->fastest), 0, NULL);
    return outcome_predict(&run).first_order_error * context->fastest / 1000;
}

static double gap_to_line(const struct figure *figure, const struct curve *curve, double slope) {
    double gap = 0;
    for (size_t i = 0; i < curve->count; i++)
        gap = fmax(gap, fabs(figure_point(figure, curve, i)->y -
                             slope * figure_point(figure, curve, i)->x));
    return gap;
}

static void add_law_line(const struct context *context, struct figure *figure, int panel,
                         double slope) {
    double from = 0.94 * 1000 / context->fastest, to = 1.04 * 1000 / context->slowest;
    figure_add_line(figure, panel, MARK_MODEL, DASHED,
                    forces_have_drag(&context->settings.jump.forces) ? "the law under drag"
                                                                     : "the law, lag·u·dt",
                    (struct point){.x = from, .y = slope * from},
                    (struct point){.x = to, .y = slope * to});
}

// Of the law's line, as a multiple of u·dt.
static double multiple_of(const struct context *context, const struct figure *figure, size_t line) {
    const struct point *end = figure_point(figure, figure_curve(figure, line), 1);
    return values_round(1000 * end->y / end->x / context->settings.jump.velocity, 4);
}

static void append_multiple(char **text, const char *sign, double size) {
    if (size == 0)
        text_append(text, "0");
    else if (size == 1)
        text_append(text, "%su·dt", sign);
    else if (1 / size == round(1 / size))
        text_append(text, "%su·dt/%g", sign, 1 / size);
    else
        text_append(text, "%s%g·u·dt", sign, size);
}

// The lines from `first` on share one entry in the key, which gives each with its sign.
static void label_law_lines(const struct context *context, struct figure *figure, size_t first) {
    char *label = text_create("predicted");
    size_t end = figure_curve_count(figure), terms = 0;
    for (size_t i = first; i < end; i++) {
        double own = multiple_of(context, figure, i);
        const char *sign = own < 0 ? "−" : "+";
        bool is_new = true;
        for (size_t j = first; j < end; j++) {
            double other = multiple_of(context, figure, j);
            is_new &= j >= i || fabs(other) != fabs(own);
            if (other == -own)
                sign = "±";
        }
        if (!is_new)
            continue;
        text_append(&label, terms++ ? ", " : ": ");
        append_multiple(&label, figure->panels[0].y.log ? "" : sign, fabs(own));
    }
    bool has_formula =
        terms <= MAX_TERMS_IN_KEY && !forces_have_drag(&context->settings.jump.forces);
    for (size_t i = first; i < end; i++)
        snprintf(figure_curve(figure, i)->label, LABEL_BYTES, "%.*s", LONGEST_LABEL,
                 has_formula ? label : "predicted");
    free(label);
}

// The figure has a curve for each series of the plan. Returns how far those with a line
// are from it, or NaN.
static double add_law_lines(const struct context *context, struct figure *figure,
                            const struct plan *plan) {
    size_t count = figure_curve_count(figure);
    struct series *series = plan_all_series(plan);
    double *slopes = memory_allocate(count, sizeof *slopes);
    double to = 1000 / context->slowest, widest = (double)NAN;
    bool is_log = figure->panels[0].y.log;
    for (size_t i = 0; i < count; i++) {
        const struct curve *curve = figure_curve(figure, i);
        double slope = law_slope(context, &series[i]);
        if (is_log)
            slope = fabs(slope);
        double gap = gap_to_line(figure, curve, slope);
        if (!(gap < MAX_LAW_GAP * fabs(slope) * to))
            continue;
        widest = fmax(widest, gap);
        slopes[i] = slope;
        bool is_new = true;
        for (size_t j = 0; j < i; j++)
            is_new &= slopes[j] != slope || figure_curve(figure, j)->panel != curve->panel;
        if (is_new)
            add_law_line(context, figure, curve->panel, slope);
    }
    label_law_lines(context, figure, count);
    free(slopes);
    free(series);
    return widest;
}

// The line whose error goes furthest in one direction, or with 0 whose size is least.
static const struct curve *furthest_line(const struct figure *figure, int direction,
                                         struct point *point) {
    const struct curve *found = NULL;
    for (size_t i = 0; i < figure_curve_count(figure); i++) {
        const struct curve *curve = figure_curve(figure, i);
        struct extremes seen = curves_extremes(figure, curve);
        struct point its = seen.largest;
        if (direction > 0)
            its = seen.highest;
        else if (direction < 0)
            its = seen.lowest;
        if (curve->mark != MARK_LINE || seen.count == 0 || (direction == 0 && seen.gaps > 0))
            continue;
        if (!found || (direction ? direction * (its.y - point->y) > 0
                                 : fabs(its.y) < fabs(point->y) * (1 - 1e-6)))
            found = curve, *point = its;
    }
    return found;
}

static bool draw_alike(const struct context *context, const struct integrator *first,
                       const struct integrator *second) {
    struct series a = series_plain(&context->settings, first),
                  b = series_plain(&context->settings, second);
    bool alike = true;
    for (size_t i = 0; i < context->dense_rates.count && alike;
         i += context->dense_rates.count / 9) {
        struct rate rate = rate_from_hz(context->dense_rates.items[i]);
        struct run one = run_once(&a, rate, 0, NULL), other = run_once(&b, rate, 0, NULL);
        alike = fabs(run_apex(&one) - run_apex(&other)) < ALIKE * context->settings.jump.height;
    }
    return alike;
}

// A column has no room for a panel to each eight integrators, and most draw the same line. Returns
// words on those that it drops, or NULL.
static char *drop_twins(const struct context *context, struct plan *plan) {
    struct selection all = plan->integrators;
    bool is_dropped[MAX_INTEGRATORS] = {0};
    char *words = NULL;
    if (context->brief->style.width > NARROW_FIGURE || all.count <= (size_t)2 * SERIES_COLOURS ||
        plan->correction_count > 1 || plan->precision_count > 1)
        return NULL;
    plan->integrators.count = 0;
    for (size_t i = 0; i < all.count; i++) {
        size_t twins = 0;
        if (is_dropped[i])
            continue;
        catalog_select(&plan->integrators, all.items[i]);
        for (size_t j = i + 1; j < all.count; j++) {
            if (is_dropped[j] || !draw_alike(context, all.items[i], all.items[j]))
                continue;
            if (twins++ == 0)
                text_append(&words, " The line of %s is also that of",
                            label_of_integrator(all.items[i]));
            text_append(&words, "%s %s", twins > 1 ? "," : "", label_of_integrator(all.items[j]));
            is_dropped[j] = true;
        }
        if (twins)
            text_append(&words, ".");
    }
    return words;
}

static bool stays_within(const struct figure *figure, const struct curve *curve,
                         const void *bound) {
    struct extremes seen = curves_extremes(figure, curve);
    return seen.count > 0 && seen.gaps == 0 && fabs(seen.largest.y) <= *(const double *)bound;
}

void law_make_signed_error(struct context *context, struct figure *figure) {
    *figure = (struct figure){.title = "Apex error against the step",
                              .columns = {"dt_ms", "apex_error"},
                              .panels[0] = {.x = STEP_AXIS, .y = LENGTH_AXIS(ERROR_LABEL)}};
    struct plan plan = context_corrected_plan(context);
    char *twins = drop_twins(context, &plan);
    size_t count = plan_series_per_variant(&plan);
    curves_add_sweep(figure, plan,
                     (struct placement){signed_error, .panel_stride = 1,
                                        .curves_a_panel = figure_split_panels(figure, count)});
    double gap = add_law_lines(context, figure, &plan),
           rounding = 1e-9 * context->settings.jump.height;
    figure->caption = text_create("The stepped apex minus the wanted height, against the step dt.");
    struct point point = {0};
    const struct curve *nearest = furthest_line(figure, 0, &point);
    double bound = values_round(1.005 * fabs(point.y), 3);
    for (int direction = -1; direction <= 1; direction += 2) {
        const struct curve *curve = furthest_line(figure, direction, &point);
        if (curve && direction * point.y > (count > 1 ? fmax(bound, rounding) : rounding))
            text_append(&figure->caption, " At %.3g ms, %s peaks %.3g too %s.", point.x,
                        curve->label, fabs(point.y), direction < 0 ? "low" : "high");
    }
    if (nearest && count > 1)
        curves_name_each(
            figure, figure_keep(figure, text_create(" The error stays within %.3g for", bound)),
            stays_within, &bound);
    if (!isnan(gap))
        text_append(
            &figure->caption,
            " The dashed grey lines are the prediction, and the runs stay within %.2g of them.",
            gap);
    if (twins)
        text_append_owned(&figure->caption, twins);
    curves_tell_gaps(figure);
}

// The half step is solid, as the close-up is mostly of it.
static int dash_of(size_t number) {
    if (number == 0)
        return DASHED;
    return number == 1 ? SOLID : DOTTED + (int)((number - 2) % 3);
}

// Returns its largest error, which is NaN if it has none to show.
static double add_correction(const struct context *context, struct figure *figure, int panel,
                             struct correction correction, size_t number) {
    size_t index = figure_curve_count(figure);
    struct plan plan = context_subject_plan(context, NO_CORRECTION);
    plan_use_correction(&plan, correction);
    curves_add_sweep(figure, plan, (struct placement){signed_error, .first_panel = panel});
    if (index == figure_curve_count(figure))
        return (double)NAN;
    struct curve *curve = figure_curve(figure, index);
    snprintf(curve->name, sizeof curve->name, "%s", series_correction_text(correction).text);
    figure_label_curve(figure, figure_keep(figure, label_of_correction(correction)));
    curve->takes_capital = correction.kind != GIVEN_FACTOR;
    curve->style = style_of(number + 1);
    curve->style.dash = dash_of(number);
    struct extremes seen = curves_extremes(figure, curve);
    return seen.count ? seen.largest.y : (double)NAN;
}

static size_t count_outside_limit(const struct context *context, const struct figure *figure,
                                  const struct curve *curve, bool signed_errors) {
    double rounding = 1e-9 * context->settings.jump.height;
    size_t outside = 0;
    for (size_t i = 0; i < curve->count; i++) {
        const struct point *point = figure_point(figure, curve, i);
        outside += !(fabs(point->y) <= sampling_limit(context, point->x / 1000) + rounding) ||
                   (signed_errors && point->y > rounding);
    }
    return outside;
}

static void add_sampling_band(const struct context *context, struct figure *figure) {
    const struct curve *curve = figure_curve(figure, figure_curve_count(figure) - 1);
    size_t outside = count_outside_limit(context, figure, curve, true);
    if (outside == 0)
        text_append(&figure->caption, " That stays in the shaded band of g·dt²/8, which is the "
                                      "most that is lost when the apex falls between two frames.");
    else
        text_append(&figure->caption,
                    " At %zu of %zu steps that leaves the shaded band of g·dt²/8, which is the "
                    "most that is lost when the apex falls between two frames.",
                    outside, curve->count);
    figure_add_curve(figure, 1, MARK_SHADE, SHADE_STYLE, ENVELOPE_LABEL);
    for (int i = 0; i <= ENVELOPE_POINTS; i++) {
        double dt = 1 / context->fastest +
                    (1 / context->slowest - 1 / context->fastest) * i / ENVELOPE_POINTS;
        figure_add_point(figure, (struct point){.x = 1000 * dt, .a = -sampling_limit(context, dt)});
    }
}

// The usual ones, and then any others of the user's.
static struct plan corrections_to_show(const struct context *context) {
    struct plan plan = context->even;
    const struct plan *asked = context->brief->plan;
    double lag = context->subject.lag;
    enum correction_kind last = fabs(lag) > 0 && lag != 0.5 && lag != 1 ? MATCHED : FULL_STEP;
    for (enum correction_kind kind = HALF_STEP; kind <= last; kind++)
        plan.corrections[plan.correction_count++] = CORRECTION(kind);
    for (size_t i = 0; i < asked->correction_count && plan.correction_count < MAX_CORRECTIONS; i++)
        if (asked->corrections[i].kind > last)
            plan.corrections[plan.correction_count++] = asked->corrections[i];
    return plan;
}

// Of each correction for which the law holds: a factor c leaves (c − lag)·u·dt.
static void add_predictions(const struct context *context, struct figure *figure,
                            const struct plan *plan) {
    size_t first = figure_curve_count(figure);
    for (size_t i = 0; i < plan->correction_count; i++) {
        struct series series = series_of(&context->settings, context->subject.integrator,
                                         context->subject.precision, plan->corrections[i]);
        double slope = law_slope(context, &series);
        if (!isnan(slope) && plan->corrections[i].kind != GIVEN_LAUNCH &&
            !(plan->settings.correction_dt > 0 && i > 0))
            add_law_line(context, figure, 0,
                         fabs(slope) < 1e-12 * context->settings.jump.velocity ? 0 : slope);
    }
    label_law_lines(context, figure, first);
    if (figure_curve_count(figure) > first)
        text_append(&figure->caption,
                    " The dashed grey lines are the prediction for each correction.");
}

void law_make_corrections(struct context *context, struct figure *figure) {
    *figure = (struct figure){
        .columns = {"dt_ms", "apex_error", "envelope"},
        .panels = {{.title = "Each correction", .x = STEP_AXIS, .y = LENGTH_AXIS(ERROR_LABEL)},
                   {.x = STEP_AXIS, .y = LENGTH_AXIS(ERROR_LABEL)}}};
    figure->title =
        figure_keep(figure, text_create("Launch corrections for %.50s",
                                        figure_keep(figure, label_of_series(&context->subject))));
    figure->caption =
        text_create("A correction adds c·g·dt to the launch velocity: c = 1/2 for the half step, "
                    "and c = 1 for the full step. The largest error is");
    struct plan plan = corrections_to_show(context);
    double least = HUGE_VAL;
    size_t best = 0;
    const char *separator = " ";
    for (size_t i = 0; i < plan.correction_count; i++) {
        double error = add_correction(context, figure, 0, plan.corrections[i], i);
        if (isnan(error))
            continue;
        text_append(&figure->caption, "%s%+.3g (%s)", separator, error,
                    figure_keep(figure, label_of_correction(plan.corrections[i])));
        separator = ", ";
        if (fabs(error) < least)
            least = fabs(error), best = i;
    }
    const char *label = figure_keep(figure, label_of_correction(plan.corrections[best]));
    figure->panels[1].title = figure_keep(figure, text_create("Close-up: %s", label));
    text_append(&figure->caption, ". The second panel enlarges the smallest error (%s).", label);
    if (!isnan(add_correction(context, figure, 1, plan.corrections[best], best)) &&
        !forces_have_drag(&context->settings.jump.forces))
        add_sampling_band(context, figure);
    add_predictions(context, figure, &plan);
    curves_tell_gaps(figure);
}

static bool keeps_under_limit(const struct figure *figure, const struct curve *curve,
                              const void *context) {
    return count_outside_limit(context, figure, curve, false) == 0;
}

static bool grows_as_step(const struct figure *figure, const struct curve *curve,
                          const void *unused) {
    (void)unused;
    const struct point *longest = figure_point(figure, curve, 0);
    bool follows = true;
    for (size_t i = 1; i < curve->count; i++)
        follows &= fabs(log(figure_point(figure, curve, i)->y / longest->y * longest->x /
                            figure_point(figure, curve, i)->x)) < 0.15;
    return follows;
}

void law_make_error_size(struct context *context, struct figure *figure) {
    double from = 1 / context->fastest, to = 1 / context->slowest;
    double bottom = pow(10, floor(log10(sampling_limit(context, from))) - 2);
    *figure = (struct figure){.title = "Size of the apex error",
                              .columns = {"dt_ms", "absolute_error"},
                              .panels[0] = {.x = {.label = STEP_AXIS.label, .log = true},
                                            .y = {.label = "absolute " ERROR_LABEL,
                                                  .log = true,
                                                  .floor = bottom,
                                                  .is_length = true}}};
    struct plan plan = context_corrected_plan(context);
    size_t each = figure_split_panels(figure, plan_series_per_variant(&plan));
    curves_add_sweep(figure, plan,
                     (struct placement){error_size, .panel_stride = 1, .curves_a_panel = each});
    add_law_lines(context, figure, &plan);
    for (int panel = 0; panel < figure_panel_count(figure); panel++)
        figure_add_line(figure, panel, MARK_GUIDE, DASH_DOT, ENVELOPE_LABEL,
                        (struct point){.x = 1000 * from, .y = sampling_limit(context, from)},
                        (struct point){.x = 1000 * to, .y = sampling_limit(context, to)});

    figure->caption = text_create("The size of the apex error, on log axes with a floor at %s.",
                                  figure_write_number(bottom, false).text);
    curves_name_each(figure, " It is proportional to the step, within 16%, for", grows_as_step,
                     NULL);
    curves_name_each(figure,
                     " The sampling limit is the most that an exact arc loses between two frames. "
                     "The error stays under it for",
                     keeps_under_limit, context);
    curves_tell_gaps(figure);
}
