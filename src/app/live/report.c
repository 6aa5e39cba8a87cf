#include "app/live/report.h"

#include <sys/wait.h>

#include "app/live/history.h"

static json_t *text_or_null(const char *text)
{
    return text && *text ? json_from_text(text) : json_null();
}

json_t *report_session(const struct session *session)
{
    int status = session->wait_status;
    bool has_exited = session->has_ended && WIFEXITED(status);
    bool was_killed = session->has_ended && WIFSIGNALED(status);
    uint32_t exception = session->has_ended ? session->heard.exception : 0;
    return JSON_OBJECT_OF(
        {"program", json_from_text(session->host.program.name)},
        {"pid", session->first_process ? json_integer(session->first_process) : json_null()},
        {"ended", json_boolean(session->has_ended)},
        {"exit_status", has_exited ? json_integer(WEXITSTATUS(status)) : json_null()},
        {"signal", was_killed ? json_integer(WTERMSIG(status)) : json_null()},
        {"exception", exception ? json_sprintf("0x%08x", exception) : json_null()},
        {"message", text_or_null(session->shortfall.code ? session->shortfall.message : NULL)},
        {"capture_key", text_or_null(session->settings.capture_key_name)},
        {"processes", json_array()}, {"captures", json_deep_copy(session->captures)});
}

static json_t *offers_json(const struct board *board)
{
    json_t *offers = json_array();
    for (size_t i = 0; i < board_count(board->offer_count, BOARD_OFFER_LIMIT); i++) {
        const struct board_offer *offer = &board->offers[i];
        json_array_append_new(
            offers,
            JSON_OBJECT_OF({"name", json_from_text(BOARD_TEXT(offer->name))},
                           {"unit", json_from_text(BOARD_TEXT(offer->unit))},
                           {"description", json_from_text(BOARD_TEXT(offer->description))}));
    }
    return offers;
}

static json_t *log_json(const struct process *process)
{
    json_t *log = json_array();
    for (size_t i = 0; i < process->link_count; i++) {
        const struct board *board = link_board(&process->links[i]);
        for (size_t line = 0; line < board_count(board->log_count, BOARD_LOG_LIMIT); line++)
            json_array_append_new(log, json_from_text(BOARD_TEXT(board->log[line])));
    }
    json_t *own = json_deep_copy(process->log);
    json_array_extend(log, own);
    json_decref(own);
    return log;
}

json_t *report_process(struct process *process)
{
    const struct link *link = process_main_link(process);
    const struct channel *channel = link_channel(link);
    const struct board *board = link_board(link);
    const struct settings *settings = &process->settings;
    struct board_frame last = history_last_frame(link);
    bool is_there = !process->has_ended, is_paused = is_there && process->pause;
    bool is_capturing =
        is_there && !link->is_from_start && channel->first_frame != CHANNEL_STANDING_BY;
    const char *mode = process->pause == BOARD_PAUSED_REPLAY ? "replay" : "clock";
    return JSON_OBJECT_OF(
        {"pid", json_integer(process->id)}, {"name", json_from_text(process->name)},
        {"api", text_or_null(BOARD_TEXT(board->api))},
        {"driver", text_or_null(BOARD_TEXT(board->driver))},
        {"window_system", text_or_null(BOARD_TEXT(board->window_system))},
        {"state", json_string(is_paused  ? "paused"
                              : is_there ? "running"
                                         : "ended")},
        {"mode", text_or_null(is_paused ? mode : NULL)}, {"speed", json_from_real(process->speed)},
        {"held", json_boolean(is_paused && board->is_held)},
        {"capturing", json_boolean(is_capturing)}, {"frame", json_from_unsigned(channel->frames)},
        {"width", json_integer(last.width)}, {"height", json_integer(last.height)},
        {"hud", json_boolean(settings->shows_hud)},
        {"spike_ms", settings->spike_ms > 0 ? json_from_real(settings->spike_ms) : json_null()},
        {"spikes_left", json_integer(settings->spike_ms > 0 ? process->spikes_left : 0)},
        {"frame_time", history_times_json(link)}, {"counters", process_counters_json(process)},
        {"offered_counters", offers_json(board)}, {"log", log_json(process)});
}

json_t *report_capture(const struct recording *recording, pid_t process, const char *name,
                       const char *cause)
{
    const struct writer_summary *summary = writer_summary(recording->writer);
    return JSON_OBJECT_OF({"id", json_null()}, {"pid", json_integer(process)},
                          {"name", json_from_text(name)}, {"cause", json_string(cause)},
                          {"frame", json_from_unsigned(recording_first_frame(recording))},
                          {"api", json_from_text(writer_property(recording->writer, "api"))},
                          {"calls", json_from_unsigned(summary->events)},
                          {"draws", json_from_unsigned(summary->actions[ACTION_DRAW])},
                          {"bytes", json_from_unsigned(summary->bytes)},
                          {"complete", json_boolean(!summary->incomplete)});
}
