// What a timing was measured on.
#ifndef BENCH_MACHINE_H
#define BENCH_MACHINE_H

// The processor, the compiler and the libraries, in one line. The caller frees it.
char *describe_machine(void);

#endif
