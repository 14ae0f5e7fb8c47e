// Where each panel goes: side by side if there is room, and else one above another.
#include "report/plot/canvas.h"

#include <math.h>

// In ems.
#define MIN_CELL_WIDTH 23
#define MIN_PLOT_HEIGHT 6
#define MIN_PLOT_WIDTH 13 // beside the names of rows
#define ROW_PITCH 2.0
#define MIN_ROW_PITCH 1.15
#define NAME_ABOVE_PITCH 2.5
#define HEAT_SCALE_WIDTH 2.8

static double min_plot_height(const struct canvas *canvas) {
    double pitch = canvas->names_above_rows ? NAME_ABOVE_PITCH : MIN_ROW_PITCH;
    return canvas->em *
           (canvas->row_count ? pitch * ((double)canvas->row_count + 0.4) : MIN_PLOT_HEIGHT);
}

static double natural_plot_height(const struct canvas *canvas, double cell_width) {
    if (canvas->row_count)
        return fmax(min_plot_height(canvas),
                    canvas->em * ROW_PITCH * ((double)canvas->row_count + 0.4));
    double share = 0.4;
    if (canvas->panel_count == 1)
        share = 0.52;
    else if (cell_width < canvas->style->width)
        share = 0.62;
    return fmin(fmax(share * cell_width, 10 * canvas->em), 27 * canvas->em);
}

// What the panels' labels take on the left and the right. The widest decides, to align them.
static struct box side_margins(struct canvas *canvas, double cell_width, double plot_height) {
    double em = canvas->em;
    struct box margins = {.left = 1.2 * em, .right = 1.6 * em}, names = margins;
    for (size_t i = 0; i < canvas->row_count; i++) {
        names.left = fmax(names.left, em * (2 * EDGE + label_width(canvas->rows[i].name)));
        names.right = fmax(names.right, em * (2 * EDGE + label_width(canvas->rows[i].remark)));
    }
    canvas->names_above_rows =
        canvas->row_count && cell_width - names.left - names.right < MIN_PLOT_WIDTH * em;
    if (canvas->row_count)
        return canvas->names_above_rows ? margins : names;
    for (const struct panel *panel = canvas->panels; panel < canvas->panels + canvas->panel_count;
         panel++) {
        double label =
            label_write_wrapped(canvas, panel->y.label, 1, 0, 0, plot_height + 2 * em, true);
        margins.left =
            fmax(margins.left, label + axes_write(canvas, "y", &panel->y, plot_height) + 1.7 * em);
        if (panel->heat.label)
            margins.right = fmax(
                margins.right, (HEAT_SCALE_WIDTH + LINE_HEIGHT) * em +
                                   axes_write(canvas, "cb", &panel->heat, plot_height) + EDGE * em);
    }
    return margins;
}

// Returns the height of the whole.
static double place_panels(struct canvas *canvas, int columns, double plot_height) {
    const struct figure *figure = canvas->figure;
    double em = canvas->em, width = canvas->style->width, cell_width = width / columns;
    struct box margins = side_margins(canvas, cell_width, plot_height);
    double top =
        EDGE * em + label_write_wrapped(canvas, canvas->style->has_title ? figure->title : NULL,
                                        TITLE_SIZE, 0, 0, width - em, false);
    for (int first = 0; first < canvas->panel_count; first += columns) {
        double heading = 0, bottom = top;
        for (int i = first; i < first + columns && i < canvas->panel_count; i++)
            heading = fmax(heading,
                           label_write_wrapped(canvas, canvas->panels[i].title, 1, 0, 0,
                                               cell_width - margins.left - margins.right, false));
        for (int i = first; i < first + columns && i < canvas->panel_count; i++) {
            struct box *cell = &canvas->cells[i], *plot = &canvas->plots[i];
            *cell = (struct box){(i - first) * cell_width, top, (i - first + 1) * cell_width, 0};
            *plot = (struct box){cell->left + margins.left, top + heading + 0.5 * em,
                                 cell->right - margins.right, 0};
            plot->bottom = plot->top + plot_height;
            cell->bottom = plot->bottom + TIC_LABELS_HEIGHT * em +
                           label_write_wrapped(canvas, canvas->panels[i].x.label, 1, 0, 0,
                                               plot->right - plot->left + 2 * em, false);
            double key = figure->has_key_a_panel
                             ? key_write(canvas, i,
                                         (struct box){.left = cell->left + EDGE * em,
                                                      .right = cell->right - EDGE * em})
                             : 0;
            bottom = fmax(bottom, cell->bottom + key);
        }
        top = bottom + (first + columns < canvas->panel_count ? 0.7 * em : 0);
    }
    canvas->key_top = top;
    return top + EDGE * em +
           (figure->has_key_a_panel
                ? 0
                : key_write(canvas, ALL_PANELS,
                            (struct box){.left = EDGE * em, .right = width - EDGE * em}));
}

struct canvas canvas_lay_out(const struct figure *figure, const struct figure_style *style) {
    struct canvas canvas = {.figure = figure,
                            .style = style,
                            .em = style->font_size,
                            .panel_count = figure_panel_count(figure),
                            .rows = BUFFER_ITEMS(figure->rows, struct figure_row),
                            .row_count = BUFFER_COUNT(figure->rows, struct figure_row)};
    for (int i = 0; i < canvas.panel_count; i++)
        canvas.panels[i] = extent_fit_panel(figure, i);
    int columns =
        (int)fmax(1, fmin(canvas.panel_count, floor(style->width / (MIN_CELL_WIDTH * canvas.em))));
    int rows = (canvas.panel_count + columns - 1) / columns;
    side_margins(&canvas, style->width / columns, 0); // settles where the names of rows go
    double plot_height = natural_plot_height(&canvas, style->width / columns);
    canvas.height = place_panels(&canvas, columns, plot_height);
    // Labels wrap anew as the plots change, so it takes more than one try.
    for (int round = 0; round < 3 && style->height > 0; round++) {
        plot_height =
            fmax(min_plot_height(&canvas), plot_height + (style->height - canvas.height) / rows);
        canvas.height = place_panels(&canvas, columns, plot_height);
    }
    canvas.height = canvas.height < style->height + 1 ? style->height : ceil(canvas.height);
    return canvas;
}
