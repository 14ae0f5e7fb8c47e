// The central result: each integrator's apex error at a few rates, beside the predicted one.
#include "bench/base/memory.h"
#include "bench/present/sections/sections.h"
#include "bench/present/tables/across.h"

#define MAX_TABLE_RATES 4
#define COMMON_HZ 60

// The user's rates if they are few; else the common ones among them, or their two ends.
void error_table_pick_rates(struct values *hz, const struct plan *asked) {
    static const double common[] = {30, COMMON_HZ, 144};
    double slowest, fastest;
    plan_rate_range(asked, &slowest, &fastest);
    for (size_t i = 0; i < asked->rates.count && asked->rates.count <= MAX_TABLE_RATES; i++)
        values_add(hz, plan_rate(asked, i, 0).hz);
    for (size_t i = 0; i < COUNT_OF(common) && asked->rates.count > MAX_TABLE_RATES; i++)
        if (slowest <= common[i] && common[i] <= fastest)
            values_add(hz, common[i]);
    if (hz->count == 0)
        values_add_log_range(hz, slowest, fastest, 2);
}

static int by_size(const void *first, const void *second) {
    double a = *(const double *)first, b = *(const double *)second;
    return (a > b) - (a < b);
}

static void add_common_rate(struct values *hz) {
    bool has_it = false;
    FOR_EACH (rate, hz)
        has_it |= fabs(*rate - COMMON_HZ) < 1e-6;
    if (!has_it)
        values_add(hz, COMMON_HZ);
    qsort(hz->items, hz->count, sizeof *hz->items, by_size);
}

// The textbook methods, the half step, and then the user's own loops with each of their
// corrections. A rule that makes another jump has the table to itself.
static size_t plan_rows(const struct context *context, const struct values *hz,
                        struct plan *plans) {
    const struct catalog *catalog = context->brief->catalog;
    struct plan base = context->even, own = context_corrected_plan(context);
    plan_use_even_rates(&base, hz);
    plan_use_even_rates(&own, hz);
    own.integrators.count = 0;
    for (size_t i = 0; i < base.integrators.count; i++) {
        const struct integrator *loop = base.integrators.items[i];
        bool is_textbook = loop->group == GROUP_BUILTIN && !context->brief->corrections_given &&
                           base.precision_count == 0;
        if (context->makes_own_jump ? loop == context->subject.integrator
                                    : !is_textbook && !loop->brings_constants)
            catalog_select(&own.integrators, loop);
    }
    size_t count = 0;
    if (!context->makes_own_jump) {
        base.integrators.count = base.precision_count = 0;
        plans[0] = plans[1] = base;
        catalog_select_group(catalog, &plans[0].integrators, GROUP_BUILTIN);
        catalog_select(&plans[0].integrators, catalog_find(catalog, "gsl-rk4"));
        catalog_select(&plans[1].integrators, catalog_find(catalog, "semi-implicit-euler"));
        plan_use_correction(&plans[1], CORRECTION(HALF_STEP));
        count = 2;
    }
    if (own.integrators.count > 0)
        plans[count++] = own;
    return count;
}

struct rows {
    struct across across;
    const struct plan *plans;
    size_t current;
};

// The user may have asked for one of the textbook's rows too.
static bool is_repeated(const struct rows *rows, const struct series *series) {
    for (size_t i = 0; i < rows->current && rows->plans[rows->current].precision_count == 0; i++)
        for (size_t j = 0; j < rows->plans[i].integrators.count; j++)
            if (rows->plans[i].integrators.items[j] == series->integrator &&
                rows->plans[i].corrections[0].kind == series->correction.kind)
                return true;
    return false;
}

static void add_run(void *context, const struct run *run) {
    struct rows *rows = context;
    if (!is_repeated(rows, run->series))
        across_add(&rows->across, run, NULL);
}

static void write_in(FILE *out, enum format format, const struct plan *plans, size_t count) {
    struct traits traits = {0};
    for (size_t i = 0; i < count; i++)
        series_columns_add_plan(&traits, &plans[i]);
    for (int axis = SETTING_COUNT; axis < AXIS_COUNT; axis++)
        traits.varies[axis] = false; // a report has one value of each constant
    struct layout cells = runs_layout(&traits, format);
    across_show_errors(&cells, &traits);
    cells.decimals = cells.decimals > 2 ? cells.decimals - 2 : 0;
    struct rows rows = {.plans = plans};
    across_create(&rows.across, &cells, &traits, plans, false);
    rows.across.has_labels = format != FORMAT_CSV;
    across_begin(&rows.across, out);
    for (; rows.current < count; rows.current++)
        sweep_each(plans[rows.current], add_run, &rows);
    across_end(&rows.across);
    series_columns_free(&traits);
}

static void write_file(struct context *context, const char *name, enum format format,
                       const struct plan *plans, size_t count) {
    FILE *file = folder_create(context->folder, name);
    write_in(file, format, plans, count);
    folder_close(context->folder, file);
    page_file(&context->page, name,
              format == FORMAT_CSV ? "this table, with every digit." : "this table, for LaTeX.");
}

void error_table_write(struct context *context) {
    struct plan asked = context_asked_plan(context), plans[3];
    struct values hz = {0};
    error_table_pick_rates(&hz, &asked);
    add_common_rate(&hz);
    size_t count = plan_rows(context, &hz, plans);
    const char *unit = context->brief->unit;
    char *in_unit = unit ? text_create(", in %s", unit) : text_create("%s", "");
    if (context->makes_own_jump)
        context_say(context, BLOCK_TEXT,
                    "The apex at each rate, on even frames%s. The loop makes a jump of its own, so "
                    "no law predicts it.",
                    in_unit);
    else
        context_say(context, BLOCK_TEXT,
                    "The apex error at each rate, on even frames%s, measured by stepping. Where "
                    "the u·dt/2 law applies, its prediction stands beside it. A negative error is "
                    "a jump that is too low.",
                    in_unit);
    free(in_unit);
    write_in(context->page.body, FORMAT_HTML, plans, count);
    write_file(context, "errors.csv", FORMAT_CSV, plans, count);
    write_file(context, "errors.tex", FORMAT_LATEX, plans, count);
    values_free(&hz);
}
