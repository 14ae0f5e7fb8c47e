// The machine's cores and clocks, and what a timing was measured on.
#pragma once

// Those that this process may run on.
int machine_cores(void);

// On a clock that only runs forwards.
double machine_seconds(void);
// The processor time of the calling thread, which stands still while other work has its core.
double machine_thread_seconds(void);

// The processor, the compiler and the libraries, in one line. The caller frees it.
char *machine_describe(void);
