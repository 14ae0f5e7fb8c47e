// New expressions made from the user's own, with the names and numbers that they wrote.
#ifndef BENCH_STUDY_DIAGNOSE_TERMS_H
#define BENCH_STUDY_DIAGNOSE_TERMS_H

#include "bench/rule/splice.h"
#include "bench/study/diagnose/replay.h"

// Its texts live as long as the splices.
struct writer {
    struct splices splices;
    const struct replay *replay;
    const char *rate, *real_rate; // "60" and "60.0", since 1/60 is 0 in most languages
};

// How to rewrite a product. Set the fields that apply.
struct rewrite {
    uint32_t node,
        symbol; // the factor to replace, as a node or a name; what is added to it is left out
    const char *replacement; // or NULL to leave it out
    unsigned design_steps;   // above 0: its dt becomes 1/(this × R)
    bool is_for_launch;      // so it can use no temporary of the frame
};

struct signed_text {
    int sign; // 0 if the term has no such form
    const char *text;
};

struct writer terms_writer(const struct replay *replay);
struct signed_text terms_rewrite(struct writer *writer, uint32_t term, struct rewrite rewrite);
// Puts 1/R in place of one dt, or 1 if `is_dropped`.
void terms_fix_step(struct writer *writer, uint32_t name, bool is_dropped);
// The last factor of a term that is dt, or 0.
uint32_t terms_step_in(const struct replay *replay, uint32_t term);

#define TEXT(writer, ...) splice_text(&(writer)->splices, __VA_ARGS__)
#define SOURCE(writer, node, binding) splice_source(&(writer)->splices, node, binding)

#endif
