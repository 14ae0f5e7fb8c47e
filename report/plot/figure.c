#include "report/plot/figure.h"

#include <string.h>

const char *const picture_extensions[PICTURE_COUNT] = {"svg", "png", "pdf"};

// A label that is cut ends between characters, and says so.
static void copy_label(char label[LABEL_BYTES], const char *text) {
    size_t length = strlen(text);
    bool cut = length > LONGEST_LABEL;
    for (length = cut ? LONGEST_LABEL : length; cut && length > 0 && (text[length] & 0xC0) == 0x80;)
        length--;
    snprintf(label, LABEL_BYTES, "%.*s%s", (int)length, text, cut ? "..." : "");
}

void figure_add_curve(struct figure *figure, int panel, enum mark mark, struct style style,
                      const char *label) {
    struct curve curve = {.panel = panel,
                          .mark = mark,
                          .style = style,
                          .first = FIGURE_COUNT(figure->points, struct point)};
    copy_label(curve.label, label);
    buffer_append(&figure->curves, (const char *)&curve, sizeof curve);
}

struct curve *figure_last_curve(struct figure *figure) {
    size_t count = FIGURE_COUNT(figure->curves, struct curve);
    return count ? &FIGURE_ITEMS(figure->curves, struct curve)[count - 1] : NULL;
}

void figure_add_point(struct figure *figure, struct point point) {
    buffer_append(&figure->points, (const char *)&point, sizeof point);
    if (figure_last_curve(figure) && !figure->points.failed)
        figure_last_curve(figure)->count++;
}

double figure_add_row(struct figure *figure, const char *name, const char *remark) {
    struct figure_row row = {0};
    copy_label(row.name, name);
    copy_label(row.remark, remark);
    size_t above = FIGURE_COUNT(figure->rows, struct figure_row);
    buffer_append(&figure->rows, (const char *)&row, sizeof row);
    return (double)above;
}

void figure_free(struct figure *figure) {
    buffer_free(&figure->curves);
    buffer_free(&figure->points);
    buffer_free(&figure->rows);
}
