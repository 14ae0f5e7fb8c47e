#include "bench/tables/runs.h"

#include "bench/base/memory.h"
#include "bench/run/outcome.h"
#include "bench/tables/studies.h"

#include <math.h>
#include <string.h>

// Readers go by name: add columns, and never rename one.
#define EACH_COLUMN(C)                                                                             \
    C(INTEGRATOR, "integrator", STYLE_TEXT, NULL)                                                  \
    C(PRECISION, "precision", STYLE_TEXT, NULL)                                                    \
    C(CORRECTION, "correction", STYLE_TEXT, NULL)                                                  \
    C(HEIGHT, "height", STYLE_NUMBER, NULL)                                                        \
    C(TIME, "time", STYLE_NUMBER, NULL)                                                            \
    C(VELOCITY, "velocity", STYLE_HIDDEN, NULL)                                                    \
    C(GRAVITY, "gravity", STYLE_HIDDEN, NULL)                                                      \
    C(DRAG, "drag", STYLE_HIDDEN, NULL)                                                            \
    C(QUADRATIC_DRAG, "quadratic_drag", STYLE_HIDDEN, NULL)                                        \
    C(FALL_GRAVITY, "fall_gravity", STYLE_HIDDEN, NULL)                                            \
    C(GROUND, "ground", STYLE_HIDDEN, NULL)                                                        \
    C(JITTER, "jitter", STYLE_HIDDEN, NULL)                                                        \
    C(SEED, "seed", STYLE_HIDDEN, NULL)                                                            \
    C(TICK, "tick", STYLE_HIDDEN, NULL)                                                            \
    C(MAX_DT, "max_dt", STYLE_HIDDEN, NULL)                                                        \
    C(GSL_TOLERANCE, "gsl_tolerance", STYLE_HIDDEN, NULL)                                          \
    C(HZ, "hz", STYLE_NUMBER, NULL)                                                                \
    C(DT, "dt", STYLE_HIDDEN, NULL)                                                                \
    C(TRIAL, "trial", STYLE_NUMBER, NULL)                                                          \
    C(LAUNCH, "launch", STYLE_HIDDEN, NULL)                                                        \
    C(APEX, "apex", STYLE_LENGTH, NULL)                                                            \
    C(APEX_FRAME, "apex_frame", STYLE_HIDDEN, NULL)                                                \
    C(APEX_TIME, "apex_time", STYLE_HIDDEN, NULL)                                                  \
    C(APEX_VELOCITY, "apex_velocity", STYLE_HIDDEN, NULL)                                          \
    C(APEX_ERROR, "apex_error", STYLE_ERROR, "error")                                              \
    C(PREDICTED_ERROR, "predicted_error", STYLE_ERROR, "predicted")                                \
    C(ERROR_SHARE, NULL, STYLE_PERCENT, "error/h")                                                 \
    C(PREDICTED_SHARE, NULL, STYLE_PERCENT, "predicted/h")                                         \
    C(CLOSED_FORM_ERROR, "closed_form_error", STYLE_HIDDEN, NULL)                                  \
    C(INTEGRATION_ERROR, "integration_error", STYLE_ERROR, "integration")                          \
    C(SHOWN_APEX, "shown_apex", STYLE_LENGTH, "shown")                                             \
    C(FRAMES, "frames", STYLE_HIDDEN, NULL)                                                        \
    C(AIRTIME, "airtime", STYLE_NUMBER, NULL)                                                      \
    C(AIRTIME_ERROR, "airtime_error", STYLE_HIDDEN, NULL)                                          \
    C(JUMP_DISTANCE, "jump_distance", STYLE_NUMBER, "distance")                                    \
    C(EVALUATIONS, "evaluations", STYLE_HIDDEN, NULL)                                              \
    C(STATUS, "status", STYLE_TEXT, NULL)                                                          \
    C(CAPPED, "capped", STYLE_HIDDEN, NULL)

#define COLUMN_ID(id, name, column_style, heading) COLUMN_##id,
#define COLUMN(id, name, column_style, heading) {name, column_style, heading},
enum { EACH_COLUMN(COLUMN_ID) COLUMN_COUNT };
static const struct column columns[] = {EACH_COLUMN(COLUMN)};

struct layout run_layout(const struct plan *plan, enum format format) {
    const struct world *world = &plan->setup.world;
    bool one_jump = plan_jump_count(plan) == 1;
    bool no_prediction = has_drag(&world->forces) || !schedule_has_even_steps(&world->schedule);
    const bool dull[COLUMN_COUNT] = {
        [COLUMN_PRECISION] = plan->precision_count == 0,
        [COLUMN_HEIGHT] = one_jump,
        [COLUMN_TIME] = one_jump,
        [COLUMN_TRIAL] = !world->schedule.log && world->schedule.jitter == 0,
        [COLUMN_PREDICTED_ERROR] = no_prediction,
        [COLUMN_PREDICTED_SHARE] = no_prediction,
        [COLUMN_INTEGRATION_ERROR] = !no_prediction,
        [COLUMN_SHOWN_APEX] = world->schedule.tick_hz == 0,
        [COLUMN_AIRTIME] = world->forces.fall_gravity == 1,
        [COLUMN_JUMP_DISTANCE] = !plan->metrics[SPEED].count && !plan->metrics[APEX_DISTANCE].count,
    };
    struct layout layout = LAYOUT_OF(columns, format);
    for (int column = 0; column < COLUMN_COUNT; column++)
        layout_hide_if(&layout, column, dull[column]);
    layout_fit_length(&layout, plan->min_height);
    return layout;
}

static struct cell unless_zero(double setting) {
    return setting == 0 ? (struct cell){0} : number_cell(setting);
}

static void fill_series(struct cell *cells, const struct series *series) {
    const struct jump *jump = &series->jump;
    const struct world *world = &series->setup->world;
    cells[COLUMN_INTEGRATOR] = text_cell(series->integrator->method.name);
    cells[COLUMN_PRECISION] = text_cell(precision_names[series->precision]);
    cells[COLUMN_CORRECTION] = text_cell(correction_names[series->correction]);
    cells[COLUMN_HEIGHT] = number_cell(jump->height);
    cells[COLUMN_TIME] = number_cell(jump->time);
    cells[COLUMN_VELOCITY] = number_cell(jump->velocity);
    cells[COLUMN_GRAVITY] = number_cell(jump->gravity);
    cells[COLUMN_DRAG] = number_cell(jump->forces.drag);
    cells[COLUMN_QUADRATIC_DRAG] = number_cell(jump->forces.quadratic_drag);
    cells[COLUMN_FALL_GRAVITY] = number_cell(jump->forces.fall_gravity);
    cells[COLUMN_GROUND] = unless_zero(world->ground);
    cells[COLUMN_JITTER] = unless_zero(world->schedule.jitter);
    cells[COLUMN_SEED] =
        world->schedule.jitter > 0 ? count_cell(world->schedule.seed) : (struct cell){0};
    cells[COLUMN_TICK] = unless_zero(world->schedule.tick_hz);
    cells[COLUMN_MAX_DT] = unless_zero(world->schedule.max_dt);
    cells[COLUMN_GSL_TOLERANCE] = unless_zero(adaptive_tolerance(series->integrator, world));
}

static void fill_result(struct cell *cells, const struct run *run) {
    const struct flight *flight = &run->flight;
    const struct jump *jump = &run->series->jump;
    struct measurement measured = outcome_measure(run);
    struct prediction predicted = outcome_predict(run);
    bool ticking = run->series->setup->world.schedule.tick_hz > 0;
    cells[COLUMN_APEX] = number_cell(flight->apex);
    cells[COLUMN_APEX_FRAME] = count_cell(flight->apex_frame);
    cells[COLUMN_APEX_TIME] = number_cell(measured.apex_time);
    cells[COLUMN_APEX_VELOCITY] = number_cell(flight->apex_velocity);
    cells[COLUMN_APEX_ERROR] = number_cell(run_apex_error(run));
    cells[COLUMN_PREDICTED_ERROR] = number_cell(predicted.first_order_error);
    cells[COLUMN_ERROR_SHARE] = number_cell(run_apex_error(run) / jump->height);
    cells[COLUMN_PREDICTED_SHARE] = number_cell(predicted.first_order_error / jump->height);
    cells[COLUMN_CLOSED_FORM_ERROR] = number_cell(predicted.closed_form_error);
    cells[COLUMN_INTEGRATION_ERROR] = number_cell(measured.integration_error);
    cells[COLUMN_SHOWN_APEX] = number_cell(ticking ? run->accumulator.highest : (double)NAN);
    cells[COLUMN_FRAMES] = count_cell(flight->frames);
    cells[COLUMN_AIRTIME] = number_cell(measured.airtime);
    cells[COLUMN_AIRTIME_ERROR] = number_cell(measured.airtime - jump->airtime);
    cells[COLUMN_JUMP_DISTANCE] = number_cell(measured.airtime * jump->speed);
    cells[COLUMN_EVALUATIONS] = count_cell(flight->evaluations);
    cells[COLUMN_CAPPED] = text_cell(flight->capped ? "yes" : "no");
}

static void fill_run(struct cell *cells, const struct run *run) {
    cells[COLUMN_HZ] = number_cell(run->hz);
    cells[COLUMN_DT] = number_cell(run->flight.timeline.dt);
    cells[COLUMN_TRIAL] = count_cell(run->flight.timeline.trial);
    cells[COLUMN_LAUNCH] = number_cell(run->flight.launch);
    if (run_has_apex(run))
        fill_result(cells, run);
    else
        memset(&cells[COLUMN_APEX], 0, (COLUMN_COUNT - COLUMN_APEX) * sizeof *cells);
    cells[COLUMN_STATUS] = text_cell(status_names[run->status]);
}

void run_cells(struct cell *cells, const struct run *run) {
    fill_series(cells, run->series);
    fill_run(cells, run);
}

void encode_runs(const struct layout *layout, struct chunk *chunk) {
    struct row_encoder encoder = {.layout = layout};
    struct cell cells[COLUMN_COUNT];
    chunk->text.length = 0;
    for (size_t i = 0; i < chunk->count; i++) {
        const struct run *run = &chunk->runs[i];
        if (i == 0 || run->series != run[-1].series)
            fill_series(cells, run->series);
        if (run->status != PAST_LOG) {
            fill_run(cells, run);
            row_encode(&encoder, cells, &chunk->text);
        }
        chunk->text_ends[i] = chunk->text.length;
    }
    if (chunk->text.failed)
        memory_exhausted();
}

void write_encoded_runs(struct table *table, const struct chunk *chunk) {
    for (size_t i = 0, start = 0; i < chunk->count; start = chunk->text_ends[i++])
        if (chunk->runs[i].status != PAST_LOG)
            table_add_encoded(table, chunk->text.bytes + start, chunk->text_ends[i] - start);
}

static void encode_for_sheet(void *table, struct chunk *chunk) {
    encode_runs(&((const struct table *)table)->layout, chunk);
}

static bool write_to_sheet(void *table, const struct chunk *chunk) {
    write_encoded_runs(table, chunk);
    return !ferror(((struct table *)table)->out);
}

void write_runs(FILE *out, enum format format, const struct plan *plan) {
    struct table table;
    table_begin(&table, out, run_layout(plan, format));
    sweep(plan, &(struct sink){encode_for_sheet, write_to_sheet, &table});
    finish_sheet(&table);
}
