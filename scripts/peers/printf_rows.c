// The benchmark's semi-implicit Euler sweep on jumpbench's own kernel, with printf for the rows.
#include "bench/tables/runs.h"

static void print_row(void *context, const struct run *run) {
    const struct layout *layout = context;
    struct cell cells[MAX_COLUMNS];
    run_cells(cells, run);
    for (size_t i = 0; i < layout->count; i++) {
        if (!layout_shows(layout, i))
            continue;
        if (i > 0)
            putchar_unlocked(',');
        if (cells[i].kind == CELL_TEXT)
            fputs_unlocked(cells[i].text, stdout);
        else if (cells[i].kind == CELL_COUNT)
            printf("%llu", (unsigned long long)cells[i].count);
        else if (cells[i].kind == CELL_NUMBER && isfinite(cells[i].number))
            printf("%.17g", cells[i].number);
    }
    putchar_unlocked('\n');
}

int main(void) {
    catalog_init();
    struct plan plan = {.setup = PLAIN_SETUP, .correction_count = 1, .trials = 1, .threads = 1};
    selection_add(&plan.integrators, catalog_find("semi-implicit-euler"));
    struct error error;
    if (!values_parse("1:5.5:0.5", PLAIN_NUMBER, &plan.metrics[HEIGHT], &error) ||
        !values_parse("0.25:0.6:0.05", DURATION, &plan.metrics[TIME], &error) ||
        !values_parse("20:2000:log4096", RATE, &plan.rates, &error) || !plan_check(&plan, &error))
        return 1;
    struct layout layout = run_layout(&plan, FORMAT_CSV);
    struct table header;
    table_begin(&header, stdout, layout);
    sweep_each(&plan, print_row, &layout);
    return !table_end(&header);
}
