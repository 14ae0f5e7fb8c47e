// The recommendation, and the measurements behind it.
#include "bench/sections/section.h"
#include "bench/tables/runs.h"

#define MAX_TABLE_RATES 4

void write_recommendation(struct report *report) {
    const struct brief *brief = report->brief;
    uint32_t trials = brief->trials ? brief->trials : USUAL_TRIALS;
    struct choice choice = choose(brief->plan, brief->tolerance, trials);
    struct advice advice = advise(&choice);
    say(report, BLOCK_HEADING, "Recommendation");
    page_block(report->page, BLOCK_TEXT, advice.verdict);
    page_block(report->page, BLOCK_CODE, advice.verdict_code);
    page_block(report->page, BLOCK_TEXT, advice.euler);
    page_block(report->page, BLOCK_CODE, advice.euler_code);
    page_block(report->page, BLOCK_TEXT, advice.warning);
    write_candidates(report->page, FORMAT_HTML, &choice);
    FILE *file = folder_create(report->folder, "choose.csv");
    write_candidates(file, FORMAT_CSV, &choice);
    folder_close(report->folder, file);
    char *text = text_create(
        "the candidates, best first, with their worst apex error; the part of it that is lost "
        "between frames (sampling); and the worst over %u jumps a rate when frames jitter by "
        "%.0f%%. Timings are shown, and never ranked on.",
        trials, 100 * CHOICE_JITTER);
    page_file(report->page, "choose.csv", text);
    free(text);
    advice_free(&advice);
    free(choice.candidates);
}

// The user's rates if they are few; else the common ones among them, or their two ends.
static void pick_table_rates(struct values *hz, const struct plan *asked) {
    static const double common[] = {30, 60, 144};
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

void write_apexes(struct report *report) {
    struct plan asked = asked_plan(report);
    if (!report->brief->corrections_given)
        plan_use_corrections(&asked, 4,
                             (enum correction[]){NO_CORRECTION, HALF_STEP, FULL_STEP, MATCHED});
    struct values hz = {0};
    pick_table_rates(&hz, &asked);
    struct plan table = asked;
    plan_use_even_rates(&table, &hz);
    if (!report->brief->corrections_given)
        plan_use_corrections(&table, 1, (enum correction[]){NO_CORRECTION});

    say(report, BLOCK_HEADING, "Measured beside predicted");
    write_runs(report->page, FORMAT_HTML, &table);
    FILE *file = folder_create(report->folder, "sweep.csv");
    write_runs(file, FORMAT_CSV, &asked);
    folder_close(report->folder, file);
    page_file(report->page, "sweep.csv",
              "every column, for each correction and rate, with even steps.");
    values_free(&hz);
}
