// The diagnosis or the recommendation, and the measurements behind it.
#include "bench/advice/choose/advice.h"
#include "bench/base/memory.h"
#include "bench/present/sections/sections.h"
#include "bench/present/tables/rulings.h"
#include "bench/present/tables/runs.h"
#include "bench/present/tables/studies.h"

static void write_tip(struct context *context, const struct tip *tip) {
    char *code = tip->code ? text_create("%s", tip->code) : NULL;
    if (tip->has_sweep) {
        text_append(&code, "%s", code ? "\n\n" : "");
        text_append_owned(&code, context->brief->spell_tip(context->brief, tip));
    }
    page_block(&context->page, BLOCK_CODE, code);
    free(code);
}

static void write_diagnosis(struct context *context) {
    page_heading(&context->page, "Diagnosis");
    struct layout layout = studies_finding_layout(FORMAT_HTML);
    studies_write_findings(context->page.body, &layout, &context->diagnosis);
    struct plan asked = context_asked_plan(context);
    struct tip tip = advice_from_diagnosis(&context->diagnosis, &asked, &context->subject);
    write_tip(context, &tip);
    tip_free(&tip);
}

static void write_advice(struct context *context) {
    struct advice advice = advice_give(context_choice(context), context->brief->catalog);
    page_heading(&context->page, "Recommendation");
    for (size_t i = 0; i < advice.count; i++) {
        context_tell(context, BLOCK_TEXT, advice.items[i].words);
        write_tip(context, &advice.items[i]);
        if (i == 0 && !context->has_diagnosis)
            page_figure_show(context, "recommendation");
    }
    page_block(&context->page, BLOCK_TEXT, advice.warning);
    advice_free(&advice);
}

void recommendation_write(struct context *context) {
    if (context->has_diagnosis)
        write_diagnosis(context);
    if (!context->makes_own_jump)
        write_advice(context);
}

void recommendation_write_ranking(struct context *context) {
    if (context->makes_own_jump)
        return;
    const struct choice *choice = context_choice(context);
    const struct requirement *first = choice->question.requirements.items;
    struct layout layout = studies_candidate_layout(first, FORMAT_CSV);
    FILE *file = folder_create(context->folder, "choose.csv");
    studies_write_candidates(file, &layout, choice, context_timings(context));
    folder_close(context->folder, file);

    page_heading(&context->page, "The ranking");
    layout = studies_candidate_layout(first, FORMAT_HTML);
    studies_write_candidates(context->page.body, &layout, choice, context_timings(context));
    char *text =
        text_create("the candidates, best first: the worst error of the apex, of any frame (arc) "
                    "and of the airtime; what exact frames would lose (sampling); and the worst "
                    "over %u jumps a rate when frames jitter by %s. Timings are never ranked on.",
                    choice->question.jitter_trials, text_percent(choice->jitter).text);
    page_file(&context->page, "choose.csv", text);
    free(text);
}

void recommendation_write_rulings(struct context *context) {
    struct requirements requirements = context->brief->requirements;
    if (requirements.items->bounds.given == 1U << WITHIN && !requirements.items->name)
        return;
    struct rulings rulings = requirements_judge(requirements, (struct progress){0});
    char *words = rulings_describe(&rulings);
    context_tell(context, BLOCK_TEXT, words);
    struct layout layout = rulings_layout(requirements, FORMAT_HTML);
    rulings_write(context->page.body, &layout, &rulings);
    if (requirements.count > 1)
        context_say(context, BLOCK_ASIDE, "The figures are of the first jump, %s.",
                    requirements.items->name);
    free(words);
    free(rulings.items);
}

void recommendation_write_apexes(struct context *context) {
    struct plan asked = context_asked_plan(context), table = asked;
    struct values hz = {0};
    error_table_pick_rates(&hz, &asked);
    plan_use_even_rates(&table, &hz);
    page_heading(&context->page, "Your loops, run by run");
    runs_write_all(context->page.body, FORMAT_HTML, table);
    values_free(&hz);

    asked.settings.schedule = (struct schedule){0};
    for (enum correction_kind kind = HALF_STEP;
         kind <= MATCHED && !context->brief->corrections_given && plan_needs_jump(&asked); kind++)
        asked.corrections[asked.correction_count++] = CORRECTION(kind);
    FILE *file = folder_create(context->folder, "sweep.csv");
    runs_write_all(file, FORMAT_CSV, asked);
    folder_close(context->folder, file);
    page_file(&context->page, "sweep.csv",
              context_is_paced(context)
                  ? "every column at each rate, with even steps and no clamp or tick."
                  : "every column at each rate, with even steps.");
}
