#include "app/launch/settings.h"

#include <string.h>
#include <strings.h>

#include "app/counter_set.h"
#include "base/clock.h"

// X11's numbers, which Wayland's are translated to.
enum {
    KEYSYM_PRINT = 0xff61,
    KEYSYM_F1 = 0xffbe,
};

enum {
    LEAD_ATTEMPTS = 4
};

static bool choose_frame_end(struct settings *settings, const struct options *options,
                             struct error *error)
{
    static const char *const names[] = {[FRAME_END_PRESENT] = "present",
                                        [FRAME_END_WAIT] = "wait",
                                        [FRAME_END_REQUEST] = "request"};
    enum frame_end *end = &settings->frame_end;
    bool user_chooses_frames =
        settings->is_live ||
        options_first_given(options, OPTIONS(OPTION_FRAME, OPTION_FRAMES, OPTION_AFTER));
    *end = user_chooses_frames ? FRAME_END_PRESENT : FRAME_END_UNCHOSEN;
    if (!options->frame_end)
        return true;
    for (*end = FRAME_END_PRESENT; *end <= FRAME_END_REQUEST; ++*end)
        if (!strcmp(options->frame_end, names[*end]))
            return true;
    return options_refuse_choice(OPTION_FRAME_END, options->frame_end, error);
}

static bool choose_key(struct settings *settings, const char *name, struct error *error)
{
    static const char *const names[] = {"Print", "F1", "F2", "F3",  "F4",  "F5", "F6",
                                        "F7",    "F8", "F9", "F10", "F11", "F12"};
    for (uint32_t i = 0; i < ARRAY_COUNT(names); i++)
        if (!strcasecmp(name, names[i])) {
            settings->capture_key = i ? KEYSYM_F1 + i - 1 : KEYSYM_PRINT;
            settings->capture_key_name = names[i];
        }
    return settings->capture_key || !strcasecmp(name, "none") ||
           FAIL(error, ERROR_USAGE, "--capture-key takes F1 to F12, Print or none, not \"%s\".",
                name);
}

bool settings_read(struct settings *settings, const struct options *options, bool is_live,
                   struct error *error)
{
    *settings = (struct settings){
        .is_live = is_live, .shows_hud = options->given[OPTION_HUD], .spike_ms = options->spike};
    return options_check_choice(options, OPTION_API, error) &&
           choose_frame_end(settings, options, error) &&
           (!is_live || choose_key(settings, options->capture_key ?: "F12", error)) &&
           settings_choose_counters(settings, options->counters ?: "", error);
}

static bool add_counter(struct settings *settings, const char *name, struct error *error)
{
    size_t count = settings_counter_count(settings);
    for (size_t i = 0; i < count; i++)
        if (!strcasecmp(settings->counters[i], name))
            return true;
    if (strlen(name) >= BOARD_NAME_SIZE)
        return FAIL(error, ERROR_NO_SUCH_COUNTER, "There is no live counter \"%.200s\".", name);
    if (count == BOARD_COUNTER_LIMIT)
        return FAIL(error, ERROR_USAGE, "Choose at most %d live counters.", BOARD_COUNTER_LIMIT);
    memcpy(settings->counters[count], name, strlen(name) + 1);
    return true;
}

bool settings_choose_counters(struct settings *settings, const char *text, struct error *error)
{
    memset(settings->counters, 0, sizeof(settings->counters));
    counter_names names = {0};
    bool chosen = !*text || counter_set_split(&names, text, "--counters", error);
    VECTOR_EACH(name, &names)
        chosen = chosen && add_counter(settings, *name, error);
    counter_set_release(&names);
    return chosen;
}

size_t settings_counter_count(const struct settings *settings)
{
    size_t count = 0;
    while (count < BOARD_COUNTER_LIMIT && settings->counters[count][0])
        count++;
    return count;
}

int64_t settings_measure_lead(clockid_t id)
{
    int64_t lead = INT64_MAX;
    for (int attempt = 0; attempt < LEAD_ATTEMPTS; attempt++) {
        int64_t monotonic = (int64_t)clock_now();
        struct timespec other = {0};
        clock_gettime(id, &other);
        lead = MINIMUM(lead, other.tv_sec * 1000000000 + other.tv_nsec - monotonic);
    }
    return lead;
}

void settings_write(const struct settings *settings, struct board *board)
{
    board->wall_lead = settings_measure_lead(CLOCK_REALTIME);
    board->is_live = settings->is_live;
    board->shows_hud = settings->shows_hud;
    board->capture_key = settings->capture_key;
    board->spike = (uint64_t)(settings->spike_ms * 1e6);
    uint32_t serial = board->counters_serial;
    if (serial &&
        !memcmp(board->counters[serial % 2], settings->counters, sizeof(*board->counters)))
        return;
    memcpy(board->counters[(serial + 1) % 2], settings->counters, sizeof(*board->counters));
    board->counters_serial = serial + 1;
}
