#include "replay/vulkan/buffer.h"
#include "replay/vulkan/edit/edit.h"
#include "replay/vulkan/image.h"
#include "replay/vulkan/measure.h"
#include "replay/vulkan/mesh/mesh.h"
#include "replay/vulkan/messages/messages.h"
#include "replay/vulkan/pipeline/pipeline.h"
#include "replay/vulkan/probe/probe.h"
#include "replay/vulkan/probe/touches.h"
#include "replay/vulkan/resources.h"
#include "replay/vulkan/scope.h"
#include "replay/vulkan/script.h"
#include "replay/vulkan/shading/shading.h"
#include "replay/vulkan/survey.h"
#include "replay/vulkan/system.h"
#include "replay/vulkan/texels/usage.h"
#include "replay/vulkan/verify.h"

#include <string.h>

static bool probe(const char *api, struct replay_device *device, struct error *error)
{
    (void)api;
    if (!system_open("", error))
        return false;
    system_describe(device);
    return true;
}

static bool catalogue(const char *api, struct bytes *packed, struct error *error)
{
    (void)api;
    return system_open("", error) && measure_catalogue(packed, error);
}

static void close_replay(struct replay *replay)
{
    edit_release(replay);
    scope_destroy(replay->scope);
    script_release(replay);
    VECTOR_RELEASE(&replay->rows);
    system_close();
    free(replay);
}

static struct replay *open_replay(struct capture *capture, struct replay_progress *progress,
                                  struct error *error)
{
    struct replay *replay = memory_allocate(sizeof(*replay));
    *replay = (struct replay){capture, progress, error, .scope = scope_create()};
    measurement_list_rows(capture, &replay->rows);
    const char *renderer = capture_property(capture, "renderer");
    if (!script_load(replay) || !system_open(renderer, error)) {
        close_replay(replay);
        return NULL;
    }
    replay->is_elsewhere = strcmp(vulkan.properties.deviceName, renderer) != 0;
    // A token for an address means something only to the driver that gave it.
    VECTOR_EACH(buffer, &replay->addressed)
        if (replay->is_elsewhere)
            (*buffer)->token = ENTITY((*buffer)->object.memory)->token = 0;
    return replay;
}

static bool list_resources(struct replay *replay, replay_resources *found)
{
    resources_list(replay, found);
    return true;
}

REPLAY_EXPORT const struct replay_backend replay_backend = {
    probe,
    catalogue,
    open_replay,
    close_replay,
    list_resources,
    buffer_after,
    verify_replay,
    survey_replay,
    measure_replay,
    edit_choose,
    .inquiries =
        {
            [INQUIRY_IMAGE] = image_answer,
            [INQUIRY_USAGE] = usage_answer,
            [INQUIRY_PIPELINE] = pipeline_answer,
            [INQUIRY_MESH] = mesh_answer,
            [INQUIRY_PROBE] = probe_answer,
            [INQUIRY_TOUCHES] = touches_answer,
            [INQUIRY_MESSAGES] = messages_answer,
            [INQUIRY_SHADING] = shading_answer,
            [INQUIRY_BYTES] = shading_answer_bytes,
        },
};
