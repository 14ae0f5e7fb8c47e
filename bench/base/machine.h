// What a timing was measured on.
#ifndef BENCH_BASE_MACHINE_H
#define BENCH_BASE_MACHINE_H

// The processor, the compiler and the libraries, in one line. The caller frees it.
char *machine_describe(void);

#endif
