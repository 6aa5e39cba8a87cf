#include "app/live/process.h"

#include <string.h>
#include <unistd.h>

#include "base/memory.h"

struct process *process_create(pid_t id, const struct settings *settings, const char *wanted_api)
{
    struct process *process = memory_allocate(sizeof(*process));
    *process = (struct process){
        .id = id,
        .wanted_api = wanted_api,
        .settings = *settings,
        .spikes_left = PROCESS_SPIKE_LIMIT,
        .speed = 1,
        .log = json_array(),
        .outcome.descriptor = -1,
    };
    family_name_of(id, process->name);
    return process;
}

void process_destroy(struct process *process)
{
    for (size_t i = 0; i < process->link_count; i++)
        connection_destroy(process->links[i].connection);
    process_clear_outcome(process);
    json_decref(process->log);
    free(process);
}

void process_add_link(struct process *process, struct connection *connection)
{
    process->links[process->link_count++] = (struct link){connection, .is_from_start = true};
    process_publish(process);
}

struct board_text board_text_of(const char *text, size_t size)
{
    struct board_text copy = {0};
    memcpy(copy.text, text, size - 1);
    return copy;
}

uint64_t link_presented_at(const struct link *link)
{
    const struct board *board = link_board(link);
    uint64_t count = board->frame_count;
    return count ? board->frames[(count - 1) % BOARD_FRAME_LIMIT].ended_at : 0;
}

bool process_wants(const struct process *process, const struct link *link)
{
    const char *api = link_board(link)->api;
    return !process->wanted_api || !*api || !strncmp(api, process->wanted_api, BOARD_NAME_SIZE);
}

static unsigned rank(const struct process *process, const struct link *link)
{
    return (unsigned)!link->is_over << 2 | (unsigned)process_wants(process, link) << 1 |
           (link_board(link)->api[0] != 0);
}

struct link *process_main_link(struct process *process)
{
    struct link *best = process->links;
    for (struct link *link = best + 1; link < process->links + process->link_count; link++) {
        unsigned own = rank(process, link), other = rank(process, best);
        if (own != other ? own > other : link_presented_at(link) > link_presented_at(best))
            best = link;
    }
    return best;
}

uint64_t process_frames(struct process *process)
{
    return link_channel(process_main_link(process))->frames;
}

void process_publish(struct process *process)
{
    const struct link *main = process_main_link(process);
    for (struct link *link = process->links; link < process->links + process->link_count; link++) {
        struct settings settings = process->settings;
        if (!process_wants(process, link))
            settings = (struct settings){.is_live = true};
        if (!process->spikes_left)
            settings.spike_ms = 0;
        settings_write(&settings, link_board(link));
        // Where one API runs on the other, a hold in the one would keep the other from its frame.
        link_board(link)->pause =
            process->pause && link != main ? BOARD_PAUSED_CLOCK : process->pause;
    }
}

void process_clear_outcome(struct process *process)
{
    json_decref(process->outcome.summary);
    if (process->outcome.descriptor >= 0)
        close(process->outcome.descriptor);
    process->outcome = (struct outcome){.descriptor = -1};
}

void process_log(struct process *process, const char *sentence)
{
    json_t *line = json_from_text(sentence);
    bool is_new = json_array_size(process->log) < BOARD_LOG_LIMIT;
    for (size_t i = 0; is_new && i < json_array_size(process->log); i++)
        is_new = !json_equal(json_array_get(process->log, i), line);
    if (is_new)
        json_array_append(process->log, line);
    json_decref(line);
}

json_t *process_counters_json(const struct process *process)
{
    json_t *names = json_array();
    for (size_t i = 0; i < settings_counter_count(&process->settings); i++)
        json_array_append_new(names, json_from_text(process->settings.counters[i]));
    return names;
}
