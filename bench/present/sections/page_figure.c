// Draws a figure of the report, and puts it on the page.
#include "bench/present/figures/figures.h"
#include "bench/present/sections/sections.h"

#include "report/plot/draw.h"
#include "report/plot/extent.h"

#include <string.h>

#define NARROW "screen and (max-width: 600px)"
#define DARK "(prefers-color-scheme: dark)"

// The page's own drawings, for a phone and for a dark screen, are kept in a folder of their own.
static size_t add_page_drawings(const struct brief *brief, struct figure *figure,
                                struct drawing *drawings, struct page_source *sources) {
    static const struct {
        const char *suffix, *media;
        bool is_narrow, is_dark;
    } kinds[] = {{"narrow-dark", NARROW " and " DARK, true, true},
                 {"narrow", NARROW, true, false},
                 {"dark", "screen and " DARK, false, true}};
    size_t count = 0;
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        struct figure_style style = kinds[i].is_narrow ? style_of_size(SIZE_PHONE) : brief->style;
        if (kinds[i].is_dark && brief->theme_given)
            continue;
        style.is_dark = kinds[i].is_dark || brief->style.is_dark;
        style.has_title = brief->style.has_title;
        const char *file =
            figure_keep(figure, text_create("page/%s-%s", figure->name, kinds[i].suffix));
        drawings[count] = (struct drawing){figure->name, file, 1U << PICTURE_SVG, style};
        sources[count++] = (struct page_source){kinds[i].media, file};
    }
    return count;
}

static void put_on_page(struct context *context, struct figure *figure) {
    const struct brief *brief = context->brief;
    struct drawing drawings[4] = {{figure->name, figure->name, brief->pictures, brief->style}};
    struct page_source sources[3];
    size_t source_count = add_page_drawings(brief, figure, drawings + 1, sources);
    draw_write_sources(context->folder, figure, drawings, brief->command);
    bool is_drawn = context->gnuplot && !context->folder->error;
    char *trouble =
        is_drawn ? draw_pictures(context->folder, figure, drawings, 1 + source_count) : NULL;
    is_drawn &= !trouble;
    if (trouble && context->trouble && strstr(context->trouble, "could not draw"))
        free(trouble); // once is enough
    else
        context_add_trouble(context, trouble);

    const char *extensions[PICTURE_COUNT + 3] = {0}, **next = extensions;
    for (int kind = 0; kind < PICTURE_COUNT && is_drawn; kind++)
        if (brief->pictures >> kind & 1)
            *next++ = script_picture_extensions[kind];
    *next++ = "csv";
    *next = "gp";
    page_figure(&context->page, &(struct page_figure){figure->name, figure->title, figure->caption,
                                                      extensions, is_drawn, sources, source_count});
}

void page_figure_show(struct context *context, const char *name) {
    struct figure figure;
    struct error error;
    if (figures_make(context, figures_find(name), &figure, &error))
        put_on_page(context, &figure);
    else
        context_say(
            context, BLOCK_ASIDE, "A figure is left out: %s.",
            figure_keep(&figure, context->brief->spell_settings(text_create("%s", error.text))));
    figure_free(&figure);
}
