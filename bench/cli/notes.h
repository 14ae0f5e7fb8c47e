// What a command says on stderr before it works: what it assumed, read or doubts.
#pragma once

#include "bench/cli/request.h"

#include "bench/cli/command.h"

// Call it once nothing more can be refused.
void notes_tell(const struct request *request, const struct arguments *arguments,
                const struct inputs *inputs);

// The same for the jumps of a sheet, with each note once.
void notes_tell_all(const struct request *requests, size_t count, const struct arguments *arguments,
                    const struct inputs *inputs);

// The part of that which needs no plan: values that may not mean what their writer thinks.
// Says that a flag has no effect, if it was given.
void notes_tell_idle(const struct arguments *arguments, struct idle_flag idle);
void notes_tell_idle_flags(const struct request *requests, size_t count,
                           const struct arguments *arguments);
void notes_tell_typed_values(const struct arguments *arguments);

// Says so if a time of this flag was likely meant in milliseconds, for the caller to free; or NULL.
char *notes_doubt_seconds(enum flag_id flag, const char *text);
