// Text on the canvas: how wide it is, and where its lines go.
#include "report/format/escape.h"
#include "report/plot/canvas.h"

#include <stdlib.h>
#include <string.h>

static double width_of_start(const char *text, size_t length) {
    double width = 0;
    for (size_t i = 0; i < length; i++) {
        char letter = text[i];
        if ((letter & 0xC0) == 0x80)
            continue;
        if (strchr(" iljtfrI.,:;'()-/|!", letter))
            width += 0.35;
        else
            width += strchr("mwMW%+=", letter) ? 0.9 : 0.64;
    }
    return width;
}

double label_width(const char *text) {
    return width_of_start(text, strlen(text));
}

void label_write_place(const struct canvas *canvas, const char *before, double x, double y) {
    fprintf(canvas->out, "%sscreen %.4f, %.4f", before, x / canvas->style->width,
            1 - y / canvas->height);
}

void label_write(const struct canvas *canvas, const char *text, double x, double y,
                 const char *more) {
    if (!canvas->out || !*text)
        return;
    fputs("set label ", canvas->out);
    escape_print(canvas->out, text, AS_GNUPLOT);
    label_write_place(canvas, " at ", x, y);
    fprintf(canvas->out, " tc rgb ink front %s\n", more);
}

// At least one word.
static size_t fitting_length(const char *text, double room) {
    size_t length = strcspn(text, " ");
    while (text[length]) {
        size_t longer = length + 1 + strcspn(text + length + 1, " ");
        if (width_of_start(text, longer) > room)
            break;
        length = longer;
    }
    return length;
}

double label_write_wrapped(const struct canvas *canvas, const char *text, double size,
                           double middle, double edge, double room, bool upwards) {
    double em = size * canvas->em, taken = 0;
    char *more = buffer_format("center font \",%.2f\"%s", em, upwards ? " rotate by 90" : "");
    for (; text && *text; text += strspn(text, " ")) {
        size_t length = fitting_length(text, room / em);
        char *line = buffer_format("%.*s", (int)length, text);
        double across = edge + taken + LINE_HEIGHT * em / 2;
        label_write(canvas, line, upwards ? across : middle, upwards ? middle : across, more);
        free(line);
        taken += LINE_HEIGHT * em;
        text += length;
    }
    free(more);
    return taken;
}
