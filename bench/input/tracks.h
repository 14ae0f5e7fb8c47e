// A log's rows, gathered by the process and swap chain that they belong to.
#pragma once

#include "bench/input/frame_log.h"

#define MIN_LOGGED_TIME 1e-30
#define MAX_LOGGED_TIME 1e30

struct track {
    char *application, *process_id, *swap_chain; // each may be empty
    struct values times;                         // as written, zeros included
    size_t missing, generated, repeated;
    double generated_time; // since the last real frame

    // Evidence of what the times are.
    size_t rises, falls, first_fall_line, last_line;
    size_t restarts;             // falls to near zero
    struct values rate_products; // fps × time, of the first rows
    double first_elapsed, last_elapsed;
    double simulated_ms;
    size_t simulated_frames;
};

// Starts as all zero.
struct tracks {
    struct track **items, *recent;
    size_t count, capacity;
    void *index;
    size_t summary_rows;
    char first_summary[41]; // its label
};

struct track *tracks_find(struct tracks *tracks, const char *application, const char *process_id,
                          const char *swap_chain);

// Keeps a time from that line of the file.
void track_add(struct track *track, double time, size_t line);

// By name, with or without .exe, or by id.
bool track_is_process(const struct track *track, const char *process);

// The track of the user's process with the most frames. Without one, the desktop's comes last.
struct track *tracks_pick(const struct tracks *tracks, const struct log_options *options,
                          struct error *error);
bool track_is_desktop(const struct track *track);

// "game.exe (id 12)". Appends nothing for a log without processes.
void track_append_name(char **text, const struct track *track);
// Every track but `except` that has frames, with their number. NULL if there is none.
char *tracks_describe(const struct tracks *tracks, const struct track *except);

void tracks_free(struct tracks *tracks);
