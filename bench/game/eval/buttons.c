// The names of buttons, and which of them go down for the jump.
#include "bench/game/eval/reader.h"

#include <ctype.h>
#include <strings.h>

static char *name_of_code(struct project *project, double code) {
    if (code == ' ')
        return project_format(project, "space");
    if (code > ' ' && code <= 'z')
        return project_format(project, "%c", tolower((int)code));
    return project_format(project, "key%.0f", code);
}

// KEY_SPACE, KeyCode.Space, spaceKey and 32 are all "space".
const char *button_name(struct reader *reader, struct value value) {
    const char *label = is_unknown(value) ? value.parts[0]->unknown->label : text_of(value);
    bool is_code = !label && value.kind == SCALAR && value.parts[0]->is_known;
    char *name = project_format(reader->project, "%s", label ? label : "");
    if (is_code)
        name = name_of_code(reader->project, value.parts[0]->low);
    if (strlen(name) > strlen("Key") && same(name + strlen(name) - strlen("Key"), "Key"))
        name[strlen(name) - strlen("Key")] = '\0';
    for (char *at = name; *at; at++)
        *at = (char)tolower((unsigned char)*at);
    name += starts_with(name, "key_") ? strlen("key_") : 0;
    const char *key = same(name, "jump") ? text_of(call_api(reader, "_key_of_jump", NULL)) : name;
    if (key && *key && !reader->button)
        remark_add(reader, &reader->buttons, key, reader->expression);
    return key;
}

// Those of one of Godot's actions, each between spaces. Any other name is that of a key.
static const char *keys_of(struct reader *reader, const char *name) {
    struct project *project = reader->project;
    void **keys = project_slot(project, &reader->buttons, name, strlen(name));
    if (*keys)
        return *keys;
    const struct property *action = reader->settings ? reader->settings->properties : NULL;
    while (action && !(starts_with(action->path, "input/") &&
                       strcasecmp(action->path + strlen("input/"), name) == 0))
        action = action->next;
    if (!action)
        return *keys = project_format(project, " %s ",
                                      is_one_of(name, " ui_accept ui_select ") ? "" : name);

    *keys = project_format(project, " ");
    const char *text = action->site.file->text, *end = text + action->site.span.end;
    for (const char *at = text + action->site.span.start;
         (at = strstr(at, "keycode\":")) && at < end;) {
        at += strlen("keycode\":");
        if (strtod(at, NULL) != 0)
            *keys = project_format(project, "%s%s ", (char *)*keys,
                                   name_of_code(project, strtod(at, NULL)));
    }
    return *keys;
}

const char *button_first_key(struct reader *reader, const char *name) {
    const char *key = keys_of(reader, name) + 1;
    int length = (int)strcspn(key, " ");
    return length > 0 ? project_format(reader->project, "%.*s", length, key) : name;
}

// Another action goes down too if it has every key that the jump has.
bool button_is_jump(struct reader *reader, const char *name) {
    if (!reader->button || same(name, reader->button))
        return reader->button != NULL;
    const char *key = keys_of(reader, reader->button) + 1, *others = keys_of(reader, name);
    bool has_all = *key && *key != ' ';
    for (size_t length; *key && has_all; key += length + 1) {
        length = strcspn(key, " ");
        has_all = text_is_listed(others, key, length);
    }
    return has_all;
}

// In Godot's input map, or in a binding of Unity's Input System.
bool button_has_space_bar(struct reader *reader, const char *name) {
    static const char action[] = "\"action\": \"";
    FOR_EACH (file, &reader->project->files) {
        const char *at = file_is(file, ".inputactions") ? project_skim(reader->project, file) : "";
        while ((at = strstr(at, "<Keyboard>/space")) && (at = strstr(at, action))) {
            at += strlen(action);
            const char *own =
                starts_with(name, "on") && name_length(at) == strlen(name + 2) ? name + 2 : name;
            if (name_length(at) == strlen(own) && strncasecmp(at, own, strlen(own)) == 0)
                return true;
        }
    }
    return is_one_of("space", keys_of(reader, name));
}

bool button_is_direction(const char *name) {
    return same(name, "d") ||
           (contains_any(name, "right|horizontal") &&
            !contains_any(name, "look|cam|aim|rotate|turn|mouse|stick|shift|ctrl|control|"
                                "alt|click|dash|lean|button|trigger|shoulder"));
}
