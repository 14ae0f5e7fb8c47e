#include "bench/present/tables/runs.h"

#include "bench/base/memory.h"
#include "bench/core/run/outcome.h"

#include <string.h>

// Readers go by name: add columns, and never rename one. The last says when people see it.
#define EACH_COLUMN(C)                                                                             \
    C(SEED, "seed", STYLE_NUMBER, NULL, false)                                                     \
    C(HZ, "hz", STYLE_NUMBER, NULL, true)                                                          \
    C(DT, "dt", STYLE_NUMBER, NULL, false)                                                         \
    C(TRIAL, "trial", STYLE_NUMBER, NULL, traits->has_trials)                                      \
    C(LAUNCH, "launch", STYLE_NUMBER, NULL, traits->varies[SETTING_LAUNCH])                        \
    C(APEX, "apex", STYLE_LENGTH, NULL, true)                                                      \
    C(APEX_FRAME, "apex_frame", STYLE_NUMBER, NULL, false)                                         \
    C(APEX_TIME, "apex_time", STYLE_NUMBER, NULL, false)                                           \
    C(APEX_VELOCITY, "apex_velocity", STYLE_NUMBER, NULL, false)                                   \
    C(APEX_ERROR, "apex_error", STYLE_ERROR, "error", true)                                        \
    C(PREDICTED_ERROR, "predicted_error", STYLE_ERROR, "predicted", traits->has_law)               \
    C(ERROR_SHARE, NULL, STYLE_PERCENT, "error/h", true)                                           \
    C(PREDICTED_SHARE, NULL, STYLE_PERCENT, "predicted/h", traits->has_law)                        \
    C(CLOSED_FORM_ERROR, "closed_form_error", STYLE_ERROR, NULL, false)                            \
    C(INTEGRATION_ERROR, "integration_error", STYLE_ERROR, "integration",                          \
      traits->lacks_law && traits->has_exact_jump)                                                 \
    C(SHOWN_APEX, "shown_apex", STYLE_LENGTH, "shown", traits->is_set[SETTING_TICK])               \
    C(FRAMES, "frames", STYLE_NUMBER, NULL, false)                                                 \
    C(AIRTIME, "airtime", STYLE_NUMBER, NULL,                                                      \
      traits->is_set[SETTING_FALL_GRAVITY] || traits->is_set[SETTING_MAX_FALL] ||                  \
          traits->is_set[SETTING_LAND_AT] || traits->has_own_target)                               \
    C(AIRTIME_ERROR, "airtime_error", STYLE_NUMBER, NULL, false)                                   \
    C(JUMP_DISTANCE, "jump_distance", STYLE_NUMBER, "distance",                                    \
      traits->has_distance || traits->is_set[SETTING_APEX_DISTANCE])                               \
    C(EVALUATIONS, "evaluations", STYLE_NUMBER, NULL, false)                                       \
    C(STATUS, "status", STYLE_TEXT, NULL, true)                                                    \
    C(CAPPED, "capped", STYLE_TEXT, NULL, false)

#define COLUMN_ID(id, ...) COLUMN_##id,
enum { LAST_SERIES_COLUMN = SERIES_COLUMN_COUNT - 1, EACH_COLUMN(COLUMN_ID) COLUMN_COUNT };

struct layout runs_layout(const struct traits *traits, enum format format) {
    struct layout layout = series_columns_layout(traits, format, true);
#define ADD_COLUMN(id, name, style, heading, for_people)                                           \
    layout_add(&layout, (struct column){name, style, heading});                                    \
    layout_hide_from_people_if(&layout, COLUMN_##id, !(for_people));
    EACH_COLUMN(ADD_COLUMN)
    // A run has its own launch, of which the setting is one case.
    layout_hide_if(&layout, FIRST_SETTING_COLUMN + SETTING_LAUNCH, true);
    layout.columns[FIRST_SETTING_COLUMN + SETTING_LAUNCH].name = NULL;
    layout_move_before(&layout, COLUMN_SEED, FIRST_SETTING_COLUMN + SETTING_TICK);
    series_columns_finish(&layout, true);
    return layout;
}

static void fill_series(struct cell *cells, const struct layout *layout,
                        const struct traits *traits, const char *name,
                        const struct series *series) {
    const struct schedule *schedule = &series->settings.schedule;
    series_columns_fill(cells, layout, traits, name, series);
    cells[COLUMN_SEED] = schedule->jitter > 0 ? count_cell(schedule->seed) : (struct cell){0};
}

static void fill_result(struct cell *cells, const struct run *run) {
    const struct flight *flight = &run->flight;
    const struct jump *jump = &run->series->settings.jump;
    struct measurement measured = outcome_measure(run);
    struct prediction predicted = outcome_predict(run);
    bool ticking = run->series->settings.schedule.tick_hz > 0;
    double floor = series_rounding_floor(run->series, flight->apex_frame);
    cells[COLUMN_APEX] = number_cell(flight->apex);
    cells[COLUMN_APEX_FRAME] = count_cell(flight->apex_frame);
    cells[COLUMN_APEX_TIME] = number_cell(measured.apex_time);
    cells[COLUMN_APEX_VELOCITY] = number_cell(flight->apex_velocity);
    cells[COLUMN_APEX_ERROR] = error_cell(run_apex_error(run), floor);
    cells[COLUMN_PREDICTED_ERROR] = error_cell(predicted.first_order_error, floor);
    cells[COLUMN_ERROR_SHARE] = number_cell(run_apex_error(run) / jump->height);
    cells[COLUMN_PREDICTED_SHARE] = number_cell(predicted.first_order_error / jump->height);
    cells[COLUMN_CLOSED_FORM_ERROR] = error_cell(predicted.closed_form_error, floor);
    cells[COLUMN_INTEGRATION_ERROR] = error_cell(measured.integration_error, floor);
    cells[COLUMN_SHOWN_APEX] = number_cell(ticking ? run->accumulator.highest : (double)NAN);
    cells[COLUMN_FRAMES] = count_cell(flight->frames);
    double airtime = run_airtime(run);
    cells[COLUMN_AIRTIME] = number_cell(airtime);
    cells[COLUMN_AIRTIME_ERROR] = number_cell(outcome_airtime_error(run));
    cells[COLUMN_JUMP_DISTANCE] = number_cell(run_distance(run));
    cells[COLUMN_EVALUATIONS] = count_cell(flight->evaluations);
    cells[COLUMN_CAPPED] = text_cell(flight->capped ? "yes" : "no");
}

static void fill_run(struct cell *cells, const struct run *run) {
    cells[COLUMN_HZ] = number_cell(run->hz);
    cells[COLUMN_DT] = number_cell(run->flight.timeline.dt);
    cells[COLUMN_TRIAL] = count_cell(run->flight.timeline.trial);
    cells[COLUMN_LAUNCH] = number_cell(run->flight.initial_velocity);
    if (run_has_apex(run))
        fill_result(cells, run);
    else
        memset(&cells[COLUMN_APEX], 0, (COLUMN_COUNT - COLUMN_APEX) * sizeof *cells);
    cells[COLUMN_STATUS] = text_cell(run_status_names[run->status]);
}

void runs_fill(struct cell *cells, const struct layout *layout, const struct traits *traits,
               const struct run *run) {
    fill_series(cells, layout, traits, NULL, run->series);
    fill_run(cells, run);
}

struct encoded_rows {
    struct buffer text;
    size_t ends[MAX_CHUNK]; // of each run's row
};

void runs_encode(const struct run_rows *rows, struct chunk *chunk) {
    if (!chunk->attachment)
        chunk->attachment = memory_allocate(1, sizeof(struct encoded_rows));
    struct encoded_rows *encoded = chunk->attachment;
    struct row_encoder encoder = {.layout = &rows->table->layout};
    struct cell cells[COLUMN_COUNT];
    encoded->text.length = 0;
    for (size_t i = 0; i < chunk->count; i++) {
        const struct run *run = &chunk->runs[i];
        if (i == 0 || run->series != run[-1].series)
            fill_series(cells, encoder.layout, rows->traits, rows->name, run->series);
        if (run_has_row(run)) {
            fill_run(cells, run);
            row_encode(&encoder, cells, &encoded->text);
        }
        encoded->ends[i] = encoded->text.length;
    }
}

void runs_write_encoded(const struct run_rows *rows, const struct chunk *chunk) {
    const struct encoded_rows *encoded = chunk->attachment;
    for (size_t i = 0, start = 0; i < chunk->count; start = encoded->ends[i++])
        if (run_has_row(&chunk->runs[i]))
            table_add_encoded(rows->table, encoded->text.bytes + start, encoded->ends[i] - start);
}

void runs_release(void *attachment) {
    buffer_free(&((struct encoded_rows *)attachment)->text);
    free(attachment);
}

static void encode(void *rows, struct chunk *chunk) {
    runs_encode(rows, chunk);
}

static bool write_encoded(void *rows, const struct chunk *chunk) {
    runs_write_encoded(rows, chunk);
    return !ferror(((struct run_rows *)rows)->table->out);
}

void runs_write_all(FILE *out, enum format format, struct plan plan) {
    struct traits traits = {0};
    series_columns_add_plan(&traits, &plan);
    struct layout layout = runs_layout(&traits, format);
    struct table table;
    table_begin(&table, out, &layout);
    plan.watch = WATCH_DRAWING;
    sweep_run(&plan, &(struct sink){encode, write_encoded, runs_release,
                                    &(struct run_rows){&table, &traits, NULL}});
    table_end(&table);
    series_columns_free(&traits);
}
