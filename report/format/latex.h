// Sets a table to fit the text width of LaTeX's article class, with no package.
#pragma once

#include "report/format/layout.h"

#include <stdio.h>

// `rows` are encoded for LaTeX, with the header first. It changes them.
void latex_write_table(FILE *out, const struct layout *layout, char *rows);
