#include "bench/input/tracks.h"

#include "bench/base/text.h"

#include <search.h>
#include <string.h>
#include <strings.h>

#define MAX_TRACKS_SHOWN 8

static int by_identity(const void *first, const void *second) {
    const struct track *a = first, *b = second;
    int order = strcmp(a->process_id, b->process_id);
    if (!order)
        order = strcasecmp(a->swap_chain, b->swap_chain);
    // PresentMon can learn a process's name late, so the name counts only where there is no id.
    return order || *a->process_id ? order : text_compare_folded(a->application, b->application);
}

struct track *tracks_find(struct tracks *tracks, const char *application, const char *process_id,
                          const char *swap_chain) {
    struct track key = {.application = (char *)application,
                        .process_id = (char *)process_id,
                        .swap_chain = (char *)swap_chain};
    if (tracks->recent && by_identity(tracks->recent, &key) == 0)
        return tracks->recent;
    struct track *const *found = tfind(&key, &tracks->index, by_identity);
    if (found)
        return tracks->recent = *found;
    struct track *track = memory_allocate(1, sizeof *track);
    track->application = text_create("%s", application);
    track->process_id = text_create("%s", process_id);
    track->swap_chain = text_create("%s", swap_chain);
    if (!tsearch(track, &tracks->index, by_identity))
        memory_exhausted();
    tracks->items =
        memory_reserve(tracks->items, &tracks->capacity, tracks->count + 1, sizeof(struct track *));
    return tracks->recent = tracks->items[tracks->count++] = track;
}

void track_add(struct track *track, double time, size_t line) {
    double before = track->times.count ? track->times.items[track->times.count - 1] : time;
    track->rises += time > before;
    track->restarts += time < before / 4;
    if (time < before && track->falls++ == 0)
        track->first_fall_line = line;
    track->last_line = line;
    values_add(&track->times, time);
}

bool track_is_process(const struct track *track, const char *process) {
    char *executable = text_create("%s.exe", process);
    bool named = text_compare_folded(track->application, process) == 0 ||
                 text_compare_folded(track->application, executable) == 0;
    free(executable);
    return named || strcmp(track->process_id, process) == 0;
}

bool track_is_desktop(const struct track *track) {
    return track_is_process(track, "dwm");
}

static bool is_better(const struct track *track, const struct track *best) {
    if (!best || track_is_desktop(track) != track_is_desktop(best))
        return !best || track_is_desktop(best);
    return track->times.count > best->times.count;
}

struct track *tracks_pick(const struct tracks *tracks, const struct log_options *options,
                          struct error *error) {
    const char *process = options->process;
    struct track *best = NULL;
    bool any_named = false;
    for (size_t i = 0; i < tracks->count; i++) {
        struct track *track = tracks->items[i];
        any_named |= track->times.count > 0 && (*track->application || *track->process_id);
        if (track->times.count > 0 && (!process || track_is_process(track, process)) &&
            is_better(track, best))
            best = track;
    }
    if (best)
        return best;
    char *known = tracks_describe(tracks, NULL);
    if (!known)
        error_set(error, "no frame times found: its column of times is empty");
    else if (any_named)
        error_set(error, "%s %.80s is not in the log; use one of %s", PROCESS_OPTION, process,
                  known);
    else
        error_set(error, "%s %.80s: this log names no process; leave it out", PROCESS_OPTION,
                  process);
    free(known);
    return NULL;
}

void track_append_name(char **text, const struct track *track) {
    text_append(text, "%.60s", track->application);
    if (*track->process_id)
        text_append(text, *track->application ? " (id %.20s)" : "id %.20s", track->process_id);
}

char *tracks_describe(const struct tracks *tracks, const struct track *except) {
    char *text = NULL;
    size_t count = 0;
    for (size_t i = 0; i < tracks->count; i++) {
        const struct track *track = tracks->items[i];
        if (track == except || track->times.count == 0 || count++ >= MAX_TRACKS_SHOWN)
            continue;
        text_append(&text, "%s", text ? ", " : "");
        if (except && *track->swap_chain && strcmp(track->process_id, except->process_id) == 0)
            text_append(&text, "another swap chain of ");
        track_append_name(&text, track);
        text_append(&text, " with %zu", track->times.count);
    }
    if (count > MAX_TRACKS_SHOWN)
        text_append(&text, " and %zu more", count - MAX_TRACKS_SHOWN);
    return text;
}

static void free_track(void *item) {
    struct track *track = item;
    free(track->application);
    free(track->process_id);
    free(track->swap_chain);
    values_free(&track->times);
    values_free(&track->rate_products);
    free(track);
}

void tracks_free(struct tracks *tracks) {
    tdestroy(tracks->index, free_track);
    free(tracks->items);
}
