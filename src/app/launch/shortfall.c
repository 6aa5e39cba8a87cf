#include "app/launch/shortfall.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "app/installation.h"
#include "base/memory.h"
#include "base/text.h"

#define EXCEPTION_NO_DLL 0xc0000135

void shortfall_describe_ending(struct bytes *text, const struct shortfall *shortfall)
{
    int status = shortfall->status;
    if (shortfall->exception == EXCEPTION_NO_DLL)
        text_append(text, "could not be loaded, for lack of a DLL that it needs, and ended");
    else if (shortfall->exception)
        bytes_print(text, "crashed with exception 0x%08" PRIx32, shortfall->exception);
    else if (WIFSIGNALED(status))
        bytes_print(text, "crashed with signal %d (SIG%s, %s)", WTERMSIG(status),
                    sigabbrev_np(WTERMSIG(status)) ?: "RT", strsignal(WTERMSIG(status)));
    else
        bytes_print(text, "exited with status %d", WEXITSTATUS(status));
}

static bool lacks_windows_hooks(void)
{
    return access(installation_windows_hooks(), R_OK);
}

static void describe_no_graphics(struct bytes *text, const struct shortfall *shortfall)
{
    bytes_print(text, " without making %san OpenGL context or a Vulkan instance. ",
                shortfall->has_wine ? "a Direct3D 10 or 11 device, " : "");
    if (shortfall->has_wine && lacks_windows_hooks())
        text_append(text, INSTALLATION_NO_MINGW);
    else if (shortfall->program->obstacle)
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
    if (options->given[OPTION_AFTER])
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
    else if (!frames && first == 1 && !options->given[OPTION_AFTER])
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

bool shortfall_hear(struct shortfall *shortfall, const struct knock *knock, bool is_connected)
{
    bool wants_lower = door_wants_lower(shortfall->options->api);
    shortfall->has_wine = true;
    if (is_connected && !wants_lower)
        return false;
    if (knock->kind == KNOCK_CRASHED)
        shortfall->exception = knock->exception;
    else if (knock->kind != KNOCK_WINE &&
             (knock->kind != KNOCK_BENEATH || shortfall->trouble.kind != KNOCK_PRESENTED))
        shortfall->trouble = *knock;
    // Wine may run a 32-bit program in a 64-bit process, where the Linux hooks reach it.
    return knock->kind == KNOCK_PRESENTED || (knock->kind == KNOCK_32_BIT && !wants_lower);
}

static void describe_direct3d(struct bytes *text, const struct knock *knock, const char *api)
{
    if (door_wants_lower(api))
        bytes_print(text, " uses Direct3D, which this Wine does not run on the API %s.", api);
    else if (knock->direct3d != 11)
        bytes_print(text,
                    " %s Direct3D %" PRIu32 "%s, and only Direct3D 10 and 11 can be captured.",
                    knock->kind == KNOCK_PRESENTED ? "draws with" : "uses", knock->direct3d,
                    knock->direct3d == 7 ? " or DirectDraw" : "");
    else if (lacks_windows_hooks())
        text_append(text, " uses Direct3D 10 or 11. " INSTALLATION_NO_MINGW);
    else if (!knock->has_hooks)
        text_append(text, " uses Direct3D 10 or 11, but Drawscope's DLL did not get into it. Start "
                          "it with Wine's 64-bit loader, and not through a 32-bit launcher.");
    else
        text_append(text, " uses Direct3D 10 or 11, but its DLL cannot reach Drawscope. If a "
                          "wineserver from another container serves its prefix, end that first.");
    bytes_print(text, " With `--api %s`, the %s calls that Wine makes for it are captured instead.",
                knock->is_on_vulkan ? "vulkan" : "opengl",
                knock->is_on_vulkan ? "Vulkan" : "OpenGL");
}

void shortfall_explain_knock(const struct shortfall *shortfall, const struct knock *knock,
                             struct error *error)
{
    struct bytes text = {0};
    text_escape(&text, knock->program, strlen(knock->program), "");
    if (knock->kind == KNOCK_NOT_FOUND)
        text_append(&text, " was not found by Wine. Check its path.");
    else if (knock->kind == KNOCK_32_BIT)
        text_append(&text,
                    " is a 32-bit Windows program, and only 64-bit ones can be captured. Use a "
                    "64-bit build of it, or if it is a launcher, name the program that it starts.");
    else
        describe_direct3d(&text, knock, shortfall->options->api);
    error_set(error,
              knock->kind == KNOCK_NOT_FOUND ? ERROR_PROGRAM_MISSING : ERROR_PROGRAM_UNSUPPORTED,
              "%s", (const char *)text.data);
    bytes_release(&text);
}

// A program that has only looked for Direct3D 10 or 11 is one that made no device.
static bool has_trouble(const struct shortfall *shortfall)
{
    const struct knock *knock = &shortfall->trouble;
    return !shortfall->connected && knock->kind != KNOCK_ENTER &&
           (knock->kind != KNOCK_BENEATH || knock->direct3d != 11 || !knock->has_hooks);
}

void shortfall_explain(const struct shortfall *shortfall, struct error *error)
{
    if (has_trouble(shortfall)) {
        shortfall_explain_knock(shortfall, &shortfall->trouble, error);
        return;
    }
    const char *name = shortfall->program->name;
    if (*shortfall->other_api && !shortfall->began) {
        error_set(error, ERROR_NO_GRAPHICS, "%s uses the API %s, not %s. Leave out --api.", name,
                  shortfall->other_api, shortfall->options->api);
        return;
    }
    struct bytes text = {0};
    shortfall_describe_ending(&text, shortfall);
    if (shortfall->connected)
        describe_missed_frame(&text, shortfall);
    else
        describe_no_graphics(&text, shortfall);
    enum error_code code = shortfall->connected ? ERROR_FRAME_NEVER_CAME : ERROR_NO_GRAPHICS;
    error_set(error,
              shortfall->exception || WIFSIGNALED(shortfall->status) ? ERROR_PROGRAM_CRASHED : code,
              "%s %s", name, (const char *)text.data);
    bytes_release(&text);
}
