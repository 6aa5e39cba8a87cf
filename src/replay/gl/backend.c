#include <string.h>

#include "replay/gl/context.h"
#include "replay/gl/edit/edit.h"
#include "replay/gl/image.h"
#include "replay/gl/layout.h"
#include "replay/gl/measure.h"
#include "replay/gl/mesh/mesh.h"
#include "replay/gl/messages/messages.h"
#include "replay/gl/names.h"
#include "replay/gl/pipeline/pipeline.h"
#include "replay/gl/probe/probe.h"
#include "replay/gl/probe/touches.h"
#include "replay/gl/resources.h"
#include "replay/gl/script.h"
#include "replay/gl/shading/shading.h"
#include "replay/gl/survey.h"
#include "replay/gl/texels/usage.h"
#include "replay/gl/verify.h"
#include "replay/gl/window.h"

static bool is_es(const char *api)
{
    return strcmp(api, "gles") == 0;
}

static bool probe(const char *api, struct replay_device *device, struct error *error)
{
    return display_open(is_es(api), "", error) && display_describe(is_es(api), device, error);
}

static bool catalogue(const char *api, struct bytes *packed, struct error *error)
{
    return display_open(is_es(api), "", error) && measure_catalogue(is_es(api), packed, error);
}

static void close_replay(struct replay *replay)
{
    if (!replay)
        return;
    VECTOR_EACH(object, &replay->defined)
        names_free(*object);
    VECTOR_EACH(object, &replay->created)
        names_free(*object);
    MAP_EACH(entry, &replay->contexts) {
        context_release(entry->value);
        free(entry->value);
    }
    MAP_EACH(entry, &replay->groups) {
        context_release_group(replay, entry->value);
        free(entry->value);
    }
    MAP_EACH(entry, &replay->surfaces) {
        struct surface *surface = entry->value;
        window_release(surface);
        VECTOR_RELEASE(&surface->contents);
        free(surface);
    }
    map_release(&replay->contexts);
    map_release(&replay->groups);
    map_release(&replay->surfaces);
    VECTOR_RELEASE(&replay->defined);
    VECTOR_RELEASE(&replay->created);
    VECTOR_RELEASE(&replay->sections);
    VECTOR_RELEASE(&replay->prologue_problems);
    doubts_release(&replay->doubts);
    VECTOR_RELEASE(&replay->rows);
    map_release(&replay->pins);
    map_release(&replay->primitive_starts);
    map_release(&replay->primitive_ends);
    overrides_release(&replay->shown);
    VECTOR_RELEASE(&replay->lists.pieces);
    free(replay->editing);
    arena_release(&replay->scratch);
    free(replay->command_ids);
    free(replay);
}

static struct replay *open_replay(struct capture *capture, struct replay_progress *progress,
                                  struct error *error)
{
    struct replay *replay = memory_allocate(sizeof(*replay));
    *replay = (struct replay){capture, progress, error, .position = SIZE_MAX};
    measurement_list_rows(capture, &replay->rows);
    if (script_load(replay) && display_open(is_es(capture_property(capture, "api")),
                                            capture_property(capture, "renderer"), error))
        return replay;
    close_replay(replay);
    return NULL;
}

REPLAY_EXPORT const struct replay_backend replay_backend = {
    probe,
    catalogue,
    open_replay,
    close_replay,
    resources_list,
    layout_read_buffer,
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
