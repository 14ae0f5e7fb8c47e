// A command's files go with its instance, and there are no signals or children.
#include "report/files/scratch.h"

void scratch_guard(void) {
}

void scratch_add(const char *path) {
    (void)path;
}

void scratch_hold_signals(void) {
}

void scratch_release_signals(void) {
}

void scratch_remove_all(void) {
}
