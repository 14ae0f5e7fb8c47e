// The benchmark's sweep, as a user would write it around a jump of their own:
//     --height 1:5.5:0.5 --time 0.25:0.6:0.05 --hz 20:2000:log4096 --summary
#pragma once

#include <math.h>
#include <stdio.h>

// With jitter it has fewer rates, and as many jumps in all.
enum { HEIGHTS = 10, TIMES = 8, RUNS = 4096 };
#define QUADRATIC_DRAG 0.05

// `apex_of` steps one jump to its landing. It is inlined, as it would be in one program.
static inline int print_summaries(double drag, int trials,
                                  double (*apex_of)(double u, double g, const double *dt,
                                                    int trial)) {
    static double steps[RUNS];
    int rates = RUNS / trials;
    for (int i = 0; i < rates; i++)
        steps[i] = 1 / (20 * pow(100, i / (double)(rates - 1)));
    puts("min_apex,mean_apex,max_apex");
    for (int jump = 0; jump < HEIGHTS * TIMES; jump++) {
        int row = jump / TIMES, column = jump % TIMES;
        double h = 1 + 0.5 * row, t = 0.25 + 0.05 * column;
        double g = 2 * h / t / t, u = 2 * h / t;
        if (drag > 0) {
            double angle = acos(exp(-drag * h));
            g = angle * angle / (drag * t * t);
            u = sqrt(g / drag) * tan(angle);
        }
        double min = HUGE_VAL, max = 0, sum = 0;
        for (int i = 0; i < RUNS; i++) {
            double apex = apex_of(u, g, &steps[i / trials], i % trials);
            min = apex < min ? apex : min;
            max = apex > max ? apex : max;
            sum += apex;
        }
        printf("%.17g,%.17g,%.17g\n", min, sum / (double)RUNS, max);
    }
    return 0;
}
