#include "bench/cli/oddities.h"

#include "bench/cli/console.h"
#include "bench/memory.h"

#include <inttypes.h>

void oddities_tell(const struct oddities *oddities) {
    uint64_t lost = 0;
    char *causes = NULL;
    for (size_t i = 0; i < catalog_count(); i++) {
        const struct oddity *oddity = &oddities->of[i];
        const char *name = catalog_at(i)->method.name;
        if (oddity->capped)
            note("%s: its speed cap cut %" PRIu64
                 " run%s, where the law does not apply; use smaller "
                 "units, such as metres in place of pixels",
                 name, oddity->capped, oddity->capped == 1 ? "" : "s");
        for (int status = DIVERGED; status <= UNSUPPORTED; status++) {
            uint64_t count = oddity->by_status[status];
            if (count == 0)
                continue;
            text_append(&causes, "%s%" PRIu64 " %s in %s", lost ? ", " : "", count,
                        status_names[status], name);
            if (status == UNSUPPORTED)
                text_append(&causes, " (it has no %s)", oddity->lacking);
            lost += count;
        }
    }
    if (lost)
        note("%" PRIu64 " of %" PRIu64 " runs gave no result: %s", lost, oddities->runs, causes);
    free(causes);
}
