// Any bytes either give positive, finite frames, or a reason. The first byte picks the options.
#include "bench/input/frame_log.h"

#include "bench/input/lines.h"
#include "tests/fuzz/stretch.h"

#include <math.h>
#include <stdint.h>
#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    static const char *const columns[] = {NULL, NULL, "2", "dt"};
    if (size < 2)
        return 0;
    struct log_options options = {.column = columns[bytes[0] & 3],
                                  .process = bytes[0] & 4 ? "game" : NULL,
                                  .unit = bytes[0] & 8 ? MILLISECONDS : UNKNOWN_UNIT,
                                  .kind = (enum log_kind)((bytes[0] >> 4) % 3)};
    size--;
    char *text = stretch(bytes + 1, &size, MAX_LINE_BYTES);
    FILE *in = fmemopen(text, size, "r");
    struct frame_log log;
    struct error error = {0};
    bool read = frame_log_read(&log, in, &options, &error);
    if (read ? log.frames.count == 0 || !log.description : !error.text[0])
        abort();
    for (size_t i = 0; read && i < log.frames.count; i++)
        if (!isnormal(log.frames.items[i]) || log.frames.items[i] < 0)
            abort();
    frame_log_free(&log);
    fclose(in);
    free(text);
    return 0;
}
