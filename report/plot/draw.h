// From a figure to its files in a folder, through gnuplot.
#pragma once

#include "report/files/folder.h"
#include "report/plot/script.h"

// Its data, its script, and its caption with the command that made it, named after the drawing's
// data. Returns the height that it needed.
double draw_write_sources(struct folder *folder, const struct figure *figure,
                          const struct drawing *drawing, const char *command);
// The path of a file there that those would replace, and that no plot wrote; or NULL. The caller
// frees it.
char *draw_find_foreign_file(const char *folder, const char *name);

// Runs that script, and draws any further drawings of the same data, which keep no script.
// Returns NULL, or else what went wrong, for the caller to free; no picture is then kept.
char *draw_pictures(struct folder *folder, const struct figure *figure,
                    const struct drawing *drawings, size_t count);
