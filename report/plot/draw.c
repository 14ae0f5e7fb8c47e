#include "report/plot/draw.h"

#include "report/files/program.h"
#include "report/format/escape.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#define FURTHER_SCRIPT ".further.gp"

#define CAPTION_OPENING "Made by: jumpbench"

char *draw_find_foreign_file(const char *folder, const char *name) {
    static const char *const kinds[][2] = {
        {"csv", SCRIPT_DATA_OPENING ","}, {"gp", SCRIPT_OPENING}, {"txt", CAPTION_OPENING}};
    for (size_t i = 0; i < sizeof kinds / sizeof *kinds; i++) {
        char *path = buffer_format("%s%s.%s", folder, name, kinds[i][0]), opening[64] = "";
        struct stat about;
        bool has_text = stat(path, &about) == 0 && S_ISREG(about.st_mode) && about.st_size > 0;
        FILE *file = has_text ? fopen(path, "rb") : NULL;
        size_t length = file ? fread(opening, 1, strlen(kinds[i][1]), file) : 0;
        if (file)
            fclose(file);
        if (has_text && (length == 0 || strcmp(opening, kinds[i][1]) != 0))
            return path;
        free(path);
    }
    return NULL;
}

static void write_caption(struct folder *folder, const struct figure *figure, const char *name,
                          const char *command) {
    char *path = buffer_format("%s.txt", name);
    FILE *file = folder_create(folder, path);
    fprintf(file, "Made by: %s\n\n", command);
    escape_print(file, figure->caption ? figure->caption : "", AS_PLAIN);
    fputc('\n', file);
    folder_close(folder, file);
    free(path);
}

double draw_write_sources(struct folder *folder, const struct figure *figure,
                          const struct drawing *drawing, const char *command) {
    write_caption(folder, figure, drawing->data, command);
    char *data = buffer_format("%s.csv", drawing->data),
         *script = buffer_format("%s.gp", drawing->data);
    FILE *file = folder_create(folder, data);
    script_write_data(figure, file);
    folder_close(folder, file);
    file = folder_create(folder, script);
    double height = script_write(figure, drawing, file);
    folder_close(folder, file);
    free(data);
    free(script);
    return height;
}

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

struct expected {
    char *name, *path;
    enum picture kind;
};

static struct buffer expect_pictures(struct folder *folder, const struct drawing *drawings,
                                     size_t count) {
    struct buffer all = {0};
    for (size_t i = 0; i < count * PICTURE_COUNT; i++) {
        const struct drawing *drawing = &drawings[i / PICTURE_COUNT];
        struct expected picture = {.kind = (enum picture)(i % PICTURE_COUNT)};
        if (!(drawing->pictures >> picture.kind & 1))
            continue;
        picture.name =
            buffer_format("%s.%s", drawing->picture, script_picture_extensions[picture.kind]);
        picture.path = folder_expect(folder, picture.name);
        buffer_append(&all, &picture, sizeof picture);
    }
    return all;
}

char *draw_pictures(struct folder *folder, const struct figure *figure,
                    const struct drawing *drawings, size_t count) {
    struct buffer all = expect_pictures(folder, drawings, count);
    FILE *further = folder_create(folder, FURTHER_SCRIPT);
    for (size_t i = 1; i < count; i++)
        script_write(figure, &drawings[i], further);
    folder_close(folder, further);
    folder_discard(folder, FURTHER_SCRIPT);

    char *script = buffer_format("./%s.gp", drawings->data);
    struct program_result result =
        program_run(folder->stage, (const char *[]){"gnuplot", "--default-settings", script,
                                                    count > 1 ? FURTHER_SCRIPT : NULL, NULL});
    // It also exits with 0 after skipping a curve, and then names the script in a warning.
    const char *complaint = strstr(result.output, ".gp\" line");
    bool drawn = result.succeeded && !complaint && !folder->error;
    const struct expected *pictures = BUFFER_ITEMS(all, struct expected);
    for (size_t i = 0; i < BUFFER_COUNT(all, struct expected); i++)
        drawn = drawn && is_whole(pictures[i].path, pictures[i].kind);
    for (size_t i = 0; i < BUFFER_COUNT(all, struct expected); i++) {
        if (!drawn)
            folder_discard(folder, pictures[i].name);
        free(pictures[i].name);
        free(pictures[i].path);
    }
    buffer_free(&all);
    const char *cause = *result.output ? result.output : "its output is missing or cut short";
    if (complaint)
        cause = complaint + strlen(".gp\" ");
    char *trouble =
        drawn ? NULL : buffer_format("gnuplot could not draw %s: %.300s", script + 2, cause);
    free(script);
    return trouble;
}
