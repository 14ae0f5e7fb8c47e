// The parts of the page that are more than a figure. Each writes its own heading.
#pragma once

#include "bench/present/figures/context.h"

void opening_write(struct context *context);
void error_table_write(struct context *context); // with no heading
void error_table_pick_rates(struct values *hz, const struct plan *asked);
void recommendation_write(struct context *context);
void recommendation_write_ranking(struct context *context);
void recommendation_write_rulings(struct context *context); // with no heading
void recommendation_write_apexes(struct context *context);
void engines_write(struct context *context);
void uneven_write(struct context *context);

// Makes a figure, writes its files, draws it and puts it on the page.
void page_figure_show(struct context *context, const char *name);
