#include "replay/d3d/backend.h"

#include "replay/d3d/buffer.h"
#include "replay/d3d/devices.h"
#include "replay/d3d/edit/edit.h"
#include "replay/d3d/execute.h"
#include "replay/d3d/mesh/mesh.h"
#include "replay/d3d/messages/messages.h"
#include "replay/d3d/pipeline/pipeline.h"
#include "replay/d3d/probe/probe.h"
#include "replay/d3d/profile/measure.h"
#include "replay/d3d/profile/survey.h"
#include "replay/d3d/resources.h"
#include "replay/d3d/script.h"
#include "replay/d3d/shading/shading.h"
#include "replay/d3d/texels/picture.h"
#include "replay/d3d/texels/usage.h"
#include "replay/d3d/verify.h"

static void close_replay(struct replay *replay)
{
    execute_release(replay);
    script_release(replay);
    free(replay);
}

static struct replay *open_replay(struct capture *capture, struct replay_progress *progress,
                                  struct error *error)
{
    struct replay *replay = memory_allocate(sizeof(*replay));
    *replay = (struct replay){capture, progress, error,
                              .is_d3d10 = !strcmp(capture_property(capture, "api"), "d3d10")};
    bool is_loaded = script_load(replay);
    // Nothing has been replayed, and the driver has yet to start.
    progress->steps = 0;
    if (is_loaded)
        return replay;
    close_replay(replay);
    return NULL;
}

const struct replay_backend replay_backend = {
    .probe = devices_probe,
    .catalogue = measure_catalogue,
    .open = open_replay,
    .close = close_replay,
    .resources = resources_list,
    .buffer = buffer_after,
    .verify = verify_replay,
    .edit = edit_set,
    .survey = survey_replay,
    .measure = measure_replay,
    .inquiries =
        {
            [INQUIRY_IMAGE] = picture_answer,
            [INQUIRY_USAGE] = usage_answer,
            [INQUIRY_MESH] = mesh_answer,
            [INQUIRY_PROBE] = probe_answer,
            [INQUIRY_TOUCHES] = touches_answer,
            [INQUIRY_PIPELINE] = pipeline_answer,
            [INQUIRY_MESSAGES] = messages_answer,
            [INQUIRY_SHADING] = shading_answer,
            [INQUIRY_BYTES] = buffer_answer_bytes,
        },
};
