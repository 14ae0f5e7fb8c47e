#include "bench/advice/rewrite/diff.h"

#include "bench/base/memory.h"
#include "bench/base/text.h"
#include "bench/core/rule/lines.h"

#include <stdio.h>

#define CONTEXT_LINES 3
#define LOOK_AHEAD 12 // lines, for the next one that both texts have

struct diff_line {
    char mark;
    const char *text;
};

struct diff_lines {
    struct diff_line *items;
    size_t count, capacity;
};

static bool is_same_line(const char *a, const char *b) {
    return *a && *b && next_line(a) - a == next_line(b) - b &&
           strncmp(a, b, (size_t)(next_line(a) - a)) == 0;
}

static const char *skip_lines(const char *line, int count) {
    while (count-- > 0)
        line = next_line(line);
    return line;
}

// The fewest lines to drop from each text for them to agree again. A mend's changes are small and
// far apart, so looking a little ahead finds them.
static void find_agreement(const char *old, const char *new, int *removed, int *added) {
    for (int total = 1; total <= 2 * LOOK_AHEAD; total++) {
        for (*removed = total; *removed >= 0; --*removed) {
            *added = total - *removed;
            const char *line = skip_lines(old, *removed);
            if (is_same_line(line, skip_lines(new, *added)) &&
                (total == 1 || strcspn(past_blanks(line), "\r\n") > 1))
                return;
        }
    }
    *removed = *added = 2 * LOOK_AHEAD;
}

static struct diff_lines compare_texts(const char *old, const char *new) {
    struct diff_lines lines = {0};
    while (*old || *new) {
        int removed = 0, added = 0;
        if (is_same_line(old, new)) {
            APPEND(&lines, (struct diff_line){' ', old});
            old = next_line(old);
            new = next_line(new);
            continue;
        }
        find_agreement(old, new, &removed, &added);
        // What both end with stays.
        while (removed > 0 && !*skip_lines(old, removed - 1))
            removed--;
        while (added > 0 && !*skip_lines(new, added - 1))
            added--;
        while (removed > 0 && added > 0 &&
               is_same_line(skip_lines(old, removed - 1), skip_lines(new, added - 1)))
            removed--, added--;
        for (; removed > 0; removed--, old = next_line(old))
            APPEND(&lines, (struct diff_line){'-', old});
        for (; added > 0; added--, new = next_line(new))
            APPEND(&lines, (struct diff_line){'+', new});
    }
    return lines;
}

static size_t count_unless(const struct diff_lines *lines, size_t from, size_t to, char mark) {
    size_t count = 0;
    for (size_t i = from; i < to; i++)
        count += lines->items[i].mark != mark;
    return count;
}

static void write_hunk(FILE *out, const struct diff_lines *lines, size_t from, size_t to) {
    fprintf(out, "@@ -%zu,%zu +%zu,%zu @@\n", count_unless(lines, 0, from, '+') + 1,
            count_unless(lines, from, to, '+'), count_unless(lines, 0, from, '-') + 1,
            count_unless(lines, from, to, '-'));
    for (const struct diff_line *line = lines->items + from; line < lines->items + to; line++) {
        const char *end = next_line(line->text);
        fprintf(out, "%c%.*s", line->mark, (int)(end - line->text), line->text);
        if (end[-1] != '\n')
            fputs(end[-1] == '\r' ? "\n" : "\n\\ No newline at end of file\n", out);
    }
}

char *diff_hunks(const struct rule *rule, const struct rule_file *file, const struct patch *patch) {
    struct span span = rule_file_span(rule, file);
    const char *mark = file->had_mark ? BYTE_ORDER_MARK : "";
    char *old = text_create("%s%.*s", mark, SPAN_TEXT(rule, span)), *new = text_create("%s", mark),
         *hunks = NULL;
    text_append_owned(&new, patch_apply(patch, rule->text, span));
    struct diff_lines lines = compare_texts(old, new);
    size_t length;
    FILE *out = strcmp(old, new) != 0 ? open_memstream(&hunks, &length) : NULL;
    for (size_t first = 0, last; first < lines.count; first = last + 1) {
        last = first;
        if (lines.items[first].mark == ' ')
            continue;
        for (size_t i = first; i < lines.count && i <= last + 1 + (size_t)2 * CONTEXT_LINES; i++)
            if (lines.items[i].mark != ' ')
                last = i;
        write_hunk(out, &lines, first < CONTEXT_LINES ? 0 : first - CONTEXT_LINES,
                   last + CONTEXT_LINES < lines.count ? last + CONTEXT_LINES + 1 : lines.count);
    }
    if (out)
        fclose(out);
    free(lines.items);
    free(old);
    free(new);
    return hunks;
}

// A tab ends a name that has spaces.
char *diff_heading(const char *path) {
    const char *end = strchr(path, ' ') ? "\t" : "";
    return text_create("--- a/%s%s\n+++ b/%s%s\n", path, end, path, end);
}

char *diff_of(const struct rule *rule, const struct patch *patch) {
    char *diff = NULL;
    FOR_EACH (file, &rule->files) {
        char *hunks = diff_hunks(rule, file, patch);
        if (hunks) {
            text_append_owned(&diff, diff_heading(file->path));
            text_append_owned(&diff, hunks);
        }
    }
    return diff;
}
