// Streams a log's rows into tracks, keeping a number for each and none of its text.
#pragma once

#include "bench/input/shape.h"
#include "bench/input/tracks.h"

// Free `shape->time_name` and the tracks even on failure.
bool rows_read(struct lines *lines, const struct log_options *options, struct shape *shape,
               struct tracks *tracks);

// ---- capframex.c ----
// CapFrameX's JSON, which is what it saves by default.
// Whether the text starts as a JSON object does.
bool capframex_is_json(struct lines *lines);

// All its runs, in order, as one track. Free `shape->time_name` and the tracks even on failure.
bool capframex_read(struct lines *lines, const struct log_options *options, struct shape *shape,
                    struct tracks *tracks);
