/*
 * Drawscope's counter library: what the GPU did for any stretch of OpenGL, GLES, Vulkan or
 * Direct3D 11 work. Build with `pkg-config --cflags --libs drawscope-counters`, or for Windows link
 * drawscope-counters.dll. It needs no other part of Drawscope, and links no graphics library.
 *
 *   context   one GL context, one queue family of a Vulkan device, or one Direct3D device, and its
 *             catalogue of counters
 *   session   one measurement of the chosen counters
 *   pass      one run of the work. Counters that cannot be had together need a pass each, and every
 *             pass of a session must hold the same samples.
 *   sample    a stretch of the work, under an id of your choice. Samples may nest, and the outer
 *             one includes the inner.
 *
 * Errors. Every function returns a status. Each that is not DRAWSCOPE_OK or DRAWSCOPE_NOT_READY
 * also reaches the log, with a sentence that names the cause. A call that fails changes nothing,
 * and no failure spoils a later session. No function waits without a deadline.
 *
 * Handles are never reused, so a stale one gives a status. A zeroed one is never valid.
 *
 * Threads. Any function may be called from any thread. Those on a GL context need it to be current,
 * but for the ones that only read the catalogue or results that are known to be ready. In Vulkan,
 * many threads may record samples at once, each into its own command buffers, so long as none of
 * them is still at it when the pass or the session is ended.
 *
 * GL. The library raises no GL error, and leaves the program's bindings as they were. While a
 * display list is being compiled it answers DRAWSCOPE_OUT_OF_ORDER. Do not call it between glBegin
 * and glEnd. GL allows one active query of each pipeline statistic, and one occlusion query of any
 * kind, so the program's own conflict with samples that count the same. Timer queries never do.
 *
 * Direct3D. Samples are taken on the immediate context, so call the library only where that may be
 * called. Work that a deferred context records counts where its command list is executed. No state
 * is changed, and the program's own queries may overlap samples in any way.
 *
 * This header is C99 and C++, under the MIT licence.
 */
#ifndef DRAWSCOPE_COUNTERS_H
#define DRAWSCOPE_COUNTERS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Statuses and the log */

#define DRAWSCOPE_STATUSES(X)                                                          \
    X(OK, "it worked")                                                                 \
    X(NOT_READY, "the results have not come yet")                                      \
    X(BAD_ARGUMENT, "an argument is NULL or out of range")                             \
    X(NO_SUCH_CONTEXT, "the context was never made, or has been destroyed")            \
    X(NOT_CURRENT, "the GL context is not current on this thread")                     \
    X(NO_SUCH_COUNTER, "no counter has that name, or the session did not measure it")  \
    X(UNAVAILABLE, "this device or driver cannot give it")                             \
    X(NO_SUCH_SESSION, "the session was never begun, was released, or was recycled")   \
    X(NO_SUCH_SAMPLE, "the session has no sample with that id")                        \
    X(OUT_OF_ORDER, "something was begun twice, or ended without having been begun")   \
    X(PASSES_DIFFER, "the passes of a session are too few, or hold different samples") \
    X(QUERY_CONFLICT, "the program has a query of the same kind active")               \
    X(LIMIT, "there are too many samples, or they nest too deeply")                    \
    X(TIMED_OUT, "the results did not come before the deadline")                       \
    X(DRIVER_FAILED, "the driver refused, ran out of memory, or lost the device")

enum drawscope_status {
#define DRAWSCOPE_STATUS(name, meaning) DRAWSCOPE_##name,
    DRAWSCOPE_STATUSES(DRAWSCOPE_STATUS)
#undef DRAWSCOPE_STATUS
};

/* Such as "DRAWSCOPE_NOT_READY". Never NULL. */
const char *drawscope_status_name(enum drawscope_status status);

/* Called on the thread that failed, with no lock held. The message lasts for the call. */
typedef void drawscope_log(enum drawscope_status status, const char *message, void *data);
/* There is one log for the process. NULL means none. */
void drawscope_set_log(drawscope_log *log, void *data);
/* The message of this thread's last failure, or "". It lasts until the next. */
const char *drawscope_last_error(void);

/* Contexts */

typedef struct drawscope_context {
    uint64_t id;
} drawscope_context;

/* In each of these structures, zero means the default. */
struct drawscope_gl_setup {
    /* Such as eglGetProcAddress or SDL_GL_GetProcAddress. The default is that of the EGL or GLX
     * library which has a context current. */
    void *(*get_function)(const char *name);
    /* How many sessions are kept. Beginning one more recycles the oldest. The default is 64. */
    uint32_t sessions;
    /*
     * A promise that while a sample begins, is open or ends, this context is current, no display
     * list is being compiled, and the program has no occlusion or statistics query of its own.
     * Samples then ask GL nothing, where each question would make a threaded driver wait.
     */
    bool unguarded;
};

/* Vulkan's types are left out, so that a GL program needs no Vulkan header. */
struct drawscope_vulkan_setup {
    void *instance, *physical_device, *device;
    uint32_t queue_family;
    /* The VkDeviceCreateInfo that made the device. Its features and extensions decide which
     * counters there are. It is read only during the call. */
    const void *device_info;
    /* A PFN_vkGetInstanceProcAddr. The default is the loader's. */
    void (*get_instance_function)(void);
    uint32_t sessions;
    /* A promise that no sample begins or ends inside a render pass. The hardware counters that
     * measure only whole render passes are unavailable without it. */
    bool samples_are_outside_render_passes;
};

struct drawscope_d3d11_setup {
    /* An ID3D11Device of feature level 10_0 or above, or any other interface of it. The context
     * holds a reference to it. */
    void *device;
    uint32_t sessions;
    /*
     * Wine's own Direct3D gives wrong results for two queries of one kind that overlap. There the
     * library takes over the device's Begin, End and GetData, and makes them overlap as they do on
     * Windows. This is a promise that no occlusion, statistics or stream output query of the
     * program's overlaps a sample, so that it need not.
     */
    bool unguarded;
};

#ifdef _WIN32
enum drawscope_status drawscope_context_create_d3d11(const struct drawscope_d3d11_setup *setup,
                                                     drawscope_context *context);
#else
/* For the GL or GLES context that is current. `setup` may be NULL. */
enum drawscope_status drawscope_context_create_gl(const struct drawscope_gl_setup *setup,
                                                  drawscope_context *context);
enum drawscope_status drawscope_context_create_vulkan(const struct drawscope_vulkan_setup *setup,
                                                      drawscope_context *context);
#endif
/* Ends its sessions too. In Vulkan, call it before the device goes, and with none of its command
 * buffers pending. If a GL context is not current, our query objects are left to go with it. */
enum drawscope_status drawscope_context_destroy(drawscope_context context);

#ifndef _WIN32
/*
 * GLES: reading GL_GPU_DISJOINT_EXT clears it, so it can have only one reader. A program that has
 * timer queries of its own asks this in its place: whether the flag has been raised since it last
 * asked. A session that was being timed when it was raised gives DRAWSCOPE_DRIVER_FAILED.
 */
enum drawscope_status drawscope_gl_disjoint(drawscope_context context, bool *disjoint);
#endif

/* The catalogue */

enum drawscope_source {
    DRAWSCOPE_MEASURED, /* the driver counted it */
    DRAWSCOPE_DERIVED,  /* worked out from other counters, from calls, or by experiment */
    DRAWSCOPE_SIMULATED
};

/* No string is NULL. They last as long as the context. */
struct drawscope_counter {
    const char *name;
    const char *unit; /* such as "ms", "%" or "vertices" */
    enum drawscope_source source;
    const char *description, *formula, *includes, *excludes;
    const char *relatives; /* names, between commas */
    /* How to total it over several samples. If this is "", add them up. Otherwise take their mean,
     * weighted by the counter of this name. */
    const char *weight;
    bool available;
    const char *reason;  /* why it is not, and the cure if there is one */
    const char *nearest; /* what to use in its place, or "" */
};

/* The catalogue has our own counters, in the same order on every device, and then the hardware's.
 * Those that this device lacks are there too. */
enum drawscope_status drawscope_counter_count(drawscope_context context, uint32_t *count);
enum drawscope_status drawscope_counter_describe(drawscope_context context, uint32_t counter,
                                                 struct drawscope_counter *description);
/* Case is ignored. For a name of GPUPerfAPI's that we lack, such as TexUnitBusy, the status is
 * DRAWSCOPE_UNAVAILABLE, and the message says what it means, why, and which of ours is nearest. */
enum drawscope_status drawscope_counter_find(drawscope_context context, const char *name,
                                             uint32_t *counter);

/*
 * The hardware's own counters are named Group.Counter, after the driver's names. GPUBusy comes from
 * the same interfaces, and its description says when it is coarser than a sample.
 *
 * In GL they need nothing of the program, but that it has no monitor or query of their extensions
 * active. Some of their calls tell of failure only by a GL error, so the library takes the
 * program's pending error and raises it again: as GL_INVALID_OPERATION, unless it was
 * GL_INVALID_ENUM or GL_INVALID_VALUE.
 *
 * In Vulkan the program must:
 *   - make the device with the extension VK_KHR_performance_query, and the features
 *     performanceCounterQueryPools and hostQueryReset. A command buffer that holds more than one
 *     session also needs performanceCounterMultipleQueryPools.
 *   - begin the session, or start live mode, before vkBeginCommandBuffer on any command buffer that
 *     will hold its samples. The first to have hardware counters takes the device's profiling lock,
 *     which the library keeps until the context is destroyed. The program must not take it too.
 *   - give each pass submits of its own, with drawscope_pass_submit_info chained to each.
 */

#define DRAWSCOPE_INTERFACE_STATES(X)                                                    \
    X(WORKS, "works")                                                                    \
    X(NO_HARDWARE, "no_hardware")     /* this GPU, or queue family, has no such thing */ \
    X(NO_DRIVER, "no_driver")         /* the driver or the kernel lacks it */            \
    X(NO_PERMISSION, "no_permission") /* it is there, and refused or switched off */     \
    X(NOT_ENABLED, "not_enabled")     /* the VkDevice was made without what it needs */  \
    X(NOT_NEEDED, "not_needed")       /* another interface gives the same counters */

enum drawscope_interface_state {
#define DRAWSCOPE_INTERFACE_STATE(name, word) DRAWSCOPE_INTERFACE_##name,
    DRAWSCOPE_INTERFACE_STATES(DRAWSCOPE_INTERFACE_STATE)
#undef DRAWSCOPE_INTERFACE_STATE
};

/* Such as "no_permission". Never NULL. */
const char *drawscope_interface_state_name(enum drawscope_interface_state state);

/* No string is NULL. They last as long as the context. */
struct drawscope_interface {
    const char *name; /* such as "VK_KHR_performance_query" or "NVML" */
    enum drawscope_interface_state state;
    const char *message; /* what it gives, or why it gives nothing and the cure */
};

/* Every interface that the context's API can have is listed, whether it works here or not. */
enum drawscope_status drawscope_interface_count(drawscope_context context, uint32_t *count);
enum drawscope_status drawscope_interface_describe(drawscope_context context, uint32_t index,
                                                   struct drawscope_interface *description);

/* Sessions */

typedef struct drawscope_session {
    uint64_t id;
} drawscope_session;

struct drawscope_session_setup {
    const uint32_t *counters; /* places in the catalogue, each available */
    uint32_t counter_count;
    /* The most samples that a pass may hold. Vulkan needs to know beforehand, and its default is
     * 1,024. Elsewhere the default is the limit, 1,048,576. */
    uint32_t samples;
    /*
     * How deeply samples nest: 1, the default, for not at all, and at most 64. Only two kinds of
     * counter need it, and they then take a pass for each level: the hardware's ratios, which do
     * not add up, and Vulkan's counts, whose queries cannot be split across the edge of a render
     * pass. With those, a sample that lies deeper gives DRAWSCOPE_LIMIT.
     */
    uint32_t depth;
    /* Vulkan: a promise that no render pass or subpass begins or ends between the start or end of
     * a sample and those inside it. Counts then nest to any depth in one pass, as in GL. */
    bool same_scope;
};

/* The fewest passes in which the counters can be had. */
enum drawscope_status drawscope_pass_count(drawscope_context context,
                                           const struct drawscope_session_setup *setup,
                                           uint32_t *passes);

/* A context has one open session at a time. */
enum drawscope_status drawscope_session_begin(drawscope_context context,
                                              const struct drawscope_session_setup *setup,
                                              drawscope_session *session);
/* It ends the session whatever it returns, so that the next can begin. If a pass is open or
 * missing, the passes differ, or the program ended one of our queries, the session has no results,
 * and reading it gives the same status. */
enum drawscope_status drawscope_session_end(drawscope_session session);
/* Optional: gives up a session, open or not, ahead of its being recycled. */
enum drawscope_status drawscope_session_release(drawscope_session session);

/*
 * `commands` is a VkCommandBuffer that is being recorded, and otherwise NULL. A pass begins and
 * ends outside a render pass. It may span many command buffers and submits, so long as the one that
 * begins it runs first, the one that ends it runs last, and each runs once. All its
 * samples are recorded before it is ended. Once a session has been released or recycled, its
 * command buffers must finish before those of a session that is 256 later do, or never be
 * submitted.
 */
enum drawscope_status drawscope_pass_begin(drawscope_session session, void *commands);
enum drawscope_status drawscope_pass_end(drawscope_session session, void *commands);
/* A structure to chain to the VkSubmitInfo of the command buffers of the pass that was begun last.
 * It is NULL unless that pass has hardware counters, and lasts as long as the session. */
enum drawscope_status drawscope_pass_submit_info(drawscope_session session, const void **next);

/* What Vulkan cannot tell us about a command buffer. Zero means the default. */
struct drawscope_place {
    /* In a multiview subpass, the number of bits in its view mask. A sample there counts as that
     * many towards `samples`. */
    uint32_t views;
    /* For a secondary command buffer, how many samples will be open around vkCmdExecuteCommands.
     * Vulkan lets those take counts only with the inheritedQueries feature. */
    uint32_t depth;
    /* It matters only to GPUTime on lavapipe, which then waits for no event here: version 1.3.239
     * of Khronos's validation layer takes such a wait for an error. As on a GPU, the time then
     * leaves out vertex work that overlaps the pixels of earlier draws. */
    bool is_secondary;
};
/* It holds for the samples that are begun in `commands` from now until the pass ends. */
enum drawscope_status drawscope_commands_place(drawscope_session session, void *commands,
                                               const struct drawscope_place *place);

/* An id may be used once in a pass. A sample ends in the command buffer that it began in, and in
 * the same subpass, or outside any render pass if it began there. */
enum drawscope_status drawscope_sample_begin(drawscope_session session, uint32_t id,
                                             void *commands);
/* Ends the innermost that is open. */
enum drawscope_status drawscope_sample_end(drawscope_session session, void *commands);
/* Vulkan: the one sample that is open in `from` is to end in `to`, which has none open and runs
 * later on the same queue. So a sample can lie around command buffers that are recorded already.
 * Only a pass of GPUTime and GPUBusy allows it, since a query that counts cannot leave its command
 * buffer: in any other the status is DRAWSCOPE_UNAVAILABLE. */
enum drawscope_status drawscope_sample_move(drawscope_session session, void *from, void *to);

/* Results */

/* DRAWSCOPE_OK or DRAWSCOPE_NOT_READY, at once. It never stalls the GPU. */
enum drawscope_status drawscope_session_poll(drawscope_session session);
/* Flushes, and waits for up to this long. In Vulkan the program must submit the work. */
enum drawscope_status drawscope_session_wait(drawscope_session session, uint32_t milliseconds);

/* Of a session that has ended: its samples, in the order in which its first pass began them. */
enum drawscope_status drawscope_sample_count(drawscope_session session, uint32_t *count);
enum drawscope_status drawscope_sample_id(drawscope_session session, uint32_t index, uint32_t *id);
/* It polls, and does not wait. A ratio whose weight is 0 reads as 0. */
enum drawscope_status drawscope_sample_read(drawscope_session session, uint32_t id,
                                            uint32_t counter, double *value);
/* The same for every value at once, and much quicker: a row for each sample, in the order above, of
 * the setup's counters in its order. `capacity` is how many doubles there is room for. What a live
 * frame did not take is NaN. */
enum drawscope_status drawscope_session_read(drawscope_session session, double *values,
                                             size_t capacity);

/*
 * Live mode, for a game that cannot draw a frame twice: each frame takes the next of the passes, in
 * turn, and frames need not hold the same samples. Each frame is a session whose one pass is open,
 * for drawscope_sample_begin and drawscope_sample_end. Nothing here waits, but for GPUTime and
 * GPUBusy on a driver where their descriptions say so. After the first frame those go round
 * the samples, a few in each frame. Values are kept for as many frames as the context keeps
 * sessions, which must be more than there are passes. A frame whose results turn out to be void is
 * passed over, and the log is told.
 */

enum drawscope_status drawscope_live_start(drawscope_context context,
                                           const struct drawscope_session_setup *setup);
enum drawscope_status drawscope_live_stop(drawscope_context context);
enum drawscope_status drawscope_live_frame_begin(drawscope_context context, void *commands,
                                                 drawscope_session *frame);
/* If a sample is still open, the frame ends with no results. */
enum drawscope_status drawscope_live_frame_end(drawscope_context context, void *commands);

struct drawscope_live_value {
    double value;
    uint64_t age; /* frames that have ended since the one that it is from */
};

/* The newest value that has come, or DRAWSCOPE_NOT_READY if none has. */
enum drawscope_status drawscope_live_read(drawscope_context context, uint32_t id, uint32_t counter,
                                          struct drawscope_live_value *value);

#ifdef __cplusplus
}
#endif

#endif
