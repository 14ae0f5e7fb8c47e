// Any text either gives a bounded list of finite numbers, or a reason.
#include "bench/base/values.h"
#include "bench/base/memory.h"

#include <math.h>
#include <stdint.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    if (size < 1)
        return 0;
    char *text = memory_allocate(size, 1);
    for (size_t i = 1; i < size; i++)
        text[i - 1] = (char)bytes[i];
    struct values values = {0};
    struct error error = {0};
    bool parsed = values_parse(text, (enum quantity)(bytes[0] % 4), &values, &error);
    if (parsed ? values.count == 0 || values.count > MAX_VALUES : !error.text[0])
        abort();
    for (size_t i = 0; parsed && i < values.count; i++)
        if (!isfinite(values.items[i]))
            abort();
    values_free(&values);
    free(text);
    return 0;
}
