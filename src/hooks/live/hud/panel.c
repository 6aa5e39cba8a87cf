#include "hooks/live/hud/panel.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "base/memory.h"
#include "hooks/live/hud/font.h"

enum {
    PADDING = 8,
    BAR_WIDTH = 2,
    GRAPH_TOP = PADDING + 2 * FONT_ASCENT + 6,
    GRAPH_HEIGHT = 26,
    LINES_TOP = GRAPH_TOP + GRAPH_HEIGHT + 6,
    LINE_HEIGHT = FONT_HEIGHT + 3,
    // In characters.
    NAME_LIMIT = 36,
    VALUE_ROOM = 7,
};

enum color {
    BACKGROUND = 0x14171c,
    EDGE = 0x3a414d,
    WELL = 0x1e232b,
    BRIGHT = 0xf2f4f8,
    DIM = 0x97a1b0,
    BLUE = 0x5ab0ff,
    DEEP_BLUE = 0x27517a,
    AMBER = 0xffb84d,
    DEEP_AMBER = 0x8a6228,
    GREEN = 0x6fdc8c,
};

struct text {
    char characters[48];
};

static void fill(struct panel *panel, int left, int top, int width, int height, enum color color)
{
    const uint8_t pixel[4] = {color >> 16, color >> 8 & 0xff, color & 0xff, 0xff};
    for (int y = MAXIMUM(top, 0); y < MINIMUM(top + height, panel->height); y++)
        for (int x = MAXIMUM(left, 0); x < MINIMUM(left + width, panel->width); x++)
            memcpy(panel->pixels + ((size_t)y * panel->width + x) * 4, pixel, 4);
}

static int width_of(const char *text, int scale)
{
    return (int)strlen(text) * FONT_ADVANCE * scale;
}

// Returns where the next character would go.
static int write_text(struct panel *panel, int left, int top, const char *text, int scale,
                      enum color color)
{
    for (; *text; text++, left += FONT_ADVANCE * scale)
        for (int y = 0; y < FONT_HEIGHT; y++)
            for (int x = 0; x < FONT_WIDTH; x++)
                if (font_has_ink(*text, x, y))
                    fill(panel, left + x * scale, top + y * scale, scale, scale, color);
    return left;
}

static int right_edge(const struct panel *panel)
{
    return panel->width - PADDING + FONT_ADVANCE - FONT_WIDTH;
}

// Three or four digits, whatever the program's locale. A whole number has no decimals.
static struct text spell(double value)
{
    static const char *const prefixes[] = {"", "k", "M", "G", "T", "P", "E"};
    const char *sign = value < 0 ? "-" : "";
    struct text text = {"-"};
    value = value < 0 ? -value : value;
    if (!(value < 1e21))
        return text;
    size_t power = 0;
    for (; value >= (power ? 999.5 : 9999.5) && power + 1 < ARRAY_COUNT(prefixes); power++)
        value /= 1000;
    int decimals = value >= 99.95 || (!power && value == (int)value) ? 0 : value >= 9.995 ? 1 : 2;
    unsigned one = decimals == 2 ? 100 : decimals ? 10 : 1;
    unsigned digits = ((unsigned)(value * one * 2) + 1) / 2;
    (void)snprintf(text.characters, sizeof(text), "%s%u%s%.*u%s", sign, digits / one,
                   decimals ? "." : "", decimals, digits % one, prefixes[power]);
    return text;
}

static void paint_headline(struct panel *panel, double milliseconds)
{
    struct text time = spell(milliseconds ?: NAN);
    double rate = milliseconds ? 1000 / milliseconds : NAN;
    struct text frames = spell(rate >= 10 ? (double)((uint64_t)(2 * rate + 1) >> 1) : rate);
    int small_top = PADDING + FONT_ASCENT;
    int left = write_text(panel, PADDING, PADDING, time.characters, 2, BRIGHT);
    write_text(panel, left + 2, small_top, "ms", 1, DIM);
    left = right_edge(panel) - width_of("fps", 1);
    write_text(panel, left, small_top, "fps", 1, DIM);
    write_text(panel, left - 2 - width_of(frames.characters, 2), PADDING, frames.characters, 2,
               BLUE);
}

// Returns the longest time. A frame that took twice the mean stands out.
static double paint_graph(struct panel *panel, const float *history)
{
    double longest = 0, sum = 0, count = 0;
    for (int i = 0; i < PANEL_HISTORY; i++) {
        longest = MAXIMUM(longest, history[i]);
        sum += history[i];
        count += history[i] > 0;
    }
    int width = panel->width - 2 * PADDING;
    fill(panel, PADDING, GRAPH_TOP, width, GRAPH_HEIGHT, WELL);
    for (int i = 0; i < PANEL_HISTORY; i++) {
        if (history[i] <= 0)
            continue;
        double mean = sum / count;
        bool is_spike = history[i] > 2 * mean;
        int height = 1 + (int)(history[i] / MAXIMUM(longest, 2 * mean) * (GRAPH_HEIGHT - 1));
        int left = i * width / PANEL_HISTORY, bar = (i + 1) * width / PANEL_HISTORY - left;
        int top = GRAPH_TOP + GRAPH_HEIGHT - height;
        fill(panel, PADDING + left, top, bar, height, is_spike ? DEEP_AMBER : DEEP_BLUE);
        fill(panel, PADDING + left, top, bar, 1, is_spike ? AMBER : BLUE);
    }
    return longest;
}

static void paint_status(struct panel *panel, const struct panel_facts *facts, double longest)
{
    int left = write_text(panel, PADDING, LINES_TOP, "worst ", 1, DIM);
    left = write_text(panel, left, LINES_TOP, spell(longest ?: NAN).characters, 1, BRIGHT);
    write_text(panel, left, LINES_TOP, " ms", 1, DIM);
    char state[24] = "PAUSED";
    if (!facts->is_paused && facts->speed == 1)
        return;
    if (!facts->is_paused)
        (void)snprintf(state, sizeof(state), "%.8sx speed", spell(facts->speed).characters);
    write_text(panel, right_edge(panel) - width_of(state, 1), LINES_TOP, state, 1, AMBER);
}

// Of a long name, the end says most: its start is the hardware's group.
static const char *short_name(const struct hud_counter *counter)
{
    size_t length = strlen(counter->name);
    return counter->name + length - MINIMUM(length, NAME_LIMIT);
}

static void paint_counter(struct panel *panel, int top, const struct hud_counter *counter,
                          int unit_width)
{
    struct text value = spell(counter->value);
    int unit_left = right_edge(panel) - unit_width;
    write_text(panel, PADDING, top, short_name(counter), 1, DIM);
    write_text(panel, unit_left - FONT_ADVANCE - width_of(value.characters, 1), top,
               value.characters, 1, BRIGHT);
    write_text(panel, unit_left, top, counter->unit, 1, DIM);
}

void panel_paint(struct panel *panel, const struct panel_facts *facts)
{
    int name_width = 0, unit_width = 0;
    for (size_t i = 0; i < facts->counter_count; i++) {
        name_width = MAXIMUM(name_width, width_of(short_name(&facts->counters[i]), 1));
        unit_width = MAXIMUM(unit_width, width_of(facts->counters[i].unit, 1));
    }
    int lines = 1 + (int)facts->counter_count + (facts->captured_frame != 0);
    panel->width = 2 * PADDING + MAXIMUM(PANEL_HISTORY * BAR_WIDTH,
                                         name_width + (VALUE_ROOM + 1) * FONT_ADVANCE + unit_width);
    panel->height = LINES_TOP + (lines - 1) * LINE_HEIGHT + FONT_ASCENT + PADDING;
    panel->pixels = memory_resize(panel->pixels, (size_t)panel->width * panel->height * 4);

    fill(panel, 0, 0, panel->width, panel->height, facts->is_paused ? DEEP_AMBER : EDGE);
    fill(panel, 1, 1, panel->width - 2, panel->height - 2, BACKGROUND);
    paint_headline(panel, facts->milliseconds);
    paint_status(panel, facts, paint_graph(panel, facts->history));
    int top = LINES_TOP + LINE_HEIGHT;
    for (size_t i = 0; i < facts->counter_count; i++, top += LINE_HEIGHT)
        paint_counter(panel, top, &facts->counters[i], unit_width);
    if (facts->captured_frame) {
        struct text note;
        (void)snprintf(note.characters, sizeof(note), "Captured frame %" PRIu64,
                       facts->captured_frame);
        write_text(panel, PADDING, top, note.characters, 1, GREEN);
    }
}
