// An HTML page that needs nothing but the files beside it. All text is escaped here.
#ifndef REPORT_FORMAT_PAGE_H
#define REPORT_FORMAT_PAGE_H

#include "report/plot/figure.h"

void page_begin(FILE *out, const char *title, const char *subtitle);
void page_end(FILE *out);

enum block { BLOCK_HEADING, BLOCK_LEAD, BLOCK_TEXT, BLOCK_CODE, BLOCK_ASIDE };

// Nothing for a NULL text.
void page_block(FILE *out, enum block block, const char *text);

// `pictures` are those that were drawn, and may be none.
void page_figure(FILE *out, const struct figure *figure, const char *caption, unsigned pictures);

// A link to a file in the same folder.
void page_file(FILE *out, const char *name, const char *description);

#endif
