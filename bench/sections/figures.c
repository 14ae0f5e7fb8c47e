#include "bench/sections/figures.h"

#include "report/plot/draw.h"
#include "report/plot/extent.h"

#include <string.h>

#define NARROW "screen and (max-width: 600px)"
#define DARK "(prefers-color-scheme: dark)"

const struct figure_maker figures_makers[] = {
    {"apex-rate", "the apex against the frame rate, with a rule's mend", apex_rate_make, false},
    {"apex-error", "the apex error against the step, beside the law", law_make_signed_error, true},
    {"corrections", "what each launch correction leaves", law_make_corrections, true},
    {"absolute-error", "the size of the apex error, on log axes", law_make_error_size, true},
    {"trajectory", "the frames of a jump", arc_make, false},
    {"reach", "who clears a gap, and who falls in", reach_make, false},
    {"heat-map", "the error over the frame rate and the time to the apex", heat_map_make, true},
    {"engines", "each engine's miss, and its fix", engines_make, true},
    {"frame-times", "the jittered or logged frames", uneven_make_frame_times, false},
    {"apex-distribution", "where jumps peak on those frames", uneven_make_distribution, false},
    {"misses", "the share of them that miss the ledge", uneven_make_misses, false},
    {"convergence", "the error against the step, under drag", convergence_make_by_step, true},
    {"error-against-cost", "the same error against processor time", convergence_make_by_cost, true},
    {"rounding", "the error of single precision at high rates", rounding_make, true},
    {"step-cost", "the time for one step", cost_make_step, false},
    {"sweep-cost", "the time for a jump in a whole sweep, by hyperfine", cost_make_sweep, true},
    {0},
};

const struct figure_maker *figures_find(const char *name) {
    const struct figure_maker *maker = figures_makers;
    while (maker->name && strcmp(maker->name, name) != 0)
        maker++;
    return maker->name ? maker : NULL;
}

bool figures_make(struct context *context, const struct figure_maker *maker, struct figure *figure,
                  struct error *error) {
    *figure = (struct figure){0};
    if (maker->needs_exact_jump && !context->subject.reference.is_exact)
        return FAIL(
            error,
            "%s compares with an exact jump, and %s brings its own constants; draw apex-rate",
            maker->name, context->subject.integrator->method.name);
    if (maker->make == reach_make &&
        !plan_has_distance(context->brief->plan, context->subject.integrator))
        return FAIL(error,
                    "reach needs a distance; give " SETTING_MARK "speed, or a rule that moves x");
    maker->make(context, figure);
    figure->name = maker->name;
    return extent_has_data(figure) ||
           FAIL(error, "no run of these integrators has a result for %s", maker->name);
}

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
    draw_write_sources(context->folder, figure, drawings);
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

void figures_show(struct context *context, const char *name) {
    struct figure figure;
    struct error error;
    if (figures_make(context, figures_find(name), &figure, &error))
        put_on_page(context, &figure);
    else
        context_say(context, BLOCK_ASIDE, "A figure is left out: %s.", error.text);
    figure_free(&figure);
}
