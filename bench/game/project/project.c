#include "bench/game/project/project.h"

#include "bench/base/decoder.h"

#include <ctype.h>
#include <dirent.h>
#include <errno.h>
#include <stdalign.h>
#include <stddef.h>
#include <strings.h>
#include <sys/stat.h>

#define MAX_ENTRIES 500000
#define MAX_FOLDER_DEPTH 64
#define MAX_SCRIPT_BYTES (2L << 20)
#define MAX_SCENE_BYTES (256L << 20)
#define ARENA_BYTES (1 << 20)
#define QUOTE_LENGTH 60
#define SLOT_CHAINS 16384

struct arena {
    struct arena *earlier;
    size_t used, size;
    alignas(max_align_t) char bytes[];
};

void *project_allocate(struct project *project, size_t size) {
    size += -size % alignof(max_align_t);
    struct arena *arena = project->arena;
    if (!arena || arena->used + size > arena->size) {
        size_t room = size > ARENA_BYTES ? size : ARENA_BYTES;
        arena = memory_allocate(1, sizeof *arena + room);
        arena->earlier = project->arena;
        arena->size = room;
        project->arena = arena;
    }
    arena->used += size;
    return arena->bytes + arena->used - size;
}

char *project_format(struct project *project, const char *format, ...) {
    FORMATTED_TEXT(text, format);
    char *kept = memcpy(project_allocate(project, strlen(text) + 1), text, strlen(text) + 1);
    free(text);
    return kept;
}

struct slot {
    const void *owner;
    const char *name;
    size_t length;
    void *value;
    struct slot *next;
};

// The slot's place in its chain, or the chain's end.
static struct slot **find_slot(const struct project *project, const void *owner, const char *name,
                               size_t length) {
    uint32_t hash = (uint32_t)((uintptr_t)owner / alignof(max_align_t));
    for (size_t i = 0; i < length; i++)
        hash = 31 * hash + (unsigned char)name[i];
    struct slot **slot = &project->slots[hash % SLOT_CHAINS];
    while (*slot && ((*slot)->owner != owner || (*slot)->length != length ||
                     memcmp((*slot)->name, name, length) != 0))
        slot = &(*slot)->next;
    return slot;
}

void *project_recall(const struct project *project, const void *owner, const char *name) {
    const struct slot *slot = name ? *find_slot(project, owner, name, strlen(name)) : NULL;
    return slot ? slot->value : NULL;
}

void **project_slot(struct project *project, const void *owner, const char *name, size_t length) {
    struct slot **slot = find_slot(project, owner, name, length);
    if (!*slot)
        *slot = NEW(project, struct slot, owner, name, .length = length);
    return &(*slot)->value;
}

void project_close(struct project *project) {
    for (struct arena *arena; (arena = project->arena); free(arena))
        project->arena = arena->earlier;
    free(project->files.items);
}

// A rule that has only this file, for the sake of its lines and columns.
static struct rule view_of(const struct file *file, struct rule_file *entry) {
    *entry = (struct rule_file){.path = (char *)file->path};
    return (struct rule){.text = (char *)file->text, .files = {entry, 1, 1}};
}

bool project_fail(struct project *project, struct site site, const char *format, ...) {
    if (project->failed)
        return false;
    project->failed = true;
    FORMATTED_TEXT(reason, format);
    if (site.file) {
        struct rule_file entry;
        struct rule view = view_of(site.file, &entry);
        rule_fail_at(&view, site.span.start, project->error, reason);
    } else {
        error_set(project->error, "%s", reason);
    }
    free(reason);
    return false;
}

const char *project_place(struct project *project, struct site site) {
    struct rule_file entry;
    struct rule view = view_of(site.file, &entry);
    return project_format(project, "%s:%u", site.file->path,
                          rule_place(&view, site.span.start).line);
}

const char *project_quote(struct project *project, struct site site) {
    const char *text = site.file->text + site.span.start;
    size_t whole = site.span.end - site.span.start, length = strcspn(text, "\r\n");
    if (!(length < whole))
        length = whole;
    while (length > QUOTE_LENGTH || (text[length] & 0xC0) == 0x80)
        length--;
    return project_format(project, "%.*s%s", (int)length, text, length < whole ? "..." : "");
}

bool contains_any(const char *text, const char *words) {
    for (size_t length; text && *words; words += length + (words[length] == '|')) {
        length = strcspn(words, "|");
        for (const char *at = text; *at; at++)
            if (strncasecmp(at, words, length) == 0)
                return true;
    }
    return false;
}

bool is_in_name(char letter) {
    return isalnum((unsigned char)letter) || letter == '_' || letter & 0x80;
}

size_t name_length(const char *text) {
    size_t length = 0;
    while (is_in_name(text[length]))
        length++;
    return length;
}

const char *find_word(const char *text, const char *from, const char *word) {
    for (const char *at = from; *word && (at = strstr(at, word)); at++)
        if (name_length(at) == strlen(word) && (at == text || !is_in_name(at[-1])))
            return at;
    return NULL;
}

bool has_word(const char *text, const char *word) {
    return text && word && find_word(text, text, word);
}

static bool ends_with(const char *text, const char *ending) {
    return strlen(text) >= strlen(ending) && same(text + strlen(text) - strlen(ending), ending);
}

bool file_is(const struct file *file, const char *ending) {
    return ends_with(file->path, ending);
}

static int by_path(const void *first, const void *second) {
    return strcmp(((const struct file *)first)->path, ((const struct file *)second)->path);
}

struct file *project_find(struct project *project, const char *path) {
    return project->files.count == 0 ? NULL
                                     : bsearch(&(struct file){.path = path}, project->files.items,
                                               project->files.count, sizeof(struct file), by_path);
}

// Old editors saved scripts in the local code page. The engines write all else as UTF-8.
static char *decode(struct project *project, struct file *file, FILE *in, bool is_script) {
    struct decoder *decoder = decoder_create(in, is_script ? BY_DETECTOR : BY_MARK);
    char *text = NULL;
    size_t length = 0, capacity = 0;
    struct error cause;
    for (size_t count = 1; count > 0; length += count) {
        text = memory_reserve(text, &capacity, length + 4096, 1);
        if (!decoder_read(decoder, text + length, capacity - length, &count, &cause)) {
            file->fault = project_format(project, "%s", cause.text);
            count = 0;
        }
    }
    file->encoding = decoder_encoding(decoder);
    decoder_free(decoder);
    char *kept = memcpy(project_allocate(project, length + 1), text, length);
    free(text);
    if (is_script && strlen(kept) < length)
        file->fault = "it is not text (it has a zero byte)";
    file->had_mark = starts_with(kept, BYTE_ORDER_MARK);
    return kept + (file->had_mark ? strlen(BYTE_ORDER_MARK) : 0);
}

const char *project_skim(struct project *project, struct file *file) {
    for (const struct draft *draft = project->drafts; draft && draft->path; draft++)
        if (same(draft->path, file->path))
            file->text = draft->text;
    if (file->text)
        return file->text;
    bool is_script = file_is(file, ".gd") || file_is(file, ".cs");
    long limit = is_script ? MAX_SCRIPT_BYTES : MAX_SCENE_BYTES;
    FILE *in = fopen(project_format(project, "%s/%s", project->root, file->path), "rb");
    struct stat status;
    file->text = "";
    if (!in || fstat(fileno(in), &status) != 0)
        file->fault = project_format(project, "%s", strerror(errno));
    else if (status.st_size > limit)
        file->fault = project_format(project, "it is over the limit of %ld MiB", limit >> 20);
    else
        file->text = decode(project, file, in, is_script);
    if (in)
        fclose(in);
    return file->text;
}

const char *project_read(struct project *project, struct file *file) {
    const char *text = project_skim(project, file);
    if (file->fault)
        project_fail(project, (struct site){0}, "%s: %s", file->path, file->fault);
    return text;
}

static bool is_worth_listing(const char *name) {
    static const char *const endings[] = {
        ".gd",      ".tscn",        ".tres",       ".godot",    ".gd.uid",  "override.cfg",
        ".cs",      ".prefab",      ".unity",      ".asset",    ".anim",    ".inputactions",
        ".cs.meta", ".prefab.meta", ".asset.meta", ".fbx.meta", ".FBX.meta"};
    for (size_t i = 0; i < COUNT_OF(endings); i++)
        if (ends_with(name, endings[i]))
            return true;
    return false;
}

static bool has_entry(struct project *project, const char *folder, const char *name) {
    struct stat status;
    return lstat(project_format(project, "%s/%s", folder, name), &status) == 0;
}

static bool is_root(struct project *project, const char *folder) {
    return has_entry(project, folder, "project.godot") ||
           (has_entry(project, folder, "Assets") && has_entry(project, folder, "ProjectSettings"));
}

// The editors leave out a project within their own, and a folder that is marked for that.
static bool is_left_out(struct project *project, const char *folder) {
    return project->has_settings && (is_root(project, folder) || ends_with(folder, "~") ||
                                     has_entry(project, folder, ".gdignore"));
}

// It follows no link, so nothing outside the root is read. `folder` is empty, or ends in a slash.
static void list_files(struct project *project, const char *folder, int depth, long *entries) {
    DIR *listing = opendir(project_format(project, "%s/%s", project->root, folder));
    if (!listing)
        return;
    for (const struct dirent *entry; !project->failed && (entry = readdir(listing));) {
        const char *name = entry->d_name;
        if (++*entries > MAX_ENTRIES || depth > MAX_FOLDER_DEPTH)
            project_fail(project, (struct site){0},
                         "the folder is over the limit of %d files, or of %d levels", MAX_ENTRIES,
                         MAX_FOLDER_DEPTH);
        bool is_cache = depth == 0 && is_one_of(name, " Library Temp Logs obj ") &&
                        !has_entry(project, project->root, "project.godot");
        if (*name == '.' || is_cache || (entry->d_type == DT_REG && !is_worth_listing(name)))
            continue;
        struct stat status;
        const char *path = project_format(project, "%s%s", folder, name);
        const char *whole_path = project_format(project, "%s/%s", project->root, path);
        if (lstat(whole_path, &status) != 0)
            continue;
        if (S_ISDIR(status.st_mode) && !is_left_out(project, whole_path))
            list_files(project, project_format(project, "%s/", path), depth + 1, entries);
        else if (S_ISREG(status.st_mode) && is_worth_listing(name))
            APPEND(&project->files, (struct file){.path = path});
    }
    closedir(listing);
}

// A Unity project may come without its settings, so Assets marks a root if nothing else does.
static void find_root_above(struct project *project, const char *path) {
    char *folder = project_format(project, "%s", path);
    for (char *slash = folder + strlen(folder); slash; slash = strrchr(folder, '/')) {
        *slash = '\0';
        const char *rest = path + strlen(folder) + (path[strlen(folder)] == '/');
        bool is_sure = is_root(project, folder);
        if (is_sure || (!project->has_settings && starts_with(rest, "Assets/"))) {
            project->root = project_format(project, "%s", folder);
            project->wanted = rest;
            project->has_settings = true;
        }
        if (is_sure)
            return;
    }
}

// A repository often has its project in a folder of its own.
static const char *find_root_below(struct project *project) {
    const char *found = NULL;
    FOR_EACH (file, &project->files) {
        const char *mark = file_is(file, "/project.godot") ? "/project.godot"
                                                           : "/ProjectSettings/TimeManager.asset";
        if (!file_is(file, mark))
            continue;
        const char *folder = project_format(project, "%s/%.*s", project->root,
                                            (int)(strlen(file->path) - strlen(mark)), file->path);
        if (found)
            project_fail(project, (struct site){0},
                         "there are several projects here, such as %s and %s; name one", found,
                         folder);
        found = folder;
    }
    return found;
}

bool project_open(struct project *project, const char *path) {
    struct stat status;
    project->slots = project_allocate(project, SLOT_CHAINS * sizeof(struct slot *));
    if (stat(path, &status) != 0)
        return project_fail(project, (struct site){0}, "%s", strerror(errno));
    bool is_folder = S_ISDIR(status.st_mode);
    if (!is_folder &&
        !(S_ISREG(status.st_mode) && (ends_with(path, ".gd") || ends_with(path, ".cs"))))
        return project_fail(project, (struct site){0},
                            "give a script that ends in .gd or .cs, or a project's folder");
    const char *name = is_folder ? "" : text_file_name(path);
    project->root = project_format(project, "%.*s", (int)(strlen(path) - strlen(name)), path);
    project->wanted = name;
    find_root_above(project, path);
    long entries = 0;
    if (project->has_settings || is_folder)
        list_files(project, "", 0, &entries);
    if (project->files.count > 0)
        qsort(project->files.items, project->files.count, sizeof(struct file), by_path);
    if (!is_folder && !project_find(project, project->wanted)) {
        APPEND(&project->files, (struct file){.path = project->wanted});
        qsort(project->files.items, project->files.count, sizeof(struct file), by_path);
    }
    const char *below = project->has_settings ? NULL : find_root_below(project);
    if (below && !project->failed && is_root(project, below)) {
        project->files.count = 0;
        return project_open(project, below);
    }
    bool has_gdscript = false;
    FOR_EACH (file, &project->files) {
        has_gdscript |= file_is(file, ".gd") || file_is(file, ".godot");
    }
    project->engine = has_gdscript && !ends_with(path, ".cs") ? &godot_engine : &unity_engine;
    if (project->engine->language == CSHARP && project_find(project, "project.godot"))
        project_fail(project, (struct site){0},
                     "a Godot project is read only in GDScript, and this script is C#; write its "
                     "jump as a rule");
    return !project->failed;
}
