// The flags of uneven frames: the schedule, its log and its trials.
#include "bench/base/progress.h"
#include "bench/cli/console.h"
#include "bench/cli/request.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

static void read_log(struct frame_log *log, const struct arguments *arguments) {
    struct log_options options = {
        .process = arguments->text[FLAG_PROCESS],
        .column = arguments->text[FLAG_FRAMES_COLUMN],
        .unit = (enum log_unit)arguments_choice(arguments, FLAG_FRAMES_UNIT, UNKNOWN_UNIT),
        .kind = (enum log_kind)arguments_choice(arguments, FLAG_FRAMES_KIND, UNKNOWN_KIND),
    };
    const char *path = arguments->text[FLAG_FRAMES];
    FILE *in = strcmp(path, "-") == 0 ? stdin : fopen(path, "rb");
    if (!in)
        arguments_refuse(arguments, FLAG_FRAMES, "%s; give a frame-time log, or - for stdin",
                         strerror(errno));
    struct error error;
    progress_name("reading the log");
    if (!isatty(fileno(in)))
        console_watch(false);
    if (!frame_log_read(log, in, &options, &error))
        arguments_refuse(arguments, FLAG_FRAMES, "%s", error.text);
    console_unwatch();
    if (in != stdin)
        fclose(in);
}

static void read_schedule(struct request *request, const struct arguments *arguments) {
    struct schedule *schedule = &request->plan.setup.world.schedule;
    schedule->jitter = arguments_share(arguments, FLAG_JITTER, ZERO_OR_MORE, 1, 0);
    if (schedule->jitter >= 1)
        arguments_refuse(arguments, FLAG_JITTER, "must be below 1, as in 0.2 or 20%%");
    if (schedule->jitter > 0)
        arguments_refuse_together(arguments, FLAG_JITTER, FLAG_FRAMES);
    schedule->seed = arguments_count(arguments, FLAG_SEED, 0, UINT64_MAX, 0);
    schedule->max_dt = arguments_number(arguments, FLAG_MAX_DT, DURATION, ABOVE_ZERO, 0);
    schedule->tick_hz = arguments_number(arguments, FLAG_TICK, RATE, ABOVE_ZERO, 0);
    if (given(arguments, FLAG_FRAMES)) {
        read_log(&request->log, arguments);
        schedule_use_log(schedule, &request->log.frames);
        return;
    }
    for (enum flag_id flag = FLAG_PROCESS; flag <= FLAG_FRAMES_KIND; flag++)
        if (given(arguments, flag))
            arguments_refuse(arguments, flag, "describes a log; add --frames FILE");
}

static void read_trials(struct request *request, const struct arguments *arguments,
                        const struct request_rules *rules) {
    struct plan *plan = &request->plan;
    const struct schedule *schedule = &plan->setup.world.schedule;
    bool uneven = given(arguments, FLAG_JITTER) || schedule->log || rules->chooses;
    enum flag_id counter = given(arguments, FLAG_TRIAL) ? FLAG_TRIAL : FLAG_TRIALS;
    if (given(arguments, counter) && !uneven)
        arguments_refuse(arguments, counter,
                         "even steps make every trial the same; add --jitter or --frames");
    uint64_t available = schedule->log ? schedule->log->count : (uint64_t)MAX_RUNS;
    uint64_t usual = rules->trials ? rules->trials : schedule->log ? available : USUAL_TRIALS;
    uint64_t trials = arguments_count(arguments, FLAG_TRIALS, 1, (uint64_t)MAX_RUNS, usual);
    plan->first_trial = (uint32_t)arguments_count(arguments, FLAG_TRIAL, 0, available - 1, 0);
    available -= plan->first_trial;
    request->jitter_trials = schedule->log ? USUAL_TRIALS : (uint32_t)trials;
    plan->trials = (uint32_t)(trials < available ? trials : available);
    if (!schedule->log && schedule->jitter == 0)
        plan->trials = 1;
}

void request_read_frames(struct request *request, const struct arguments *arguments,
                         const struct request_rules *rules) {
    read_schedule(request, arguments);
    read_trials(request, arguments, rules);
}
