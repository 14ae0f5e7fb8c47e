#include "bench/cli/commands/ledge_check.h"

#include "bench/base/text.h"
#include "bench/cli/console.h"
#include "bench/core/study/requirement.h"

#include <inttypes.h>

#define MAX_NAMED 8

struct ledge_check ledge_check_start(const struct plan *plan, struct bounds bounds) {
    return (struct ledge_check){.plan = plan, .verdict = verdict_start(&bounds)};
}

void ledge_check_add_unchecked(struct ledge_check *check, const struct series *series) {
    if (check->loops_without_runs++ >= MAX_NAMED)
        return;
    text_append(&check->unchecked, "%s", check->unchecked ? ", " : "");
    text_append_owned(&check->unchecked, requirement_describe_series(check->plan, series));
}

static char *describe_worst(const struct ledge_check *check) {
    enum bound bound = verdict_tightest(&check->verdict);
    char *text = requirement_describe_series(check->plan, &check->verdict.worst[bound].series);
    text_append(&text, " ");
    text_append_owned(&text, requirement_describe_worst(check->plan, &check->verdict, bound));
    return text;
}

bool ledge_check_finish(struct ledge_check *check, const char *name) {
    const struct verdict *verdict = &check->verdict;
    bool is_bounded = verdict->bounds.given != 0;
    bool passes = !is_bounded || (verdict_passes(verdict) && check->loops_without_runs == 0);
    console_set_place(name);
    if (check->loops_without_runs)
        console_note("%s%" PRIu64 " of the loops outlasted the log on their first jump, and have "
                     "no runs%s: %s%s; record for longer",
                     is_bounded ? "" : "warning: ", check->loops_without_runs,
                     is_bounded ? " to check, so the check fails" : "", check->unchecked,
                     check->loops_without_runs > MAX_NAMED ? " and more" : "");
    char *worst = is_bounded && verdict->runs > 0 ? describe_worst(check) : NULL;
    if (worst && verdict->misses)
        console_note("%" PRIu64 " of %" PRIu64 " runs miss; the worst is %s", verdict->misses,
                     verdict->runs, worst);
    else if (worst && passes && !name)
        console_note("all %" PRIu64 " runs are within bounds; the closest is %s", verdict->runs,
                     worst);
    console_set_place(NULL);
    free(worst);
    free(check->unchecked);
    return passes;
}
