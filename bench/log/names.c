#include "bench/log/names.h"

#include "bench/base/memory.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

#define LONGEST_NAME 80

// Each list is of folded names, with a space on both sides of each.
static const char *const names_by_role[NO_ROLE] = {
    [PRESENT_INTERVAL] = " msbetweenpresents ",
    [FRAME_TIME] = (" frametime frametimes framedelta frameduration deltatime deltatimes timedelta "
                    "delta deltas deltat dt unscaleddeltatime "),
    [CLOCK] = " time timestamp timestamps t ",
    [APPLICATION] = " application process processname ",
    [PROCESS_ID] = " processid pid ",
    [SWAP_CHAIN] = " swapchainaddress ",
    [FRAME_TYPE] = " frametype ",
    [FRAME_RATE] = " fps framerate framespersecond hz ",
    [ELAPSED] = " elapsed ",
};

// Longest first, since they end in each other.
static const struct {
    const char *word;
    enum log_unit unit;
} unit_words[] = {
    {"milliseconds", MILLISECONDS},
    {"microseconds", MICROSECONDS},
    {"nanoseconds", NANOSECONDS},
    {"seconds", SECONDS},
    {"millis", MILLISECONDS},
    {"micros", MICROSECONDS},
    {"msec", MILLISECONDS},
    {"usec", MICROSECONDS},
    {"nsec", NANOSECONDS},
    {"secs", SECONDS},
    {"sec", SECONDS},
    {"ms", MILLISECONDS},
    {"us", MICROSECONDS},
    {"ns", NANOSECONDS},
    {"s", SECONDS},
};

struct folded {
    char text[LONGEST_NAME + 1];
    size_t length, last_word; // where the last run of letters starts
};

// 0xB5 ends µ in UTF-8 and is µ in Latin-1; 0xCE 0xBC is the Greek letter.
static struct folded fold(const char *name) {
    struct folded folded = {0};
    for (bool gap = false; *name && folded.length < LONGEST_NAME; name++) {
        int byte = (unsigned char)*name;
        bool greek = strncmp(name, "\xCE\xBC", 2) == 0;
        name += greek;
        byte = byte == 0xB5 || greek ? 'u' : tolower(byte);
        if (isalnum(byte) && gap)
            folded.last_word = folded.length;
        gap = !isalnum(byte);
        if (!gap)
            folded.text[folded.length++] = (char)byte;
    }
    return folded;
}

static enum role role_of(const char *text, size_t length) {
    char word[LONGEST_NAME + 3];
    snprintf(word, sizeof word, " %.*s ", (int)length, text);
    enum role role = 0;
    while (role < NO_ROLE && !strstr(names_by_role[role], word))
        role++;
    return role;
}

// "dt_ms", "time in ms", and with a unit even "frame_ms" or "ms" alone.
static enum role role_before_unit(const char *text, size_t length) {
    if (length >= 2 && strncmp(text + length - 2, "in", 2) == 0)
        length -= 2;
    if (length == 0 || (length == strlen("frame") && strncmp(text, "frame", length) == 0))
        return FRAME_TIME;
    enum role role = role_of(text, length);
    return role == ELAPSED ? CLOCK : role;
}

struct meaning names_meaning(const char *name) {
    struct folded folded = fold(name);
    for (size_t i = 0; i < COUNT_OF(unit_words); i++) {
        size_t length = strlen(unit_words[i].word), start = folded.length - length;
        if (length > folded.length || strcmp(folded.text + start, unit_words[i].word) != 0)
            continue;
        // Run on, a unit needs a name that we know before it, and an s is only a plural.
        enum role role = role_before_unit(folded.text, start);
        if (start == folded.last_word || (role <= CLOCK && length > 1))
            return (struct meaning){role, unit_words[i].unit};
    }
    // PresentMon puts the unit first.
    bool presentmon = strncmp(folded.text, "msbetween", strlen("msbetween")) == 0;
    return (struct meaning){role_of(folded.text, folded.length),
                            presentmon ? MILLISECONDS : UNKNOWN_UNIT};
}

bool names_are_same(const char *first, const char *second) {
    struct folded a = fold(first), b = fold(second);
    return strcasecmp(first, second) == 0 || (a.length > 0 && strcmp(a.text, b.text) == 0);
}
