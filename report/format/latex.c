// A table that is too wide first gets smaller type. Then its widest column of text is wrapped, and
// at last its columns are dealt out to several tables, each of which repeats the leading text.
#include "report/format/latex.h"

#include "report/format/buffer.h"

#include <ctype.h>
#include <math.h>
#include <string.h>

#define ROOM 344.0  // points
#define INDENT 15.0 // of a paragraph, which a table in the document's own type keeps
#define LINES_A_PAGE 44
#define NARROWEST_WRAP 14.0 // ems
#define TABULAR_END "\\hline\n\\end{tabular}\n"
#define PART_GAP "\\par\\medskip\n"
#define CELL_GAP " & "
#define ROW_END " \\\\\n"

// An em is that of Computer Modern's digits at each size, which are wider than its point size says.
static const struct type_size {
    const char *opening; // NULL for the document's own
    double em, padding;
} sizes[] = {{NULL, 10, 6},
             {"{\\small\\setlength{\\tabcolsep}{4pt}%\n", 9.25, 4},
             {"{\\footnotesize\\setlength{\\tabcolsep}{3pt}%\n", 8.5, 3},
             {"{\\scriptsize\\setlength{\\tabcolsep}{2pt}%\n", 7.97, 2}};

struct grid {
    const struct layout *layout;
    struct buffer cells; // row by row
    size_t columns;
    double ems[MAX_COLUMNS];
    bool stacks_headings; // on two lines
    size_t wrapped;       // a column, or MAX_COLUMNS
};

static bool is_text(const struct grid *grid, size_t column) {
    return grid->layout->columns[grid->layout->shown[column]].style == STYLE_TEXT;
}

static double ems_of(const char *text, size_t length) {
    double ems = 0;
    for (const char *at = text; at < text + length; at++) {
        if (*at == '\\' && isalpha((unsigned char)at[1]))
            at += strcspn(at, "}");
        else if (strchr("\\{}", *at) || (*at & 0xC0) == 0x80)
            continue;
        if (strchr("il.,:;'", *at))
            ems += 0.28;
        else if (strchr(" jftrs()-", *at))
            ems += 0.39;
        else if (isdigit((unsigned char)*at) || strchr("acegoz", *at))
            ems += 0.5;
        else if (islower((unsigned char)*at) && !strchr("mw", *at))
            ems += 0.56;
        else
            ems += 0.8;
    }
    return ems;
}

// Where the heading of a column of numbers can be broken, or NULL.
static const char *break_in(const struct grid *grid, size_t cell) {
    const char *text = BUFFER_ITEMS(grid->cells, char *)[cell];
    return grid->stacks_headings && cell < grid->columns && !is_text(grid, cell) ? strchr(text, ' ')
                                                                                 : NULL;
}

static void measure(struct grid *grid) {
    memset(grid->ems, 0, sizeof grid->ems);
    for (size_t i = 0; i < BUFFER_COUNT(grid->cells, char *); i++) {
        const char *text = BUFFER_ITEMS(grid->cells, char *)[i], *gap = break_in(grid, i);
        double ems =
            gap ? fmax(ems_of(text, (size_t)(gap - text)), ems_of(gap + 1, strlen(gap + 1)))
                : ems_of(text, strlen(text));
        grid->ems[i % grid->columns] = fmax(grid->ems[i % grid->columns], ems);
    }
}

static double width_of(const struct grid *grid, const struct type_size *size, size_t from,
                       size_t to) {
    double width = size->opening ? 0 : INDENT;
    for (size_t i = from; i < to; i++)
        width += grid->ems[i] * size->em + 2 * size->padding;
    return width;
}

static void wrap_widest_text(struct grid *grid, const struct type_size *size) {
    size_t widest = 0;
    for (size_t i = 0; i < grid->columns; i++)
        if (is_text(grid, i) && (!is_text(grid, widest) || grid->ems[i] > grid->ems[widest]))
            widest = i;
    double excess = (width_of(grid, size, 0, grid->columns) - ROOM) / size->em;
    if (!is_text(grid, widest) || excess <= 0 || grid->ems[widest] <= NARROWEST_WRAP)
        return;
    grid->wrapped = widest;
    grid->ems[widest] = fmax(NARROWEST_WRAP, floor(grid->ems[widest] - excess));
}

// The first `keys` columns, and those from `from` up to `to`.
struct part {
    size_t keys, from, to;
};

static bool has_column(struct part part, size_t column) {
    return column < part.keys || (column >= part.from && column < part.to);
}

static void write_row(FILE *out, const struct grid *grid, struct part part, size_t row) {
    for (size_t column = 0; column < part.to; column++) {
        size_t cell = row * grid->columns + column;
        const char *text = BUFFER_ITEMS(grid->cells, char *)[cell], *gap = break_in(grid, cell);
        if (!has_column(part, column))
            continue;
        if (gap)
            fprintf(out, "\\shortstack[r]{\\strut %.*s\\\\{}%s}", (int)(gap - text), text, gap + 1);
        else if (column == grid->wrapped)
            fprintf(out, "\\parbox[t]{\\linewidth}{\\raggedright %s\\strut}", text);
        else
            fputs(text, out);
        fputs(column + 1 == part.to ? ROW_END : CELL_GAP, out);
    }
}

static void begin_tabular(FILE *out, const struct grid *grid, const struct type_size *size,
                          struct part part) {
    fputs(size->opening ? "\\noindent\\begin{tabular}{" : "\\begin{tabular}{", out);
    for (size_t i = 0; i < grid->columns; i++) {
        if (has_column(part, i) && i == grid->wrapped)
            fprintf(out, "p{%.0fpt}", floor(grid->ems[i] * size->em));
        else if (has_column(part, i))
            fputc(is_text(grid, i) ? 'l' : 'r', out);
    }
    fputs("}\n\\hline\n", out);
    write_row(out, grid, part, 0);
    fputs("\\hline\n", out);
}

// A tabular cannot break, so one that wrapping has made taller than a page is ended and begun
// again.
static void write_part(FILE *out, const struct grid *grid, const struct type_size *size,
                       struct part part) {
    begin_tabular(out, grid, size, part);
    double lines = 0;
    for (size_t row = 1; row * grid->columns < BUFFER_COUNT(grid->cells, char *); row++) {
        if (lines > LINES_A_PAGE) {
            fputs(TABULAR_END PART_GAP, out);
            begin_tabular(out, grid, size, part);
            lines = 0;
        }
        write_row(out, grid, part, row);
        if (grid->wrapped < grid->columns) {
            const char *text =
                BUFFER_ITEMS(grid->cells, char *)[row * grid->columns + grid->wrapped];
            lines += 1 + floor(ems_of(text, strlen(text)) / grid->ems[grid->wrapped]);
        }
    }
    fputs(TABULAR_END, out);
}

// "error 60 Hz" and "predicted 60 Hz" belong side by side.
static bool continues_group(const struct grid *grid, size_t column) {
    const char *before = break_in(grid, column - 1), *own = break_in(grid, column);
    return before && own && strcmp(before, own) == 0;
}

static void write_parts(FILE *out, const struct grid *grid, const struct type_size *size) {
    struct part part = {0};
    while (part.keys + 1 < grid->columns && is_text(grid, part.keys) &&
           width_of(grid, size, 0, part.keys + 1) < ROOM / 2)
        part.keys++;
    for (part.from = part.keys; part.from < grid->columns; part.from = part.to) {
        part.to = part.from + 1;
        while (part.to < grid->columns &&
               width_of(grid, size, 0, part.keys) + width_of(grid, size, part.from, part.to + 1) <=
                   ROOM)
            part.to++;
        size_t whole = part.to;
        while (whole > part.from && whole < grid->columns && continues_group(grid, whole))
            whole--;
        if (whole > part.from)
            part.to = whole;
        if (part.from > part.keys)
            fputs(PART_GAP, out);
        write_part(out, grid, size, part);
    }
}

void latex_write_table(FILE *out, const struct layout *layout, char *rows) {
    struct grid grid = {layout, .columns = layout->shown_count, .wrapped = MAX_COLUMNS};
    for (size_t i = 0; *rows; i++) {
        const char *mark = (i + 1) % grid.columns ? CELL_GAP : ROW_END;
        buffer_append(&grid.cells, &rows, sizeof rows);
        rows = strstr(rows, mark);
        *rows = '\0';
        rows += strlen(mark);
    }
    measure(&grid);
    grid.stacks_headings = width_of(&grid, sizes, 0, grid.columns) > ROOM;
    measure(&grid);
    const struct type_size *size = sizes, *smallest = &sizes[sizeof sizes / sizeof *sizes - 1];
    while (size < smallest && width_of(&grid, size, 0, grid.columns) > ROOM)
        size++;
    // The smallest type is worth reading only if it keeps the table whole.
    if (width_of(&grid, size, 0, grid.columns) > ROOM)
        size--;
    wrap_widest_text(&grid, size);

    fputs(size->opening ? size->opening : "", out);
    write_parts(out, &grid, size);
    fputs(size->opening ? "\\par}\n" : "", out);
    buffer_free(&grid.cells);
}
