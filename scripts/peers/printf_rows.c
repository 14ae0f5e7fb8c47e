// The benchmark's semi-implicit Euler sweep on jumpbench's own kernel, with printf for the rows.
#include "bench/core/run/sweep.h"
#include "bench/present/tables/runs.h"

static struct traits traits;

static void print_row(void *context, const struct run *run) {
    const struct layout *layout = context;
    struct cell cells[MAX_COLUMNS];
    runs_fill(cells, layout, &traits, run);
    for (size_t i = 0; i < layout->shown_count; i++) {
        const struct cell *cell = &cells[layout->shown[i]];
        if (i > 0)
            putchar_unlocked(',');
        if (cell->kind == CELL_TEXT)
            fputs_unlocked(cell->text, stdout);
        else if (cell->kind == CELL_COUNT)
            printf("%llu", (unsigned long long)cell->count);
        else if (cell->kind == CELL_NUMBER && isfinite(cell->number))
            printf("%.17g", cell->number);
    }
    putchar_unlocked('\n');
}

int main(void) {
    static struct catalog *catalog;
    catalog = catalog_create();
    struct plan plan = plan_default();
    plan.threads = 1;
    plan.settings.jump.height = 1, plan.settings.jump.time = 0.25;
    catalog_select(&plan.integrators, catalog_find(catalog, "semi-implicit-euler"));
    struct error error;
    if (!values_parse("1:5.5:0.5", PLAIN_NUMBER, &plan.axes[SETTING_HEIGHT], &error) ||
        !values_parse("0.25:0.6:0.05", DURATION, &plan.axes[SETTING_TIME], &error) ||
        !values_parse("20:2000:log4096", RATE, &plan.rates, &error) || !plan_check(&plan, &error))
        return 1;
    series_columns_add_plan(&traits, &plan);
    struct layout layout = runs_layout(&traits, FORMAT_CSV);
    struct table header;
    table_begin(&header, stdout, &layout);
    sweep_each(plan, print_row, &layout);
    table_end(&header);
    return fflush(stdout) != 0;
}
