#include "report/plot/script.h"

#include "report/format/digits.h"
#include "report/format/escape.h"
#include "report/plot/canvas.h"

#include <math.h>
#include <stdlib.h>

const char *const script_picture_extensions[PICTURE_COUNT] = {"svg", "png", "pdf"};

// gnuplot's quoting is not RFC 4180, so a cell loses whatever would need quotes.
static void write_plain_cell(FILE *out, const char *text) {
    char plain[LABEL_BYTES];
    size_t length = 0;
    for (; *text && length + 1 < sizeof plain; text++)
        if (*text != ',' && *text != '"' && (unsigned char)*text >= ' ')
            plain[length++] = *text;
    plain[length] = '\0';
    fputc(',', out);
    escape_print(out, plain, AS_CSV);
}

// Versions of gnuplot differ on an empty cell, and agree on NaN.
static void write_point(const struct figure *figure, const struct point *point, FILE *out) {
    const double values[] = {point->x, point->y, point->a, point->b};
    for (int i = 0; i < 4 && figure->columns[i]; i++) {
        char text[MAX_DIGITS] = "NaN";
        if (isfinite(values[i]))
            *digits_write_shortest(text, values[i] + 0.0) = '\0';
        fprintf(out, ",%s", text);
    }
    fputc('\n', out);
}

void script_write_data(const struct figure *figure, FILE *out) {
    fputs(SCRIPT_DATA_OPENING, out);
    for (int i = 0; i < 4 && figure->columns[i]; i++)
        write_plain_cell(out, figure->columns[i]);
    fputc('\n', out);
    for (size_t c = 0; c < figure_curve_count(figure); c++) {
        const struct curve *curve = figure_curve(figure, c);
        for (size_t i = 0; i < curve->count; i++) {
            fprintf(out, "%zu", c + 1);
            write_plain_cell(out, curve->name);
            write_point(figure, figure_point(figure, curve, i), out);
        }
    }
}

static void write_panel(const struct canvas *canvas, int index) {
    FILE *out = canvas->out;
    const struct panel *panel = &canvas->panels[index];
    const struct box *plot = &canvas->plots[index], *cell = &canvas->cells[index];
    double em = canvas->em, page_width = canvas->style->width;
    double width = plot->right - plot->left, height = plot->bottom - plot->top,
           middle = plot->left + width / 2;
    fprintf(out,
            "\nset lmargin at screen %.4f; set rmargin at screen %.4f\nset tmargin at screen %.4f; "
            "set bmargin at screen %.4f\n",
            plot->left / page_width, plot->right / page_width, 1 - plot->top / canvas->height,
            1 - plot->bottom / canvas->height);
    label_write_wrapped(canvas, panel->title, 1, middle, cell->top, width, false);
    label_write_wrapped(canvas, panel->x.label, 1, middle, plot->bottom + TIC_LABELS_HEIGHT * em,
                        width + 2 * em, false);
    label_write_wrapped(canvas, panel->y.label, 1, plot->top + height / 2, cell->left + 0.3 * em,
                        height + 2 * em, true);
    axes_write(canvas, "x", &panel->x, width);
    if (canvas->row_count)
        axes_write_rows(canvas);
    else
        axes_write(canvas, "y", &panel->y, height);
    if (panel->heat.label) {
        axes_write(canvas, "cb", &panel->heat, height);
        label_write_wrapped(canvas, panel->heat.label, 1, plot->top + height / 2,
                            cell->right - (EDGE + LINE_HEIGHT) * em, height + 2 * em, true);
        label_write_place(canvas, "set colorbox user noborder origin ", plot->right + 0.6 * em,
                          plot->bottom);
        fprintf(out, " size screen %.4f, %.4f\n", 0.9 * em / page_width, height / canvas->height);
    }
    if (canvas->figure->has_key_a_panel)
        key_write(canvas, index,
                  (struct box){cell->left + EDGE * em, cell->bottom, cell->right - EDGE * em, 0});
    marks_write_plot(canvas, index);
    fputs("unset label; unset arrow; unset object\n", out);
}

// Cairo takes a font's size in points of a 96 dpi screen, and draws PDF lines at half their width.
static void write_terminals(const struct canvas *canvas) {
    const struct figure_style *style = canvas->style;
    double width = style->width, height = canvas->height, scale = style->png_scale;
    char *common =
        buffer_format("noenhanced background paper font \"sans-serif,%.2f\"", style->font_size);
    char *name = buffer_format("%s", canvas->figure->name);
    for (char *letter = name; *letter; letter++)
        *letter = (char)(*letter == '-' ? '_' : *letter);
    fprintf(canvas->out,
            "if (kind eq \"svg\") { set terminal svg size %.0f,%.0f name \"%s\" %s }\n", width,
            height, name, common);
    fprintf(canvas->out,
            "if (kind eq \"png\") { set terminal pngcairo size %.0f,%.0f %s fontscale %.4f "
            "linewidth %.3f dashlength 1 pointscale %.3f }\n",
            scale * width, scale * height, common, scale / PIXELS_A_POINT, scale, 1.5 * scale);
    fprintf(canvas->out,
            "if (kind eq \"pdf\") { set terminal pdfcairo size %.4fin,%.4fin %s fontscale %.4f "
            "linewidth 1.5 }\n",
            width / PIXELS_AN_INCH, height / PIXELS_AN_INCH, common,
            1 / (PIXELS_A_POINT * PIXELS_A_POINT));
    free(name);
    free(common);
}

// gnuplot runs a file name that starts with < or |, which ./ prevents.
static void write_file_name(FILE *out, const char *variable, const char *name, const char *ending) {
    fprintf(out, "%s = \"./\".", variable);
    escape_print(out, name, AS_GNUPLOT);
    fprintf(out, ".\"%s\"\n", ending);
}

static void write_preamble(const struct drawing *drawing, FILE *out) {
    bool dark = drawing->style.is_dark;
    fputs(SCRIPT_OPENING
          ", in its folder. Kinds may list svg, png and pdf.\n"
          "# For another size or theme use jumpbench plot, which lays the figure out again.\n"
          "reset\nkinds = \"",
          out);
    for (int kind = 0; kind < PICTURE_COUNT; kind++)
        if (drawing->pictures >> kind & 1)
            fprintf(out, "%s%s", drawing->pictures & ((1U << kind) - 1) ? " " : "",
                    script_picture_extensions[kind]);
    fputs("\"\n", out);
    write_file_name(out, "data", drawing->data, ".csv");
    write_file_name(out, "picture", drawing->picture, ".");
    fprintf(
        out,
        "ink = \"%s\"; paper = \"%s\"\nset border 3 lc rgb \"%s\"; set grid lt 1 lc rgb \"%s\"\n",
        style_colour(COLOUR_INK, dark), style_colour(COLOUR_PAPER, dark),
        style_colour(COLOUR_GUIDE, dark), style_colour(COLOUR_GRID, dark));
    // No `set encoding`: it warns in the C locale, and each terminal takes UTF-8 without it.
    fputs("on(rows, value) = strstrt(rows, sprintf(\" %d \", int(column(0)))) ? value : NaN\n"
          "set datafile separator comma; set datafile commentschars \"\"\n"
          "set datafile columnheaders\n"
          "set tics nomirror out scale 0.6 tc rgb ink\n"
          "set clip two; set errorbars 0.8; set samples 2; unset key\n"
          "set palette defined "
          "(0 \"#440154\", 1 \"#3b528b\", 2 \"#21918c\", 3 \"#5ec962\", 4 \"#fde725\")\n",
          out);
}

double script_write(const struct figure *figure, const struct drawing *drawing, FILE *out) {
    struct canvas canvas = canvas_lay_out(figure, &drawing->style);
    double em = canvas.em, width = drawing->style.width;
    canvas.out = out;
    write_preamble(drawing, out);
    fputs("\ndo for [kind in kinds] {\n", out);
    write_terminals(&canvas);
    // A line of text is taller in SVG, which would push the tics' labels into the axis's.
    fputs("set xtics offset 0, (kind eq \"svg\" ? 0.45 : 0.15)\n"
          "set output picture.kind\nset multiplot\n",
          out);
    label_write_wrapped(&canvas, drawing->style.has_title ? figure->title : NULL, TITLE_SIZE,
                        width / 2, EDGE * em / 2, width - em, false);
    if (!figure->has_key_a_panel)
        key_write(&canvas, ALL_PANELS,
                  (struct box){EDGE * em, canvas.key_top, width - EDGE * em, 0});
    for (int panel = 0; panel < canvas.panel_count; panel++)
        write_panel(&canvas, panel);
    fputs("unset multiplot\nunset output\n}\n", out);
    return canvas.height;
}
