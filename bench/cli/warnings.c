#include "bench/cli/warnings.h"

#include "bench/base/memory.h"
#include "bench/cli/console.h"

#include <inttypes.h>

void warnings_tell(const struct warnings *warnings) {
    uint64_t lost = 0;
    char *causes = NULL;
    for (size_t i = 0; i < catalog_count(); i++) {
        const struct warning *warning = &warnings->of[i];
        const char *name = catalog_at(i)->method.name;
        if (warning->capped)
            console_note("%s: its speed cap cut %" PRIu64
                         " run%s, where the law does not apply; use smaller "
                         "units, such as metres in place of pixels",
                         name, warning->capped, warning->capped == 1 ? "" : "s");
        for (int status = DIVERGED; status <= UNSUPPORTED; status++) {
            uint64_t count = warning->by_status[status];
            if (count == 0)
                continue;
            text_append(&causes, "%s%" PRIu64 " %s in %s", lost ? ", " : "", count,
                        status_names[status], name);
            if (status == UNSUPPORTED)
                text_append(&causes, " (it has no %s)", warning->unsupported_reason);
            lost += count;
        }
    }
    if (lost)
        console_note("%" PRIu64 " of %" PRIu64 " runs gave no result: %s", lost, warnings->runs,
                     causes);
    free(causes);
}
