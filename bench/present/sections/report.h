// The report: a page, with each figure's data, script and pictures.
#pragma once

#include "bench/present/figures/brief.h"
#include "report/files/folder.h"

// Stages every file that it can. Returns NULL, or what kept it from the rest, to be freed.
char *report_write(const struct brief *brief, struct folder *folder);
