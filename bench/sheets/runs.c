#include "bench/sheets/runs.h"

#include "bench/memory.h"
#include "bench/outcome.h"
#include "bench/sheets/studies.h"

#include <math.h>
#include <string.h>

// Readers go by name: add columns, and never rename one.
#define EACH_COLUMN(C)                                                                             \
    C(INTEGRATOR, "integrator", LOOK_TEXT, NULL)                                                   \
    C(PRECISION, "precision", LOOK_TEXT, NULL)                                                     \
    C(CORRECTION, "correction", LOOK_TEXT, NULL)                                                   \
    C(HEIGHT, "height", LOOK_NUMBER, NULL)                                                         \
    C(TIME, "time", LOOK_NUMBER, NULL)                                                             \
    C(VELOCITY, "velocity", LOOK_NONE, NULL)                                                       \
    C(GRAVITY, "gravity", LOOK_NONE, NULL)                                                         \
    C(DRAG, "drag", LOOK_NONE, NULL)                                                               \
    C(QUADRATIC_DRAG, "quadratic_drag", LOOK_NONE, NULL)                                           \
    C(FALL_GRAVITY, "fall_gravity", LOOK_NONE, NULL)                                               \
    C(GROUND, "ground", LOOK_NONE, NULL)                                                           \
    C(JITTER, "jitter", LOOK_NONE, NULL)                                                           \
    C(SEED, "seed", LOOK_NONE, NULL)                                                               \
    C(TICK, "tick", LOOK_NONE, NULL)                                                               \
    C(MAX_DT, "max_dt", LOOK_NONE, NULL)                                                           \
    C(GSL_TOLERANCE, "gsl_tolerance", LOOK_NONE, NULL)                                             \
    C(HZ, "hz", LOOK_NUMBER, NULL)                                                                 \
    C(DT, "dt", LOOK_NONE, NULL)                                                                   \
    C(TRIAL, "trial", LOOK_NUMBER, NULL)                                                           \
    C(LAUNCH, "launch", LOOK_NONE, NULL)                                                           \
    C(APEX, "apex", LOOK_LENGTH, NULL)                                                             \
    C(APEX_FRAME, "apex_frame", LOOK_NONE, NULL)                                                   \
    C(APEX_TIME, "apex_time", LOOK_NONE, NULL)                                                     \
    C(APEX_VELOCITY, "apex_velocity", LOOK_NONE, NULL)                                             \
    C(APEX_ERROR, "apex_error", LOOK_ERROR, "error")                                               \
    C(PREDICTED_ERROR, "predicted_error", LOOK_ERROR, "predicted")                                 \
    C(ERROR_SHARE, NULL, LOOK_PERCENT, "error/h")                                                  \
    C(PREDICTED_SHARE, NULL, LOOK_PERCENT, "predicted/h")                                          \
    C(CLOSED_FORM_ERROR, "closed_form_error", LOOK_NONE, NULL)                                     \
    C(INTEGRATION_ERROR, "integration_error", LOOK_ERROR, "integration")                           \
    C(SHOWN_APEX, "shown_apex", LOOK_LENGTH, "shown")                                              \
    C(FRAMES, "frames", LOOK_NONE, NULL)                                                           \
    C(AIRTIME, "airtime", LOOK_NUMBER, NULL)                                                       \
    C(AIRTIME_ERROR, "airtime_error", LOOK_NONE, NULL)                                             \
    C(JUMP_DISTANCE, "jump_distance", LOOK_NUMBER, "distance")                                     \
    C(EVALUATIONS, "evaluations", LOOK_NONE, NULL)                                                 \
    C(STATUS, "status", LOOK_TEXT, NULL)                                                           \
    C(CAPPED, "capped", LOOK_NONE, NULL)

#define COLUMN_ID(id, name, look, heading) COLUMN_##id,
#define COLUMN(id, name, look, heading) {name, look, heading},
enum { EACH_COLUMN(COLUMN_ID) COLUMN_COUNT };
static const struct column columns[] = {EACH_COLUMN(COLUMN)};

struct layout run_layout(const struct plan *plan, enum format format) {
    const struct world *world = &plan->setup.world;
    bool one_jump = plan_jump_count(plan) == 1;
    bool lawless = has_drag(&world->forces) || !schedule_has_even_steps(&world->schedule);
    const bool dull[COLUMN_COUNT] = {
        [COLUMN_PRECISION] = plan->precision_count == 0,
        [COLUMN_HEIGHT] = one_jump,
        [COLUMN_TIME] = one_jump,
        [COLUMN_TRIAL] = !world->schedule.log && world->schedule.jitter == 0,
        [COLUMN_PREDICTED_ERROR] = lawless,
        [COLUMN_PREDICTED_SHARE] = lawless,
        [COLUMN_INTEGRATION_ERROR] = !lawless,
        [COLUMN_SHOWN_APEX] = world->schedule.tick_hz == 0,
        [COLUMN_AIRTIME] = world->forces.fall_gravity == 1,
        [COLUMN_JUMP_DISTANCE] = !plan->metrics[SPEED].count && !plan->metrics[APEX_DISTANCE].count,
    };
    struct layout layout = LAYOUT_OF(columns, format);
    for (int column = 0; column < COLUMN_COUNT; column++)
        layout_hide_if(&layout, column, dull[column]);
    layout_fit_length(&layout, plan->least_height);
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
    struct measurement measured = measure_run(run);
    struct prediction predicted = predict_run(run);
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
    cells[COLUMN_SHOWN_APEX] = number_cell(ticking ? run->screen.highest : (double)NAN);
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
        out_of_memory();
}

void write_encoded_runs(struct sheet *sheet, const struct chunk *chunk) {
    for (size_t i = 0, start = 0; i < chunk->count; start = chunk->text_ends[i++])
        if (chunk->runs[i].status != PAST_LOG)
            sheet_add_encoded(sheet, chunk->text.bytes + start, chunk->text_ends[i] - start);
}

static void encode_for_sheet(void *sheet, struct chunk *chunk) {
    encode_runs(&((const struct sheet *)sheet)->layout, chunk);
}

static bool write_to_sheet(void *sheet, const struct chunk *chunk) {
    write_encoded_runs(sheet, chunk);
    return !ferror(((struct sheet *)sheet)->out);
}

void write_runs(FILE *out, enum format format, const struct plan *plan) {
    struct sheet sheet;
    sheet_begin(&sheet, out, run_layout(plan, format));
    sweep(plan, &(struct sink){encode_for_sheet, write_to_sheet, &sheet});
    finish_sheet(&sheet);
}
