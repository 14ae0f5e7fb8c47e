#include "bench/cli/commands/findings.h"

#include "bench/base/text.h"
#include "bench/cli/result.h"
#include "bench/core/rule/lines.h"

static const char *fault_of(const struct finding *finding) {
    return finding->fault ? finding->fault : causes[finding->cause].fault;
}

static const char *fix_of(const struct finding *finding) {
    return finding->fix ? finding->fix : finding->change;
}

static const char *subject_of(const struct diagnosis *diagnosis) {
    if (diagnosis->original)
        return diagnosis->original->files.items->path;
    return diagnosis->check.design.method.name ? diagnosis->check.design.method.name
                                               : "the heights";
}

static void append_place(char **text, const struct diagnosis *diagnosis, struct span span) {
    struct place place = span.end ? rule_place(diagnosis->original, span.start) : (struct place){0};
    if (span.end)
        text_append(text, "%s:%u: ", place.file->path, place.line);
    else
        text_append(text, "%s: ", subject_of(diagnosis));
}

// The line, with the span marked under it.
static void append_excerpt(char **text, const struct rule *rule, struct span span) {
    const char *start = rule->text + span.start, *line = start, *end = start + line_length(start);
    while (line > rule->text && !strchr("\r\n", line[-1]))
        line--;
    line = past_blanks(line);
    text_append(text, "was: %.*s\n     ", (int)(end - line), line);
    for (const char *at = line; at < end && at < rule->text + span.end; at++)
        if ((*at & 0xC0) != 0x80) {
            const char *mark = at == start ? "^" : "~";
            text_append(text, "%s", at < start ? " " : mark);
        }
    text_append(text, "\n");
}

static void append_finding(char **text, const struct diagnosis *diagnosis,
                           const struct finding *finding) {
    // A lag that our edit brings out is a second step, which a reader may skip.
    if (finding->is_ours && !isnan(finding->before.error)) {
        text_append(text,
                    "That leaves the %s off by %s at %.6g Hz, from the lag of an Euler step. To "
                    "remove that too, %s.\n",
                    finding->measure == APEX ? "height" : measure_names[finding->measure],
                    text_percent(finding->before.error).text, finding->before.hz, fix_of(finding));
        return;
    }
    append_place(text, diagnosis, finding->span);
    text_append(text, "%s [%s]\n", fault_of(finding), causes[finding->cause].name);
    text_append(text, "fix: %s\n", fix_of(finding) ? fix_of(finding) : "none was found");
    if (finding->span.end)
        append_excerpt(text, diagnosis->original, finding->span);
    if (finding->evidence)
        text_append(text, "%s\n", finding->evidence);
}

static void say_lines(const struct output *output, char *lines) {
    char *spelt = console_spell_flags(lines);
    output_say_lines(output, spelt, "");
    free(spelt);
}

void findings_print(const struct output *output, const struct diagnosis *diagnosis,
                    const char *diff) {
    char *text = NULL;
    if (diagnosis->symptom)
        text_append(&text, "%s: %s\n", subject_of(diagnosis), diagnosis->symptom);
    for (size_t i = 0; i < diagnosis->count && !diagnosis->passes; i++) {
        // With no edit there is no second step, as the tick mends that lag too.
        if (diagnosis->items[i].is_ours && !diagnosis->items[i].fix)
            continue;
        text_append(&text, "%s", i ? "\n" : "");
        append_finding(&text, diagnosis, &diagnosis->items[i]);
    }
    text_append(&text, "%s", diagnosis->passes ? "" : "\n");
    const char *sentences[] = {diagnosis->outcome ? diagnosis->extent : diagnosis->words,
                               diagnosis->outcome};
    for (size_t i = 0; i < 2; i++)
        text_append(&text, "%s%s", sentences[i] ? sentences[i] : "", sentences[i] ? "\n" : "");
    say_lines(output, text);
    output_say_lines(output, diff, "");

    text = diagnosis->checked ? text_create("%s\n", diagnosis->checked) : NULL;
    FOR_EACH (note, &diagnosis->notes) {
        if (note->span.end)
            append_place(&text, diagnosis, note->span);
        text_append(&text, "%s\n", note->text);
    }
    say_lines(output, text);
}

static json_t *finding_as_json(const struct diagnosis *diagnosis, const struct finding *finding) {
    json_t *object = json_pack("{s:s}", "cause", causes[finding->cause].name),
           *harms = json_array();
    result_add_span(object, diagnosis->original, finding->span);
    for (enum measure measure = APEX; measure < MEASURE_COUNT; measure++)
        if (finding->harm.harms[measure] && !finding->is_ours)
            json_array_append_new(harms, json_string(measure_names[measure]));
    json_object_update_new(
        object,
        json_pack("{s:o, s:o, s:o, s:o, s:b, s:o, s:o, s:s, s:o, s:o}", "message",
                  result_text(fault_of(finding)), "fix", result_text(fix_of(finding)), "change",
                  result_text(finding->change), "explanation", result_text(finding->words),
                  "follows_our_edit", finding->is_ours, "harms", harms, "hold",
                  result_number(finding->harm.hold), "measure", measure_names[finding->measure],
                  "error_before", result_number(finding->before.error), "error_after",
                  result_number(finding->after.error)));
    return object;
}

static json_t *drift_as_json(const struct drift *drift) {
    json_t *object = json_object();
    for (enum measure measure = APEX; measure < MEASURE_COUNT; measure++) {
        const struct miss *miss = &drift->worst[measure];
        json_object_set_new(object, measure_names[measure],
                            json_pack("{s:o, s:o, s:o, s:b}", "error", result_number(miss->error),
                                      "hz", result_number(miss->hz), "hold",
                                      result_number(miss->hold), "passes",
                                      !drift->is_off[measure]));
    }
    return object;
}

static json_t *measures_as_json(const struct diagnosis *diagnosis) {
    if (diagnosis->check.hops.count == 0)
        return json_null();
    json_t *design = json_pack("{s:f}", "hz", diagnosis->check.settings.design_hz);
    for (enum measure measure = APEX; measure < MEASURE_COUNT; measure++)
        json_object_set_new(design, measure_names[measure],
                            result_number(diagnosis->check.hops.items[0]->measures[measure]));
    return json_pack("{s:o, s:o, s:o}", "design", design, "before",
                     drift_as_json(&diagnosis->before.on[EVEN]), "after",
                     diagnosis->mend == NO_MEND ? json_null()
                                                : drift_as_json(&diagnosis->after.on[EVEN]));
}

static json_t *edits_as_json(const struct diagnosis *diagnosis) {
    json_t *edits = json_array();
    for (const struct text_edit *edit = diagnosis->patch.items;
         diagnosis->diff && edit < diagnosis->patch.items + diagnosis->patch.count; edit++) {
        struct place start = rule_place(diagnosis->original, edit->span.start),
                     end = rule_place(diagnosis->original, edit->span.end);
        json_array_append_new(edits,
                              json_pack("{s:o, s:i, s:i, s:i, s:i, s:o}", "file",
                                        result_text(start.file->path), "line", start.line, "column",
                                        start.column, "end_line", end.line, "end_column",
                                        end.column, "text", result_text(edit->text)));
    }
    return edits;
}

static json_t *patched_files_as_json(const struct diagnosis *diagnosis) {
    json_t *texts = json_object();
    for (const struct text_edit *edit = diagnosis->patch.items;
         diagnosis->diff && edit < diagnosis->patch.items + diagnosis->patch.count; edit++) {
        const struct rule *rule = diagnosis->original;
        const struct rule_file *file = rule_place(rule, edit->span.start).file;
        char *text = patch_apply(&diagnosis->patch, rule->text, rule_file_span(rule, file));
        json_object_set_new(texts, file->path, result_text(text));
        free(text);
    }
    return texts;
}

void findings_set_result(const struct diagnosis *diagnosis, const char *diff, const char *code) {
    json_t *findings = json_array(), *remarks = json_array();
    for (size_t i = 0; i < diagnosis->count && !diagnosis->passes; i++)
        json_array_append_new(findings, finding_as_json(diagnosis, &diagnosis->items[i]));
    const char *sentences[] = {diagnosis->outcome ? diagnosis->extent : diagnosis->words,
                               diagnosis->outcome, diagnosis->checked};
    for (size_t i = 0; i < sizeof sentences / sizeof *sentences; i++)
        if (sentences[i])
            json_array_append_new(remarks, result_text(sentences[i]));
    FOR_EACH (note, &diagnosis->notes) {
        struct error place = {0};
        if (note->span.end)
            rule_fail_at(diagnosis->original, note->span.start, &place, "");
        result_add_message(note->text, false, &place);
    }
    result_set("summary", result_text(diagnosis->symptom ? diagnosis->symptom : diagnosis->words));
    bool is_stepped = diagnosis->symptom && diagnosis->check.hops.count > 0;
    result_set("summary_hold", is_stepped ? result_number(diagnosis->symptom_hold) : json_null());
    result_set("findings", findings);
    result_set("remarks", remarks);
    result_set("edits", edits_as_json(diagnosis));
    result_set("patch", result_text(diff));
    result_set("patched_files", patched_files_as_json(diagnosis));
    result_set("mended", result_text(diagnosis->mended ? diagnosis->mended->text : NULL));
    result_set("code", result_text(code));
    result_set("measures", measures_as_json(diagnosis));
}
