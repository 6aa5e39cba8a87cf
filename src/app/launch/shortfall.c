#include "app/launch/shortfall.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>

#include "base/memory.h"
#include "base/text.h"

void shortfall_describe_ending(struct bytes *text, int status)
{
    if (WIFSIGNALED(status))
        bytes_print(text, "crashed with signal %d (SIG%s, %s)", WTERMSIG(status),
                    sigabbrev_np(WTERMSIG(status)) ?: "RT", strsignal(WTERMSIG(status)));
    else
        bytes_print(text, "exited with status %d", WEXITSTATUS(status));
}

static void describe_no_graphics(struct bytes *text, const struct shortfall *shortfall)
{
    text_append(text, " without making an OpenGL context or a Vulkan instance. ");
    if (shortfall->program->obstacle)
        bytes_print(text, "It %s, so Drawscope cannot be loaded into it. Use a build that is not.",
                    shortfall->program->obstacle);
    else if (shortfall->status && !getenv("DISPLAY") && !getenv("WAYLAND_DISPLAY"))
        text_append(text, "There is no display: if it needs one, use `xvfb-run`.");
    else if (shortfall->status)
        text_append(text, "Check that it runs without Drawscope.");
    else
        text_append(text, "Check that it uses one of those graphics APIs, and that no script on "
                          "the way drops LD_PRELOAD or XDG_DATA_DIRS.");
}

static void describe_missed_frame(struct bytes *text, const struct shortfall *shortfall)
{
    const struct options *options = shortfall->options;
    uint64_t frames = shortfall->frames;
    uint64_t first = MAXIMUM(options->frame, 1), count = MAXIMUM(options->frames, 1);
    bytes_print(text, " after %" PRIu64 " frame%s, ", frames, text_plural(frames));
    if (options->given & OPTION(AFTER))
        bytes_print(text, "before the capture that was to start after %g s %s. ", options->after,
                    shortfall->began ? "was complete" : "began");
    else if (count == 1)
        bytes_print(text, "before it finished frame %" PRIu64 ". ", first);
    else
        bytes_print(text, "before it finished frames %" PRIu64 " to %" PRIu64 ". ", first,
                    first + count - 1);

    if (!frames && shortfall->frame_end == FRAME_END_REQUEST)
        text_append(text, "It was to choose its frames through drawscope/capture.h, and never did. "
                          "Choose them with --frame.");
    else if (!frames && first == 1 && !(options->given & OPTION(AFTER)))
        text_append(text, "Nothing was recorded: check the installation with `drawscope doctor`.");
    else if (!frames && shortfall->frame_end == FRAME_END_WAIT)
        text_append(text, "It never waited for the GPU: capture frame 1 to get its whole run.");
    else if (!frames)
        text_append(text, "It never presented: capture frame 1 to get its whole run, or use "
                          "`--frame-end wait` to have each wait for the GPU end a frame.");
    else if (count > 1 && shortfall->began)
        text_append(text, "Ask for fewer frames, or earlier ones.");
    else
        text_append(text, "Ask for an earlier frame.");
}

void shortfall_explain(const struct shortfall *shortfall, struct error *error)
{
    const char *name = shortfall->program->arguments[0];
    if (*shortfall->other_api && !shortfall->began) {
        error_set(error, ERROR_NO_GRAPHICS, "%s uses the API %s, not %s. Leave out --api.", name,
                  shortfall->other_api, shortfall->options->api);
        return;
    }
    struct bytes text = {0};
    shortfall_describe_ending(&text, shortfall->status);
    if (shortfall->connected)
        describe_missed_frame(&text, shortfall);
    else
        describe_no_graphics(&text, shortfall);
    enum error_code code = shortfall->connected ? ERROR_FRAME_NEVER_CAME : ERROR_NO_GRAPHICS;
    error_set(error, WIFSIGNALED(shortfall->status) ? ERROR_PROGRAM_CRASHED : code, "%s %s", name,
              (const char *)text.data);
    bytes_release(&text);
}
