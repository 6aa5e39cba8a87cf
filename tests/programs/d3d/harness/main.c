/* Runs one scene: d3d_scenes.exe NAME [--api API] [--output FOLDER] [--frames N]. */

#include "options.h"
#include "scene.h"

#include <string.h>

/* One for each file in scenes/, which defines TOPIC_scenes and ends it with a nameless scene. */
// clang-format off
#define TOPICS(X) \
    X(actions) X(chains) X(compute) X(crowd) X(debugged) X(gallery) X(inspection) X(labels) \
    X(meshes) X(probes) X(render_targets) X(secrets) X(states) X(tour) X(uses) X(waste) X(wrapping)
// clang-format on

#define DECLARE(topic) extern const struct scene topic##_scenes[];
TOPICS(DECLARE)

#define ROW(topic) topic##_scenes,
static const struct scene *const topics[] = {TOPICS(ROW)};

/* In the order of the bits of `enum api`. */
static const char *const api_names[] = {"d3d11", "d3d11_10_0", "d3d10", "d3d10_1"};

static void print_scenes(void)
{
    for (int topic = 0; topic < COUNT(topics); topic++)
        for (const struct scene *scene = topics[topic]; scene->name; scene++)
            for (int bit = 0; bit < COUNT(api_names); bit++)
                if (!scene->special && scene->apis & 1u << bit)
                    report_line("%s %s", scene->name, api_names[bit]);
}

static const struct scene *find_scene(const char *name)
{
    for (int topic = 0; topic < COUNT(topics); topic++)
        for (const struct scene *scene = topics[topic]; scene->name; scene++)
            if (strcmp(scene->name, name) == 0)
                return scene;
    return NULL;
}

static enum api find_api(const struct scene *scene, const char *name)
{
    for (int bit = 0; bit < COUNT(api_names); bit++)
        if (scene->apis & 1u << bit && (!name || strcmp(api_names[bit], name) == 0))
            return 1u << bit;
    return 0;
}

/* The habits of a process that the options ask for, as far as Windows has them. */
static void keep_habits(int frame)
{
    if (frame == options.wait_in_frame) {
        char line[80];
        report_line("waiting");
        if (fgets(line, sizeof line, stdin))
            fprintf(stderr, "heard %s", line);
    }
    if (frame == options.crash_in_frame)
        stage_crash();
    if (options.sleep_milliseconds)
        Sleep(options.sleep_milliseconds);
}

static void run_frame(const struct scene *scene, int frame)
{
    for (MSG message; PeekMessageA(&message, NULL, 0, 0, PM_REMOVE);)
        DispatchMessageA(&message);
    scene->draw(frame);
    keep_habits(frame);
    if (stage.chain)
        stage_read_back("frame", frame);
    /* The same line as the GL scenes print. Here, any error has already ended the program. */
    report_line("frame %d: error 0", frame);
    if (scene->before_present)
        scene->before_present(frame);
    if (stage.chain && !options.no_swap)
        CHECK(IDXGISwapChain_Present(stage.chain, 0, 0));
    if (scene->after_present)
        scene->after_present(frame);
}

int main(int argc, char **argv)
{
    options_parse(argc, argv);
    if (options.list || !options.subject) {
        print_scenes();
        return 0;
    }
    stage.scene = find_scene(options.subject);
    REQUIRE(stage.scene);
    stage.api = find_api(stage.scene, options.api);
    REQUIRE(stage.api);
    if (options.change_directory)
        REQUIRE(SetCurrentDirectoryA("\\"));

    stage_open();
    stage.scene->set_up();
    for (int frame = 1; frame <= options.frames; frame++)
        run_frame(stage.scene, frame);
    /* A process that ends while Wine's own thread is still presenting may crash in the driver. */
    if (stage.chain && !options.no_swap)
        stage_wait();
    report_line("finished");
    if (options.quick_exit)
        TerminateProcess(GetCurrentProcess(), options.exit_status);
    return options.exit_status;
}
