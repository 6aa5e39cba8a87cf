#include "hooks/vulkan/live/pulse.h"

#include "hooks/vulkan/live/session.h"
#include "hooks/vulkan/recorder.h"

static struct live_frame frame;

void pulse_note_batch(const struct queue *queue, const struct submission *batch)
{
    struct meter *meter = &queue->driver->session->meter;
    meter_note_batch(meter, queue, batch);
    if (capture_epoch() && meter_wants(meter, queue))
        meter_miss(meter);
    for (uint32_t i = 0; i < submission_buffer_count(batch); i++) {
        const struct tracked *buffer = submission_buffer(batch, i);
        if (buffer)
            recorder_count_actions(buffer->recorder, frame.actions);
    }
}

void pulse_note_present(VkExtent2D extent)
{
    frame.actions[ACTION_PRESENT]++;
    frame.width = extent.width;
    frame.height = extent.height;
}

void pulse_end_frame(const struct driver *driver)
{
    struct session *session = driver->session;
    if (!session)
        return;
    struct live_frame ended = frame;
    frame = (struct live_frame){.width = frame.width, .height = frame.height};
    ended.has_actions = true;
    meter_end_frame(&session->meter, live_wishes().counters_serial, ended.counters);
    preview_collect(&session->preview);
    tracked_unlock();
    live_end_frame(&ended);
    tracked_lock();
}
