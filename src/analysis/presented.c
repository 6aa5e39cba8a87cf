#include "analysis/presented.h"

#include <inttypes.h>
#include <stdio.h>

#include "capture/event.h"

uint64_t presented_last_event(const struct capture *capture)
{
    uint64_t event = capture->events.count;
    while (event && event_call(capture, event)->action != ACTION_PRESENT)
        event--;
    return event;
}

// Other threads' calls may stand between an image and its present.
static const struct call *find_image(const struct capture *capture, const struct call *present)
{
    for (const struct call *call = present; call > capture->calls.items;) {
        call--;
        if (call->context && present->context && call->context != present->context)
            continue;
        if (call->signature->role == ROLE_PRESENTED)
            return call;
        if (call->action == ACTION_PRESENT)
            break;
    }
    return NULL;
}

bool presented_image(struct capture *capture, uint64_t event, struct image *image,
                     struct error *error)
{
    const struct call *present = event_call(capture, event);
    if (present->action != ACTION_PRESENT)
        return FAIL(error, ERROR_NO_IMAGE,
                    "Images are stored only at presents, and event %" PRIu64
                    " is %s. Leave out --stored to replay up to it.",
                    event, present->signature->name);
    const struct call *call = find_image(capture, present);
    if (!call || !call->arguments[PRESENTED_PIXELS].size)
        return FAIL(error, ERROR_NO_IMAGE,
                    "No image was stored for the present at event %" PRIu64
                    ". Leave out --stored to replay it.",
                    event);
    const void *pixels = capture_data(capture, &call->arguments[PRESENTED_PIXELS], error);
    if (!pixels)
        return false;
    *image = (struct image){
        .width = (uint32_t)call->arguments[PRESENTED_WIDTH].value.u,
        .height = (uint32_t)call->arguments[PRESENTED_HEIGHT].value.u,
        .storage = (enum image_storage)call->arguments[PRESENTED_STORAGE].value.u,
        .channels = 3,
    };
    (void)snprintf(image->format, sizeof(image->format), "%s",
                   image->storage == IMAGE_BYTES ? "RGBA8" : "RGBA32F");
    image->pixels = memory_copy(pixels, image_size(image));
    capture_release_contents(capture);
    return true;
}
