#include "report/plot/canvas.h"

static void write_panel(const struct canvas *canvas, int index) {
    FILE *out = canvas->out;
    struct panel panel = figure_fitted_panel(canvas->figure, index);
    double width = (double)WIDTH / canvas->panels, start = index * width;
    fprintf(out, "\nset lmargin at screen %.4f; set rmargin at screen %.4f\n",
            (start + canvas->left) / WIDTH, (start + width - canvas->right) / WIDTH);
    // Placed by hand: gnuplot's own places differ between terminals, and can leave the picture.
    double middle = start + (canvas->left + width - canvas->right) / 2;
    write_label(canvas, panel.title, middle, canvas->height - canvas->top + 16, "");
    write_label(canvas, panel.x.label, middle, canvas->bottom - X_AXIS_HEIGHT + 18, "");
    write_label(canvas, panel.y.label, start + 16, canvas->bottom + PLOT_HEIGHT / 2.0,
                " rotate by 90");
    write_axis(out, "x", &panel.x, 10 / canvas->panels + 1);
    if (canvas->row_count)
        write_rows(canvas);
    else
        write_axis(out, "y", &panel.y, 9);
    if (panel.heat.label)
        write_axis(out, "cb", &panel.heat, 8);
    write_plot(canvas, index, &panel.x);
    fputs("unset label\n", out);
}

static void write_terminals(const struct canvas *canvas) {
    FILE *out = canvas->out;
    const char *common = "noenhanced background \"white\" font \"sans-serif,13\"";
    fprintf(out, "if (kind eq \"svg\") { set terminal svg size %d,%.0f dynamic %s }\n", WIDTH,
            canvas->height, common);
    fprintf(
        out,
        "if (kind eq \"png\") { set terminal pngcairo size %d,%.0f %s fontscale 1.44 linewidth 2 "
        "dashlength 1 pointscale 3 }\n",
        2 * WIDTH, 2 * canvas->height, common);
    fprintf(out,
            "if (kind eq \"pdf\") { set terminal pdfcairo size %gin,%.3fin %s fontscale 0.52 "
            "linewidth 1.4 }\n",
            WIDTH / 100.0, canvas->height / 100, common);
}

void figure_write_script(const struct figure *figure, unsigned pictures, FILE *out) {
    struct canvas canvas = lay_out(figure, out);
    fprintf(out,
            "# Run `gnuplot %s.gp` in this folder. `kinds` may list svg, png and pdf.\nkinds = \"",
            figure->name);
    for (int kind = 0; kind < PICTURE_COUNT; kind++)
        if (pictures >> kind & 1)
            fprintf(out, "%s%s", pictures & ((1U << kind) - 1) ? " " : "",
                    picture_extensions[kind]);
    fprintf(out, "\"\ndata = \"%s.csv\"\n", figure->name);
    // No `set encoding`: it warns in the C locale, and each terminal takes UTF-8 without it.
    fputs("of(curve, value) = column(1) == curve ? value : NaN\n"
          "on(rows, value) = strstrt(rows, sprintf(\" %d \", int(column(0)))) ? value : NaN\n"
          "set datafile separator comma; set datafile commentschars \"\"; set datafile "
          "columnheaders\n"
          "set border 3 lc rgb \"#666666\"; set tics nomirror out scale 0.6; set clip two\n"
          "set grid lt 1 lc rgb \"#ebebeb\"; set errorbars 0.8; set samples 2\n"
          "set palette defined (0 \"#440154\", 1 \"#3b528b\", 2 \"#21918c\", 3 \"#5ec962\", 4 "
          "\"#fde725\")\n",
          out);
    fprintf(out, "set tmargin at screen %.4f; set bmargin at screen %.4f\n",
            1 - canvas.top / canvas.height, canvas.bottom / canvas.height);
    fprintf(out,
            "set key at screen %.4f, %.4f center top vertical maxrows %zu Left reverse samplen 3.5 "
            "noautotitle\n",
            0.5, (canvas.bottom - X_AXIS_HEIGHT) / canvas.height,
            canvas.key_rows ? canvas.key_rows : 1);
    fputs("\ndo for [kind in kinds] {\n", out);
    write_terminals(&canvas);
    fprintf(out, "set output \"%s.\".kind\nset multiplot\n", figure->name);
    write_label(&canvas, figure->title, WIDTH / 2.0, canvas.height - 0.45 * TITLE_HEIGHT,
                " font \",16\"");
    for (int panel = 0; panel < canvas.panels; panel++)
        write_panel(&canvas, panel);
    fputs("unset multiplot\nunset output\n}\n", out);
}
