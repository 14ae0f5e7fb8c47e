// From a figure to its files, through gnuplot.
#include "bench/sections/section.h"
#include "report/files/program.h"

#include <string.h>

// gnuplot exits with 0 after a failed write, so each picture must be seen to end as its kind does.
static bool is_whole(const char *path, enum picture kind) {
    static const char *const endings[PICTURE_COUNT] = {"</svg>", "IEND", "%%EOF"};
    char tail[32];
    FILE *file = fopen(path, "rb");
    if (!file)
        return false;
    size_t length =
        fseek(file, -(long)sizeof tail, SEEK_END) == 0 ? fread(tail, 1, sizeof tail, file) : 0;
    fclose(file);
    return memmem(tail, length, endings[kind], strlen(endings[kind])) != NULL;
}

// It also exits with 0 after skipping a curve, and then names the script in a warning.
static bool run_gnuplot(struct report *report, const char *script, char *const *paths) {
    struct program_result result = program_run(
        report->folder->stage, (const char *[]){"gnuplot", "--default-settings", script, NULL});
    bool drawn = result.succeeded && !strstr(result.output, script);
    for (int kind = 0; kind < PICTURE_COUNT; kind++)
        drawn = drawn && (!paths[kind] || is_whole(paths[kind], (enum picture)kind));
    const char *complaint = strstr(result.output, script);
    if (!drawn && !report->drawing_failed)
        add_trouble(report, "gnuplot could not draw %s: %.300s", script,
                    complaint        ? complaint
                    : *result.output ? result.output
                                     : "its output is missing or cut short");
    report->drawing_failed |= !drawn;
    return drawn;
}

// Returns the pictures that were drawn.
static unsigned draw(struct report *report, const struct figure *figure, const char *script) {
    char *names[PICTURE_COUNT] = {0}, *paths[PICTURE_COUNT] = {0};
    for (int kind = 0; kind < PICTURE_COUNT; kind++) {
        if (report->brief->pictures >> kind & 1) {
            names[kind] = text_create("%s.%s", figure->name, picture_extensions[kind]);
            paths[kind] = folder_expect(report->folder, names[kind]);
        }
    }
    bool drawn = report->gnuplot && !report->folder->error && run_gnuplot(report, script, paths);
    for (int kind = 0; kind < PICTURE_COUNT; kind++) {
        if (names[kind] && !drawn)
            folder_discard(report->folder, names[kind]);
        free(names[kind]);
        free(paths[kind]);
    }
    return drawn ? report->brief->pictures : 0;
}

static void write_files(struct report *report, const struct figure *figure, const char *caption) {
    char *data = text_create("%s.csv", figure->name), *script = text_create("%s.gp", figure->name);
    FILE *file = folder_create(report->folder, data);
    if (!figure_write_csv(figure, file))
        memory_exhausted();
    folder_close(report->folder, file);
    file = folder_create(report->folder, script);
    figure_write_script(figure, report->brief->pictures, file);
    folder_close(report->folder, file);
    page_figure(report->page, figure, caption, draw(report, figure, script));
    free(data);
    free(script);
}

void publish(struct report *report, struct figure *figure, const char *format, ...) {
    FORMATTED_TEXT(caption, format);
    if (figure_has_data(figure))
        write_files(report, figure, caption);
    else
        say(report, BLOCK_ASIDE,
            "No figure for “%s”: no run of these integrators has a result for it.", figure->title);
    free(caption);
    figure_free(figure);
}
