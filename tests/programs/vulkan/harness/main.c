/* Runs one scene: vulkan_scenes NAME [--platform PLATFORM] [--output FOLDER] [--frames N]. */

#include "../../harness/process.h"
#include "catalogue.h"
#include "options.h"

#include <string.h>

/* What test runners take for a skipped test. */
#define UNSUPPORTED_STATUS 77

const struct scene *running_scene;

static void run_frame(const struct scene *scene, int frame)
{
    frame_wait_for_slot(frame);
    if (scene->before_acquire)
        scene->before_acquire(frame);
    frame_acquire();
    scene->draw(frame);
    frame_end();
    process_in_frame(frame);
    frame_report(frame);
    /* The same line as the GL scenes print. Here, any error has already ended the program. */
    report_line("frame %d: error 0", frame);
    window_present();
}

int main(int argc, char **argv)
{
    options_parse(argc, argv);
    if (options.list || !options.subject) {
        catalogue_print();
        return 0;
    }
    const struct scene *scene = catalogue_find_scene(options.subject);
    REQUIRE(scene);
    running_scene = scene;
    REQUIRE(!options.api || strcmp(options.api, "vulkan") == 0);
    const struct platform *platform = platform_find(options.platform);
    REQUIRE(platform);

    process_start();
    device_find(scene->needs, platform->extension);
    if (!device_meets(scene->needs)) {
        fprintf(stderr, "this device lacks something that %s needs\n", scene->name);
        return UNSUPPORTED_STATUS;
    }
    device_open(platform->extension != NULL);
    window_open(platform);
    frame_set_up();
    scene->set_up();
    process_after_set_up(argv);

    for (int frame = 1; frame <= options.frames; frame++)
        run_frame(scene, frame);
    if (scene->finish)
        scene->finish();
    /* `exit` unloads the driver's compiler under any work that is still running. */
    if (!options.quick_exit)
        frame_wait_for_all();
    process_finish();
}
