#include <string.h>
#include <unistd.h>

#include "app/installation.h"
#include "app/query.h"
#include "app/table.h"

struct finding {
    const char *name, *title;
    bool works;
    char *detail;
    const char *cure; // "" if it works
};

#define EGL_CURE "Install EGL and a driver (on Debian: libegl1 libegl-mesa0 libgl1-mesa-dri)."

static const struct api {
    const char *name, *title, *timing_name, *counters_name, *hardware_name, *cure;
} apis[] = {
    {"opengl", "OpenGL replay", "timing", "counters", "hardware_counters", EGL_CURE},
    {"gles", "GLES replay", "gles_timing", "gles_counters", "gles_hardware_counters", EGL_CURE},
    {"vulkan", "Vulkan replay", "vulkan_timing", "vulkan_counters", "vulkan_hardware_counters",
     "Install the loader and a driver (on Debian: libvulkan1 mesa-vulkan-drivers)."},
    {"d3d11", "Direct3D replay", "d3d11_timing", "d3d11_counters", "d3d11_hardware_counters",
     "Only Direct3D needs it: Wine, an X server and OpenGL (on Debian: wine wine64 xvfb "
     "libgl1-mesa-dri)."},
};

struct diagnosis {
    VECTOR(struct finding) findings;
    bool is_usable;
};

static bool note(struct diagnosis *diagnosis, struct finding finding, const char *detail)
{
    finding.detail = memory_copy(detail, strlen(detail));
    finding.cure = finding.works ? "" : finding.cure;
    VECTOR_PUSH(&diagnosis->findings, finding);
    return finding.works;
}

static bool check_part(struct diagnosis *diagnosis, const char *name, const char *title,
                       const char *path, int mode)
{
    struct finding finding = {name, title, !access(path, mode),
                              .cure = "Install Drawscope again, with `make install`."};
    return note(diagnosis, finding, path);
}

// If no interface works, the one to speak of is the one that the user can do most about.
static void check_hardware(struct diagnosis *diagnosis, const struct replay_catalogue *catalogue,
                           const struct api *api)
{
    static const char *const states[] = {"no_permission", "works", "not_enabled", "no_driver",
                                         "no_hardware"};
    struct finding finding = {api->hardware_name, "  hardware",
                              .cure = "`drawscope counters` has the state of each interface."};
    ARRAY_EACH(state, states)
        VECTOR_EACH(each, &catalogue->interfaces)
            if (!strcmp(each->state, *state)) {
                finding.works = !strcmp(*state, "works");
                note(diagnosis, finding, each->message);
                return;
            }
}

static void check_counters(struct diagnosis *diagnosis, struct worker *worker,
                           const struct api *api)
{
    struct replay_catalogue catalogue = {0};
    struct error error;
    struct finding finding = {api->counters_name, "  counters",
                              worker_catalogue(worker, api->name, &catalogue, &error),
                              .cure = "Profiles need them. Try another driver."};
    size_t available = 0;
    VECTOR_EACH(counter, &catalogue.counters)
        available += counter->available;
    if (finding.works)
        (void)snprintf(error.message, sizeof(error.message), "%zu of %zu", available,
                       catalogue.counters.count);
    if (note(diagnosis, finding, error.message))
        check_hardware(diagnosis, &catalogue, api);
    catalogue_release(&catalogue);
}

static bool check_driver(struct diagnosis *diagnosis, struct worker *worker, const struct api *api)
{
    struct replay_device device;
    struct error error;
    struct finding finding = {api->name, api->title,
                              worker_probe(worker, api->name, &device, &error), .cure = api->cure};
    if (!finding.works)
        return note(diagnosis, finding, error.message);
    char detail[sizeof(device)];
    (void)snprintf(detail, sizeof(detail), "%s, %s", device.renderer, device.version);
    note(diagnosis, finding, detail);
    note(diagnosis, (struct finding){api->timing_name, "  timing", .works = true}, device.timing);
    check_counters(diagnosis, worker, api);
    return true;
}

// All else works without it.
static void check_windows_hooks(struct diagnosis *diagnosis)
{
    const char *path = installation_windows_hooks();
    struct finding finding = {"d3d_hooks", "Direct3D hooks", !access(path, R_OK),
                              .cure = INSTALLATION_NO_MINGW};
    note(diagnosis, finding, path);
}

static void check_display(struct diagnosis *diagnosis)
{
    struct bytes detail = {0};
    static const char *const variables[] = {"DISPLAY", "WAYLAND_DISPLAY"};
    ARRAY_EACH(variable, variables) {
        const char *value = getenv(*variable);
        if (value && *value)
            bytes_print(&detail, "%s%s=%s", detail.size ? ", " : "", *variable, value);
    }
    struct finding finding = {
        "display", "Display", detail.size,
        .cure = "Replay needs none. To capture a program that opens a window, use `xvfb-run`."};
    note(diagnosis, finding,
         detail.size ? (const char *)detail.data : "neither DISPLAY nor WAYLAND_DISPLAY is set");
    bytes_release(&detail);
}

static bool doctor_run(struct document *document, const struct options *options, void *result,
                       struct error *error)
{
    (void)options;
    (void)error;
    struct diagnosis *diagnosis = result;
    bool hooks = check_part(diagnosis, "hooks", "Capture hooks", installation_hooks(), R_OK);
    hooks &= check_part(diagnosis, "layer", "Vulkan layer", installation_layer(), R_OK);
    check_windows_hooks(diagnosis);
    bool worker = check_part(diagnosis, "worker", "Replay worker", installation_worker(), X_OK);
    bool replays = false;
    ARRAY_EACH(api, apis)
        replays |= worker && check_driver(diagnosis, document->worker, api);
    check_display(diagnosis);
    diagnosis->is_usable = hooks && replays;
    return true;
}

static void doctor_release(void *result)
{
    struct diagnosis *diagnosis = result;
    VECTOR_EACH(finding, &diagnosis->findings)
        free(finding->detail);
    VECTOR_RELEASE(&diagnosis->findings);
}

static bool doctor_passed(const void *result)
{
    return ((const struct diagnosis *)result)->is_usable;
}

static json_t *doctor_json(void *result)
{
    const struct diagnosis *diagnosis = result;
    json_t *checks = json_array();
    VECTOR_EACH(finding, &diagnosis->findings)
        json_array_append_new(checks, JSON_OBJECT_OF({"name", json_string(finding->name)},
                                                     {"ok", json_boolean(finding->works)},
                                                     {"detail", json_from_text(finding->detail)},
                                                     {"cure", json_string(finding->cure)}));
    return JSON_OBJECT_OF({"ok", json_boolean(diagnosis->is_usable)},
                          {"version", json_string(DRAWSCOPE_VERSION)}, {"checks", checks});
}

static void doctor_print(void *result, const struct terminal *terminal)
{
    const struct diagnosis *diagnosis = result;
    struct table table = {.alignments = "llw", .indent = 2};
    VECTOR_EACH(finding, &diagnosis->findings) {
        table_text(&table, finding->works ? STYLE_GOOD : STYLE_WARNING,
                   finding->works ? "ok" : "missing");
        table_text(&table, STYLE_STRONG, finding->title);
        table_text(&table, STYLE_PLAIN, finding->detail);
        if (finding->works)
            continue;
        table_text(&table, STYLE_PLAIN, "");
        table_text(&table, STYLE_PLAIN, "");
        table_text(&table, STYLE_ACCENT, finding->cure);
    }
    terminal_print(terminal, STYLE_STRONG, "Drawscope %s\n", DRAWSCOPE_VERSION);
    table_flush(&table, terminal);
    fputc('\n', terminal->out);
    if (diagnosis->is_usable)
        terminal_print(terminal, STYLE_GOOD, "Ready to capture and replay.\n");
    else
        terminal_print(terminal, STYLE_BAD, "Not ready: mend what is missing above.\n");
}

const struct query doctor_query = {
    .usage.name = "doctor",
    .usage.operands = "",
    .usage.summary = "Say what works on this machine, and how to mend the rest",
    .usage.details =
        "Exits with status 1 if a part of Drawscope is missing or no driver can replay.\n",
    .usage.examples = "drawscope doctor\n",
    .usage.options = OPTIONS(OPTION_TIMEOUT),
    .capture = CAPTURE_NONE,
    .result_size = sizeof(struct diagnosis),
    .run = doctor_run,
    .release = doctor_release,
    .passed = doctor_passed,
    .print = doctor_print,
    .json = doctor_json,
};
