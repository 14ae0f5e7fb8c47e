#include "bench/cli/output.h"

#include "bench/cli/console.h"

#include <errno.h>
#include <string.h>
#include <strings.h>

static enum format format_of_path(const char *path) {
    const char *extension = path ? strrchr(path, '.') : NULL;
    if (extension && strcasecmp(extension, ".csv") == 0)
        return FORMAT_CSV;
    return extension && strcasecmp(extension, ".json") == 0 ? FORMAT_JSON : FORMAT_TABLE;
}

const char *log_path(const struct arguments *arguments) {
    const char *log = arguments->text[FLAG_FRAMES];
    return log && strcmp(log, "-") == 0 ? "/dev/stdin" : log;
}

static void protect_inputs(const struct arguments *arguments, const char *path) {
    const char *log = log_path(arguments);
    bool is_input = log && whole_file_is_same(path, log);
    for (size_t i = 0; i < arguments->plugin_count; i++)
        is_input |= whole_file_is_same(path, arguments->plugins[i]);
    if (is_input)
        arguments_refuse(arguments, FLAG_OUTPUT,
                         "that file is an input, and would be lost; name another");
}

static _Noreturn void fail_to_write(const char *path) {
    console_give_up("cannot write %s: %s", path ? path : "to stdout", strerror(errno));
}

void output_open(struct output *output, const struct arguments *arguments) {
    const char *path = arguments->text[FLAG_OUTPUT];
    if (path && (strcmp(path, "-") == 0 || strcmp(path, "/dev/stdout") == 0))
        path = NULL;
    *output = (struct output){
        .stream = console_data(),
        .format = (enum format)arguments_choice(arguments, FLAG_FORMAT, (int)format_of_path(path)),
        .path = path};
    if (path) {
        protect_inputs(arguments, path);
        if (!whole_file_open(&output->file, path))
            fail_to_write(path);
        output->stream = output->file.stream;
    }
    console_watch(!path);
}

void output_close(struct output *output) {
    console_unwatch();
    if (output->path ? !whole_file_commit(&output->file)
                     : !whole_file_close_checked(output->stream))
        fail_to_write(output->path);
}
