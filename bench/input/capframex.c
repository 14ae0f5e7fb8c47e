#include "bench/input/rows.h"

#include "bench/base/text.h"

#include <jansson.h>
#include <string.h>

#define FRAME_TIMES "MsBetweenPresents"

bool capframex_is_json(struct lines *lines) {
    const char *text = lines_peek(lines);
    return text[0] == '{' && text[1 + strspn(text + 1, " \t\r\n")] == '"';
}

static size_t take_text(void *out, size_t room, void *lines) {
    return lines_take(lines, out, room);
}

static json_t *member(json_t *object, const char *name) {
    for (void *at = json_object_iter(object); at; at = json_object_iter_next(object, at))
        if (names_are_same(json_object_iter_key(at), name))
            return json_object_iter_value(at);
    return NULL;
}

static bool take_run(json_t *run, size_t number, const char *name, struct track *track,
                     struct error *error) {
    json_t *times = member(member(run, "CaptureData"), name);
    if (!json_is_array(times))
        return FAIL(error, "run %zu has no list CaptureData.%.80s", number, name);
    for (size_t i = 0; i < json_array_size(times); i++) {
        json_t *item = json_array_get(times, i);
        double time = json_number_value(item);
        if (json_is_null(item))
            track->missing++;
        else if (json_is_number(item) &&
                 (time == 0 || (time >= MIN_LOGGED_TIME && time <= MAX_LOGGED_TIME)))
            track_add(track, time, 1);
        else
            return FAIL(error, "item %zu of %.80s in run %zu is not a time; mend or remove it",
                        i + 1, name, number);
    }
    return true;
}

bool capframex_read(struct lines *lines, const struct log_options *options, struct shape *shape,
                    struct tracks *tracks) {
    json_error_t fault;
    json_t *root = json_load_callback(take_text, lines,
                                      JSON_REJECT_DUPLICATES | JSON_DECODE_INT_AS_REAL, &fault);
    if (!root)
        return !lines->failed && FAIL(lines->error, "line %d, column %d: broken JSON: %s",
                                      fault.line, fault.column, fault.text);
    const char *name = options->column ? options->column : FRAME_TIMES;
    shape->time_name = text_create("%.80s", name);
    shape->time_meaning = names_meaning(name);
    const char *process = json_string_value(member(member(root, "Info"), "ProcessName"));
    struct track *track = tracks_find(tracks, process ? process : "", "", "");
    json_t *runs = member(root, "Runs");
    bool read = json_is_array(runs) ||
                FAIL(lines->error,
                     "this JSON is not from CapFrameX: it has no Runs[].CaptureData." FRAME_TIMES);
    for (size_t i = 0; read && i < json_array_size(runs); i++)
        read = take_run(json_array_get(runs, i), i + 1, name, track, lines->error);
    json_decref(root);
    return read;
}
