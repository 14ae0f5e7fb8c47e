// A game's folder: its files, the memory of all that is read from them, and why it was refused.
#pragma once

#include "bench/base/text.h"
#include "bench/core/rule/tree.h"
#include "bench/game/engines/engine.h"

#include <string.h>

struct file {
    const char *path;  // from the root
    const char *text;  // NULL until it is read
    const char *fault; // why it could not be read, or NULL
    const char *encoding;
    bool had_mark;
    bool is_builtin;         // our own model of the engine
    struct ast *script;      // NULL until it is parsed
    struct entity *resource; // of a .tres, which all its users share; NULL until it is parsed
    unsigned instances;      // of a scene or a prefab, among those that were listed
    const char *guid;        // Unity's; NULL until it is looked up
};

struct site {
    struct file *file; // NULL for none
    struct span span;
};

// What the text at a site is, to the value or the step that came from it.
enum match {
    MATCH_NONE,      // only near it, as for what an engine does
    MATCH_EXACT,     // the same expression or statement
    MATCH_COMPONENT, // a vector, of which the value is the y
};

// Text to use in place of a file's own, so that a patch is checked without being applied.
struct draft {
    const char *path, *text;
};

struct project {
    const struct engine *engine;
    const char *root;
    const char *wanted; // the script or folder that was named, from the root
    bool has_settings;  // so it is a whole project, and not only scripts
    struct {
        struct file *items; // sorted by path
        size_t count, capacity;
    } files;
    const struct draft *drafts; // up to one with no path
    struct arena *arena;
    struct slot **slots;
    struct error *error;
    bool failed;
};

// `path` is absolute, and names a script or a folder. Close the project either way.
bool project_open(struct project *project, const char *path);
void project_close(struct project *project);

// Zeroed, and freed with the project.
__attribute__((returns_nonnull)) void *project_allocate(struct project *project, size_t size);
#define NEW(project, type, ...)                                                                    \
    ((type *)memcpy(project_allocate(project, sizeof(type)), &(type){__VA_ARGS__}, sizeof(type)))
__attribute__((returns_nonnull))
PRINTF_LIKE(2) char *project_format(struct project *project, const char *format, ...);

// One hash table serves all that is looked up by name. `owner` tells the tables apart.
void *project_recall(const struct project *project, const void *owner, const char *name);
// A slot starts as NULL.
void **project_slot(struct project *project, const void *owner, const char *name, size_t length);

// NULL if there is none.
struct file *project_find(struct project *project, const char *path);
// Both are empty if it cannot be read. The first then fails the project, and the second, which is
// for a file that may have no bearing on the jump, does not.
const char *project_read(struct project *project, struct file *file);
const char *project_skim(struct project *project, struct file *file);
bool file_is(const struct file *file, const char *ending);
// Keeps the first error alone, and returns false.
PRINTF_LIKE(3)
bool project_fail(struct project *project, struct site site, const char *format, ...);
// "player.gd:12"
const char *project_place(struct project *project, struct site site);
// The text there, on one line, and cut short if it is long.
const char *project_quote(struct project *project, struct site site);

static inline bool same(const char *a, const char *b) {
    return a && b && *a == *b && strcmp(a, b) == 0;
}

// Each of the words has a space on either side.
static inline bool is_one_of(const char *word, const char *words) {
    return word && text_is_listed(words, word, strlen(word));
}

static inline bool starts_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

// Whether the text has any of the words, which | separates, in either letter case.
bool contains_any(const char *text, const char *words);
bool is_in_name(char letter);
// The length of the name that the text starts with, which may have any letters.
size_t name_length(const char *text);
// Where the text next has that whole name, from `from` on; or NULL.
const char *find_word(const char *text, const char *from, const char *word);
// As a whole name. Either may be NULL.
bool has_word(const char *text, const char *word);
