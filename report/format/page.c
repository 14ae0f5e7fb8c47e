#include "report/format/page.h"

#include "report/format/escape.h"

#include <stdlib.h>

#define LIGHT                                                                                      \
    ":root{color-scheme:light;--ink:#1c1c1c;--faint:#555;--paper:#fff;"                            \
    "--rule:#ddd;--accent:#0072b2;--lead:#eef5fa;--code:#f5f5f5}"
#define DARK                                                                                       \
    ":root{color-scheme:dark;--ink:#e6e6e6;--faint:#b4b4b4;--paper:#16181d;"                       \
    "--rule:#3a3f47;--accent:#6cb4f5;--lead:#1d2733;--code:#21252c}"

static const char *const themes[] = {[THEME_LIGHT] = LIGHT,
                                     [THEME_DARK] = DARK,
                                     [THEME_OF_READER] = LIGHT
                                     "\n@media screen and (prefers-color-scheme:dark){" DARK "}"};

static const char stylesheet[] =
    "body{font:17px/1.55 system-ui,sans-serif;color:var(--ink);background:var(--paper);"
    "max-width:960px;margin:2rem auto;padding:0 1rem;overflow-wrap:break-word}\n"
    "h1{font-size:2rem;line-height:1.2;margin-bottom:.3rem}\n"
    "h2{margin-top:2.8rem;padding-top:1rem;border-top:1px solid var(--rule);break-after:avoid}\n"
    "a{color:var(--accent)}\n"
    "nav ol{list-style:none;display:flex;flex-wrap:wrap;gap:.1rem 1.1rem;padding:0;"
    "font-size:.92rem}\n"
    ".lead{font-size:1.08rem;background:var(--lead);border-left:4px solid var(--accent);"
    "padding:.8rem 1rem}\n"
    ".aside,figcaption{color:var(--faint);font-size:.92rem}\n"
    "pre{background:var(--code);padding:.7rem 1rem;white-space:pre-wrap;font-size:.85rem}\n"
    "figure{margin:1.6rem 0;break-inside:avoid}\n"
    "img{display:block;max-width:100%;height:auto;margin:auto}\n"
    ".table{overflow-x:auto;margin:1.2rem 0}\n"
    "table{border-collapse:collapse;font-size:.85rem;font-variant-numeric:tabular-nums}\n"
    "th,td{padding:.25rem .5rem;text-align:left;border-bottom:1px solid var(--rule);"
    "white-space:nowrap}\n"
    "th{border-bottom:2px solid var(--faint);white-space:normal;vertical-align:bottom}\n"
    "details{margin-top:2.8rem}\n"
    "summary{font-size:1.3rem;font-weight:bold;cursor:pointer}\n"
    "@media screen and (min-width:800px){.table{overflow:visible}table{font-size:.8rem}"
    "th,td{padding:.25rem .4rem}td:not(.n){white-space:normal}}\n"
    ".n{text-align:right}\n"
    "@media (max-width:600px){\n"
    "  body{font-size:16px;margin:1rem auto;padding:0 .7rem}\n"
    "  h1{font-size:1.5rem}\n"
    "  .lead{font-size:1rem}\n"
    "}\n"
    "@media print{\n"
    "  :root{print-color-adjust:exact}\n"
    "  body{font-size:10.5pt;margin:0}\n"
    "  nav{display:none}\n"
    "  .lead{font-size:1em}\n"
    "  .aside,figcaption,pre{font-size:.88em}\n"
    "  .table{overflow:visible}\n"
    "  table{font-size:7.5pt}\n"
    "  th,td{padding:.15em .4em}\n"
    "  tr,pre{break-inside:avoid}\n"
    "}\n";

static void write_between(FILE *out, const char *before, const char *text, const char *after) {
    fputs(before, out);
    escape_print(out, text, AS_HTML);
    fputs(after, out);
}

void page_begin(struct page *page) {
    *page = (struct page){0};
    page->body = open_memstream(&page->text, &page->length);
}

void page_end(struct page *page, const char *title, const char *subtitle, enum theme theme,
              FILE *out) {
    fclose(page->body);
    write_between(out,
                  "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
                  "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
                  "<title>",
                  title, "</title>\n");
    fprintf(out, "<style>\n%s\n%s</style>\n</head>\n<body>\n", themes[theme], stylesheet);
    write_between(out, "<h1>", title, "</h1>\n");
    write_between(out, "<p class=\"aside\">", subtitle,
                  "</p>\n<nav aria-label=\"Contents\"><ol>\n");
    for (size_t i = 0; i < BUFFER_COUNT(page->headings, const char *); i++) {
        fprintf(out, "<li><a href=\"#part-%zu\">", i + 1);
        write_between(out, "", BUFFER_ITEMS(page->headings, const char *)[i], "</a></li>\n");
    }
    fprintf(out, "</ol></nav>\n%s</body>\n</html>\n", page->text);
    free(page->text);
    buffer_free(&page->headings);
}

void page_heading(struct page *page, const char *text) {
    if (page->is_in_appendix) {
        write_between(page->body, "<h2>", text, "</h2>\n");
        return;
    }
    buffer_append(&page->headings, &text, sizeof text);
    fprintf(page->body, "<h2 id=\"part-%zu\">", BUFFER_COUNT(page->headings, const char *));
    write_between(page->body, "", text, "</h2>\n");
}

void page_open_appendix(struct page *page, const char *summary) {
    write_between(page->body, "<details>\n<summary>", summary, "</summary>\n");
    page->is_in_appendix = true;
}

void page_close_appendix(struct page *page) {
    fputs(page->is_in_appendix ? "</details>\n" : "", page->body);
    page->is_in_appendix = false;
}

void page_block(struct page *page, enum block block, const char *text) {
    static const char *const tags[][2] = {[BLOCK_LEAD] = {"<p class=\"lead\">", "</p>\n"},
                                          [BLOCK_TEXT] = {"<p>", "</p>\n"},
                                          [BLOCK_CODE] = {"<pre>", "</pre>\n"},
                                          [BLOCK_ASIDE] = {"<p class=\"aside\">", "</p>\n"}};
    if (text)
        write_between(page->body, tags[block][0], text, tags[block][1]);
}

// As images, since inlined SVGs would share their ids.
void page_figure(struct page *page, const struct page_figure *figure) {
    FILE *out = page->body;
    fputs("<figure>\n", out);
    if (figure->is_drawn) {
        fputs("<picture>\n", out);
        for (size_t i = 0; i < figure->source_count; i++)
            fprintf(out, "<source media=\"%s\" srcset=\"%s.svg\">\n", figure->sources[i].media,
                    figure->sources[i].file);
        fprintf(out, "<img src=\"%s.%s\"", figure->name, figure->extensions[0]);
        write_between(out, " alt=\"", figure->title, "\">\n</picture>\n");
    } else {
        write_between(out, "<p><b>", figure->title, "</b> (not drawn)</p>\n");
    }
    write_between(out, "<figcaption>", figure->caption, " Files:");
    for (const char *const *extension = figure->extensions; *extension; extension++)
        fprintf(out, " <a href=\"%s.%s\">%s</a>", figure->name, *extension, *extension);
    fputs("</figcaption>\n</figure>\n", out);
}

void page_file(struct page *page, const char *name, const char *description) {
    fprintf(page->body, "<p class=\"aside\"><a href=\"%s\">%s</a>", name, name);
    write_between(page->body, ": ", description, "</p>\n");
}
