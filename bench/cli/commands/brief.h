// What `report` and `plot` share: the flags of style, and a folder that their files arrive in.
#pragma once

#include "bench/cli/arguments.h"
#include "bench/cli/request.h"
#include "bench/present/figures/figures.h"
#include "bench/present/sections/report.h"

extern const struct request_options brief_request_options;

struct figure_style brief_read_style(const struct arguments *arguments);
// Gives the integrators their labels.
void brief_read_labels(const struct arguments *arguments, struct catalog *catalog);
// It points into the request.
struct brief brief_of(const struct request *request, const struct arguments *arguments,
                      const struct inputs *inputs, struct figure_style style);

// `what` is for the message, as in "the report". Each exits with 3 if it cannot write.
void brief_open_folder(struct folder *folder, const char *path, const char *what);
// It refuses to replace an input.
void brief_commit_folder(struct folder *folder, const struct arguments *arguments,
                         const char *what);

// ---- figure_notes.c ----
// Names each flag that a figure leaves out.
void figure_notes_tell(const struct context *context, const struct figure_maker *maker,
                       const struct arguments *arguments);
// The same for a unit and for labels.
void figure_notes_tell_unused_words(const struct figure *figure, const struct arguments *arguments);
