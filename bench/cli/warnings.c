#include "bench/cli/warnings.h"

#include "bench/base/text.h"
#include "bench/cli/console.h"

#include <inttypes.h>

void warnings_tell(const struct warnings *warnings, const struct catalog *catalog) {
    uint64_t lost = 0;
    char *causes = NULL;
    for (size_t i = 0; i < catalog->count; i++) {
        const struct warning *warning = &warnings->of[i];
        const struct integrator *integrator = &catalog->items[i];
        const char *name = integrator->method.name;
        if (warning->capped && integrator->brings_constants)
            console_note("%s: its speed cap cut %" PRIu64 " run%s", name, warning->capped,
                         warning->capped == 1 ? "" : "s");
        else if (warning->capped)
            console_note("%s: its speed cap cut %" PRIu64
                         " run%s, where the law does not apply; use smaller "
                         "units, such as metres in place of pixels",
                         name, warning->capped, warning->capped == 1 ? "" : "s");
        if (warning->by_status[SHORT])
            console_note("%s: %" PRIu64 " run%s never got above --land-at", name,
                         warning->by_status[SHORT], warning->by_status[SHORT] == 1 ? "" : "s");
        for (int status = DIVERGED; status <= UNSUPPORTED; status++) {
            uint64_t count = warning->by_status[status];
            if (count == 0)
                continue;
            text_append(&causes, "%s%" PRIu64 " %s in %s", lost ? ", " : "", count,
                        run_status_names[status], name);
            if (status == UNSUPPORTED)
                text_append(&causes, " (it has no %s)", warning->unsupported_reason);
            if (status == FAILED && integrator->rule)
                text_append(&causes,
                            " (it is over the limit of 1,000 passes through repeat on one frame%s)",
                            integrator->has_tick ? ", or of 2e7 drawn frames" : "");
            lost += count;
        }
    }
    if (lost)
        console_note("%" PRIu64 " of %" PRIu64 " runs gave no result: %s", lost, warnings->runs,
                     causes);
    free(causes);
}
