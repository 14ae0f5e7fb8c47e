// An HTML page that needs nothing but the files beside it. All text is escaped here.
#pragma once

#include "report/format/buffer.h"

#include <stdio.h>

// The body is held back until the headings are known, for the table of contents.
// A page must stay where it is until it ends.
struct page {
    FILE *body;
    char *text;
    size_t length;
    struct buffer headings;
    bool is_in_appendix;
};

enum theme { THEME_LIGHT, THEME_DARK, THEME_OF_READER };

void page_begin(struct page *page);
// Writes it all, and frees the page.
void page_end(struct page *page, const char *title, const char *subtitle, enum theme theme,
              FILE *out);

enum block { BLOCK_LEAD, BLOCK_TEXT, BLOCK_CODE, BLOCK_ASIDE };

// `text` must outlive the page.
void page_heading(struct page *page, const char *text);
// What lies between these two is folded away, and is not in the contents.
void page_open_appendix(struct page *page, const char *summary);
void page_close_appendix(struct page *page);
// Nothing for a NULL text.
void page_block(struct page *page, enum block block, const char *text);

// A picture for readers whose screen fits a media query. The first that fits is shown.
struct page_source {
    const char *media, *file;
};

struct page_figure {
    const char *name, *title, *caption;
    const char *const *extensions; // of its files, with NULL after them. The first is shown
    bool is_drawn;
    const struct page_source *sources;
    size_t source_count;
};

void page_figure(struct page *page, const struct page_figure *figure);

// A link to a file in the same folder.
void page_file(struct page *page, const char *name, const char *description);
