#include "bench/core/run/kernels.h"

#include "bench/base/memory.h"
#include "bench/core/rule/rule.h"
#include "bench/core/rule/scripts.h"

// The Makefile lists the files of integrators/methods in EACH_METHOD, each with its widths.
#include "method_files.h"

#define DECLARE_KERNELS(id, type)                                                                  \
    extern const struct kernel id##_##type##_scalar, id##_##type##_portable, id##_##type##_avx2,   \
        id##_##type##_avx512;
#define DECLARE_KERNEL_SET(id, ...) DECLARE_KERNELS(id, f64) DECLARE_KERNELS(id, f32)
EACH_METHOD(DECLARE_KERNEL_SET)
DECLARE_KERNEL_SET(interpreted, ALL_WIDTHS, ALL_WIDTHS)

// Every width gives the same bytes, so a narrow kernel can stand in for a wide one.
#define KERNELS(id, avx2, avx512)                                                                  \
    {                                                                                              \
        [LANES_SCALAR] = &id##_scalar, [LANES_PORTABLE] = &id##_portable,                          \
        [LANES_AVX2] = &id##_##avx2, [LANES_AVX512] = &id##_##avx512                               \
    }
#define NARROW_WIDTHS(id) KERNELS(id, portable, portable)
#ifdef __x86_64__
#define ALL_WIDTHS(id) KERNELS(id, avx2, avx512)
#else
#define ALL_WIDTHS NARROW_WIDTHS
#endif
#define KERNEL_SET(id, of_f64, of_f32) {{[F64] = of_f64(id##_f64), [F32] = of_f32(id##_f32)}},

static const struct kernel_set methods[] = {EACH_METHOD(KERNEL_SET)};
static const struct kernel_set interpreter[] = {KERNEL_SET(interpreted, ALL_WIDTHS, ALL_WIDTHS)};

#define METHOD_STEP_NS 0.5
#define INSTRUCTION_NS 0.3

bool kernels_describe_method(size_t index, struct integrator *method) {
    if (index >= COUNT_OF(methods))
        return false;
    *method = *methods[index].kernel[F64][LANES_SCALAR]->about;
    method->kernels = &methods[index];
    method->step_ns = METHOD_STEP_NS;
    return true;
}

struct integrator kernels_describe_rule(const char *name, struct rule *rule) {
    const struct rule_header *header = &rule->header;
    uint32_t flags = JUMPBENCH_THREAD_SAFE | (header->precision_bits != 32 ? JUMPBENCH_F64 : 0) |
                     (header->precision_bits != 64 ? JUMPBENCH_F32 : 0) |
                     (rule->reads[REGISTER_K] ? JUMPBENCH_DRAG : 0) |
                     (rule->reads[REGISTER_Q] ? JUMPBENCH_QUADRATIC_DRAG : 0) |
                     (rule->follows_fall_gravity ? JUMPBENCH_FALL_GRAVITY : 0);
    return (struct integrator){
        .method = {.name = name,
                   .summary = header->summary,
                   .rule = rule->scripts ? rule->scripts->listing : rule->text,
                   .flags = flags,
                   .order = header->order >= 1 && header->order < 100 ? (int32_t)header->order : 0},
        .group = GROUP_RULES,
        .evidence = header->evidence,
        .default_drag = header->default_drag,
        .native_gravity = header->native_gravity,
        .native_tick = header->native_tick,
        .is_users = true,
        .is_game = rule->scripts != NULL,
        .may_wait = true,
        .reads_button = rule->program.reads_button,
        .moves_sideways = rule->program.sideways != 0,
        .splits_gravity = rule->reads[REGISTER_G_RISE] || rule->reads[REGISTER_G_FALL],
        .has_tick = rule_has_tick(rule),
        .brings_constants = !rule->reads[REGISTER_G],
        .step_ns = INSTRUCTION_NS * (double)(rule->program.steps[0].frame.count + 1),
        .kernels = interpreter,
        .rule = rule,
    };
}

bool kernels_are_available(enum lanes lanes) {
#ifdef __x86_64__
    if (lanes == LANES_AVX2)
        return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma");
    if (lanes == LANES_AVX512)
        return __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512vl");
#endif
    return lanes != LANES_AVX2 && lanes != LANES_AVX512;
}

const struct kernel *kernels_pick(const struct integrator *integrator, enum precision precision,
                                  enum lanes lanes) {
    if (!integrator->kernels)
        return &callback_kernel;
    if (lanes == LANES_FASTEST && kernels_are_available(LANES_AVX512))
        lanes = LANES_AVX512;
    else if (lanes == LANES_FASTEST)
        lanes = kernels_are_available(LANES_AVX2) ? LANES_AVX2 : LANES_PORTABLE;
    return integrator->kernels->kernel[precision][lanes];
}
