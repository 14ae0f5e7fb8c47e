// A browser starts no programs.
#include "report/files/program.h"
#include "report/format/buffer.h"

struct program_result program_run(const char *folder, const char *const *words) {
    (void)folder, (void)words;
    return (struct program_result){0};
}

char *program_version(const char *name, const char *package, char **trouble) {
    (void)package;
    *trouble = buffer_format("a browser cannot run %s", name);
    return NULL;
}
