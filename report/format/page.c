#include "report/format/page.h"

#include "report/format/escape.h"

#include <string.h>

static const char stylesheet[] =
    "body{font:17px/1.55 system-ui,sans-serif;color:#1c1c1c;background:#fff;max-width:900px;"
    "margin:2.5rem auto;padding:0 1rem;overflow-wrap:break-word}\n"
    "h1{font-size:2rem;line-height:1.2;margin-bottom:.3rem}\n"
    "h2{margin-top:2.8rem;padding-top:1rem;border-top:1px solid #ddd}\n"
    "a{color:#0072b2}\n"
    ".lead{font-size:1.12rem;background:#eef5fa;border-left:4px solid #0072b2;padding:.8rem 1rem}\n"
    ".aside,figcaption{color:#555;font-size:.92rem}\n"
    "pre{background:#f5f5f5;padding:.7rem 1rem;white-space:pre-wrap;font-size:.88rem}\n"
    "figure{margin:2rem 0}img{width:100%}\n"
    ".sheet{overflow-x:auto;margin:1.2rem 0}\n"
    "table{border-collapse:collapse;font-size:.88rem;font-variant-numeric:tabular-nums}\n"
    "th,td{padding:.25rem .6rem;text-align:left;border-bottom:1px solid "
    "#e4e4e4;white-space:nowrap}\n"
    "th{border-bottom:2px solid #999}.n{text-align:right}\n";

static void write_between(FILE *out, const char *before, const char *text, const char *after) {
    fputs(before, out);
    escape_print(out, text, AS_HTML);
    fputs(after, out);
}

void page_begin(FILE *out, const char *title, const char *subtitle) {
    write_between(
        out,
        "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
        "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n<title>",
        title, "</title>\n");
    fprintf(out, "<style>\n%s</style>\n</head>\n<body>\n", stylesheet);
    write_between(out, "<h1>", title, "</h1>\n");
    page_block(out, BLOCK_ASIDE, subtitle);
}

void page_end(FILE *out) {
    fputs("</body>\n</html>\n", out);
}

void page_block(FILE *out, enum block block, const char *text) {
    static const char *const tags[][2] = {[BLOCK_HEADING] = {"<h2>", "</h2>\n"},
                                          [BLOCK_LEAD] = {"<p class=\"lead\">", "</p>\n"},
                                          [BLOCK_TEXT] = {"<p>", "</p>\n"},
                                          [BLOCK_CODE] = {"<pre>", "</pre>\n"},
                                          [BLOCK_ASIDE] = {"<p class=\"aside\">", "</p>\n"}};
    if (text)
        write_between(out, tags[block][0], text, tags[block][1]);
}

static void write_link(FILE *out, const char *name, const char *extension) {
    fprintf(out, " <a href=\"%s.%s\">%s</a>", name, extension, extension);
}

// As images, since inlined SVGs would share their ids.
void page_figure(FILE *out, const struct figure *figure, const char *caption, unsigned pictures) {
    fputs("<figure>\n", out);
    if (pictures >> PICTURE_SVG & 1) {
        fprintf(out, "<img src=\"%s.svg\"", figure->name);
        write_between(out, " alt=\"", figure->title, "\">\n");
    } else {
        write_between(out, "<p><b>", figure->title, "</b> (not drawn)</p>\n");
    }
    write_between(out, "<figcaption>", caption, " Files:");
    for (int kind = 0; kind < PICTURE_COUNT; kind++)
        if (pictures >> kind & 1)
            write_link(out, figure->name, picture_extensions[kind]);
    write_link(out, figure->name, "csv");
    write_link(out, figure->name, "gp");
    fputs("</figcaption>\n</figure>\n", out);
}

void page_file(FILE *out, const char *name, const char *description) {
    fprintf(out, "<p class=\"aside\"><a href=\"%s\">%s</a>", name, name);
    write_between(out, ": ", description, "</p>\n");
}
