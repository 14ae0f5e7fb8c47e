#include "bench/base/suggestion.h"

#include <ctype.h>
#include <stdbool.h>
#include <string.h>

#define LONGEST_NAME 48

static size_t smaller(size_t a, size_t b) {
    return a < b ? a : b;
}

static bool alike(char a, char b) {
    return tolower((unsigned char)a) == tolower((unsigned char)b);
}

// Insertions, deletions, changes and swaps of neighbours each count as one.
static size_t edit_distance(const char *a, const char *b) {
    size_t rows = strnlen(a, LONGEST_NAME), columns = strnlen(b, LONGEST_NAME);
    size_t edits[LONGEST_NAME + 1][LONGEST_NAME + 1] = {{0}};
    for (size_t i = 0; i <= rows; i++) {
        for (size_t j = 0; j <= columns; j++) {
            if (i == 0 || j == 0) {
                edits[i][j] = i + j;
                continue;
            }
            edits[i][j] = smaller(smaller(edits[i - 1][j], edits[i][j - 1]) + 1,
                                  edits[i - 1][j - 1] + !alike(a[i - 1], b[j - 1]));
            if (i > 1 && j > 1 && alike(a[i - 1], b[j - 2]) && alike(a[i - 2], b[j - 1]))
                edits[i][j] = smaller(edits[i][j], edits[i - 2][j - 2] + 1);
        }
    }
    return edits[rows][columns];
}

// The start of a name, such as "semi", ranks between one slip and two, and another part as two.
void suggestion_offer(struct suggestion *suggestion, const char *name) {
    size_t distance = 2 * edit_distance(suggestion->typed, name);
    if (strlen(suggestion->typed) >= 3 && strcasestr(name, suggestion->typed))
        distance = smaller(distance, strcasestr(name, suggestion->typed) == name ? 3 : 4);
    if (!suggestion->nearest || distance < suggestion->distance) {
        suggestion->nearest = name;
        suggestion->distance = distance;
    }
}

bool suggestion_is_close(const struct suggestion *suggestion) {
    size_t length = strlen(suggestion->typed);
    if (!suggestion->nearest)
        return false;
    if (length < 3)
        return suggestion->distance <= 0;
    return suggestion->distance <= (length < 7 ? 3 : 4);
}
