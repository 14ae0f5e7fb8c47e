#include "bench/input/names.h"

#include "bench/base/text.h"

#include <string.h>
#include <unicode/utf8.h>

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
    [SIMULATION_INTERVAL] = " msbetweensimulationstart ",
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
    {"μsec", MICROSECONDS},
    {"nsec", NANOSECONDS},
    {"secs", SECONDS},
    {"sec", SECONDS},
    {"ms", MILLISECONDS},
    {"us", MICROSECONDS},
    {"μs", MICROSECONDS},
    {"ns", NANOSECONDS},
    {"s", SECONDS},
};

struct folded {
    char text[LONGEST_NAME + 1];
    size_t length;
    size_t first_word_end, last_word, words;
};

// Its letters and digits alone. A character that could not be decoded may be a letter.
static struct folded fold(const char *name) {
    struct folded folded = {0};
    char *text = text_fold(name);

    bool gap = true;
    for (int32_t end = 0; text[end] && folded.length + U8_MAX_LENGTH <= LONGEST_NAME;) {
        int32_t start = end;
        UChar32 character;
        U8_NEXT((const uint8_t *)text, end, -1, character);
        bool in_word = text_is_letter_or_digit(character) || character == 0xFFFD;
        if (in_word && gap)
            folded.last_word = folded.length, folded.words++;
        gap = !in_word;
        while (in_word && start < end)
            folded.text[folded.length++] = text[start++];
        if (folded.words == 1)
            folded.first_word_end = folded.length;
    }
    free(text);
    return folded;
}

static enum role role_of(const char *text, size_t length) {
    enum role role = 0;
    while (role < NO_ROLE && !text_is_listed(names_by_role[role], text, length))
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
    return strcmp(first, second) == 0 || (a.length > 0 && strcmp(a.text, b.text) == 0);
}

// A title such as "Capture at 60 fps" has a number in it.
bool names_suggest_rate(const char *name) {
    static const char *const rates[] = {"fps", "framerate", "framespersec", "hz"};
    struct folded folded = fold(name);
    bool found = false;
    for (size_t i = 0; i < COUNT_OF(rates); i++)
        found |= strstr(folded.text, rates[i]) != NULL;
    bool names_time = names_meaning(name).unit != UNKNOWN_UNIT || strstr(folded.text, "time");
    return found && !names_time && !(folded.words > 3 && strpbrk(folded.text, DIGITS));
}

bool names_label_summary(const char *name) {
    static const char labels[] =
        " total totals subtotal grand sum summary average avg mean median min "
        "max minimum maximum count stdev stddev std percentile ";
    struct folded folded = fold(name);
    return text_is_listed(labels, folded.text, folded.first_word_end) ||
           text_is_listed(labels, folded.text + folded.last_word, folded.length - folded.last_word);
}
