// Drops the steps that cannot affect the motion.
#include "bench/game/jump/jump.h"

static bool need_cell(struct slice *slice, struct cell *cell) {
    if (cell->needed_in == slice->id)
        return false;
    cell->needed_in = slice->id;
    APPEND(&slice->cells, cell);
    return true;
}

static void need_term(struct slice *slice, const struct term *term) {
    if (term->cell)
        need_cell(slice, term->cell);
    for (int i = 0; i < 3 && term->operands[i]; i++)
        need_term(slice, term->operands[i]);
}

// True if any of them is needed.
static bool mark_steps(struct slice *slice, struct step *first) {
    bool any = false;
    EACH (step, first) {
        bool is_needed = step->target && step->target->needed_in == slice->id;
        is_needed |= mark_steps(slice, step->branches[0]);
        is_needed |= mark_steps(slice, step->branches[1]);
        if (is_needed && step->needed_in != slice->id)
            need_term(slice, step->term);
        if (is_needed && step->target)
            step->target->assigned_in = slice->id;
        step->needed_in = is_needed ? slice->id : 0;
        any |= is_needed;
    }
    return any;
}

static void mark(struct reader *reader, struct slice *slice) {
    slice->id = ++reader->slices;
    slice->cells.count = 0;
    need_cell(slice, reader_place(reader, 1));
    if (slice->has_distance)
        need_cell(slice, reader_place(reader, 0));
    for (size_t before = 0; before != slice->cells.count;) {
        before = slice->cells.count;
        for (int part = 0; part < CLOCK_PARTS; part++)
            mark_steps(slice, slice->parts[part]);
    }
}

// `is_set` says whether the cell is sure to have been assigned by then.
static bool reads_start(const struct slice *slice, const struct step *first,
                        const struct cell *cell, bool *is_set) {
    EACH (step, first) {
        if (*is_set || step->needed_in != slice->id)
            continue;
        bool is_set_in[2] = {false, false};
        if (term_reads(step->term, cell) ||
            reads_start(slice, step->branches[0], cell, &is_set_in[0]) ||
            reads_start(slice, step->branches[1], cell, &is_set_in[1]))
            return true;
        *is_set = step->target == cell || (is_set_in[0] && is_set_in[1]);
    }
    return false;
}

// A frame may have no tick, so what that sets is not sure afterwards.
bool slice_needs_start(const struct slice *slice, const struct cell *cell) {
    bool is_set = false, reads = false;
    for (int part = 0; part < CLOCK_PARTS && cell->is_field; part++) {
        bool is_set_here = is_set;
        reads |= reads_start(slice, slice->parts[part], cell, &is_set_here);
        if (part != ON_TICK)
            is_set = is_set_here;
    }
    return reads;
}

struct audit {
    struct reader *reader;
    const struct unknown *lack;
    bool has_new_conditions;
};

static bool is_flag(const struct term *term) {
    return term->is_truth || term->unknown->rests_true;
}

static const char *assumption_of(const struct unknown *unknown) {
    if (unknown->assumption)
        return unknown->assumption;
    return unknown->rests_true ? "is true" : "is false";
}

static void audit_term(struct audit *audit, const struct term *term) {
    for (int i = 0; i < 3 && term->operands[i]; i++)
        audit_term(audit, term->operands[i]);
    const struct unknown *unknown = term->unknown;
    struct reader *reader = audit->reader;
    if (!unknown || (is_flag(term) && value_is_assumed(reader, unknown)))
        return;
    if (!unknown->may_assume || !is_flag(term) || !unknown->site.file) {
        if (!audit->lack)
            audit->lack = unknown;
        return;
    }
    audit->has_new_conditions = true;
    reader->conditions =
        NEW(reader->project, struct remark,
            project_format(reader->project, "`%s` %s",
                           project_quote(reader->project, unknown->site), assumption_of(unknown)),
            unknown->site, .next = reader->conditions);
}

static void audit_steps(struct audit *audit, const struct slice *slice, const struct step *first) {
    EACH (step, first) {
        if (step->needed_in != slice->id)
            continue;
        audit_term(audit, step->term);
        audit_steps(audit, slice, step->branches[0]);
        audit_steps(audit, slice, step->branches[1]);
    }
}

static struct audit audit_slice(struct reader *reader, struct slice *slice) {
    struct audit audit = {.reader = reader};
    mark(reader, slice);
    for (int part = 0; part < CLOCK_PARTS; part++)
        audit_steps(&audit, slice, slice->parts[part]);
    for (size_t i = 0; i < slice->cells.count; i++) {
        const struct cell *cell = slice->cells.items[i];
        if (i == 0 || slice_needs_start(slice, cell))
            audit_term(&audit, cell->value);
        if (!cell->is_field && cell->assigned_in != slice->id && !audit.lack)
            audit.lack = NEW(reader->project, struct unknown, cell->site,
                             .reason = "keeps a local variable across a wait");
    }
    return audit;
}

static bool sets(const struct step *first, const struct cell *cell) {
    bool found = false;
    EACH (step, first) {
        found |=
            step->target == cell || sets(step->branches[0], cell) || sets(step->branches[1], cell);
    }
    return found;
}

// The distance is followed along one axis, and on the clock of the height. A body that moves in any
// other way has none.
enum slice_outcome slice_frame(struct reader *reader, struct slice *slice,
                               const struct unknown **lack) {
    bool wants_distance =
        slice->has_distance && reader_place(reader, 0)->varies && !reader_place(reader, 2)->varies;
    wants_distance &= !sets(slice->parts[ON_TICK], reader_place(reader, 1)) ||
                      !sets(slice->parts[AFTER_TICK], reader_place(reader, 0));
    slice->has_distance = false;
    struct audit audit = audit_slice(reader, slice);
    *lack = audit.lack;
    if (audit.has_new_conditions)
        return ASSUMED_MORE;
    if (audit.lack || !wants_distance)
        return audit.lack ? LACKS_A_VALUE : SLICED;
    slice->has_distance = true;
    audit = audit_slice(reader, slice);
    if (audit.lack && !audit.has_new_conditions) {
        slice->has_distance = false;
        mark(reader, slice);
    }
    return audit.has_new_conditions ? ASSUMED_MORE : SLICED;
}
