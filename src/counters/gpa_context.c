#include "counters/gpa_context.h"

#include <stdlib.h>

static struct gpa_context *oldest, *selected;

// The link that points to the context of this name, or else the NULL at the end of the list.
static struct gpa_context **find(const void *name)
{
    struct gpa_context **link = &oldest;
    while (*link && (*link)->name != name)
        link = &(*link)->next;
    return link;
}

static void free_context(struct gpa_context *context)
{
    free(context->places);
    free(context->enabled);
    free(context);
}

struct gpa_context *gpa_context_enter(const char *function)
{
    gpa_log_enter(function);
    if (!selected)
        gpa_log(GPA_LOGGING_ERROR, "No context is open. Call GPA_OpenContext first.");
    return selected;
}

// GPUPerfAPI needs this pair to load AMD's driver extensions. Here, contexts hold all the state.
GPA_Status GPA_Initialize(void)
{
    gpa_log_enter(__func__);
    return GPA_STATUS_OK;
}

GPA_Status GPA_Destroy(void)
{
    gpa_log_enter(__func__);
    if (oldest)
        gpa_log(GPA_LOGGING_MESSAGE, "A context is still open. Only GPA_CloseContext frees it.");
    return GPA_STATUS_OK;
}

GPA_Status GPA_OpenContext(void *name)
{
    gpa_log_enter(__func__);
    if (!name)
        return gpa_fail_null("The context");
    if (*find(name))
        return gpa_fail(GPA_STATUS_ERROR_COUNTERS_ALREADY_OPEN, "Context %p is open already.",
                        name);
    struct gpa_context *context = calloc(1, sizeof(*context));
    if (!context)
        return gpa_fail(GPA_STATUS_ERROR_FAILED, "There is no memory left.");

    if (gpa_device_open(name, GPA_SESSIONS, &context->handle, &context->device)) {
        free_context(context);
        // GPUPerfAPI gives this whenever it cannot identify the device, as with none current.
        return gpa_pass_on(GPA_STATUS_ERROR_HARDWARE_NOT_SUPPORTED);
    }
    GPA_Status status = gpa_counters_list(context);
    if (status) {
        drawscope_context_destroy(context->handle);
        free_context(context);
        return status;
    }
    context->name = name;
    selected = *find(name) = context;
    return GPA_STATUS_OK;
}

GPA_Status GPA_SelectContext(void *name)
{
    gpa_log_enter(__func__);
    if (!name)
        return gpa_fail_null("The context");
    struct gpa_context *context = *find(name);
    if (!context)
        return gpa_fail(GPA_STATUS_ERROR_COUNTERS_NOT_OPEN,
                        "Context %p is not open. Pass what GPA_OpenContext was given.", name);
    selected = context;
    return GPA_STATUS_OK;
}

GPA_Status GPA_CloseContext(void)
{
    struct gpa_context *context = gpa_context_enter(__func__);
    if (!context)
        return GPA_STATUS_ERROR_COUNTERS_NOT_OPEN;
    if (gpa_session_blocks(context))
        return gpa_fail(GPA_STATUS_ERROR_SAMPLING_NOT_ENDED,
                        "A session is open. Call GPA_EndSession first.");
    if (drawscope_context_destroy(context->handle))
        return gpa_pass_on(GPA_STATUS_ERROR_FAILED);
    *find(context->name) = context->next;
    free_context(context);
    selected = oldest;
    return GPA_STATUS_OK;
}

GPA_Status GPA_GetDeviceID(gpa_uint32 *id)
{
    struct gpa_context *context = gpa_context_enter(__func__);
    if (!context)
        return GPA_STATUS_ERROR_COUNTERS_NOT_OPEN;
    if (!id)
        return gpa_fail_no_result();
    *id = context->device.id;
    return GPA_STATUS_OK;
}

GPA_Status GPA_GetDeviceDesc(const char **description)
{
    struct gpa_context *context = gpa_context_enter(__func__);
    if (!context)
        return GPA_STATUS_ERROR_COUNTERS_NOT_OPEN;
    if (!description)
        return gpa_fail_no_result();
    *description = context->device.name;
    return GPA_STATUS_OK;
}
