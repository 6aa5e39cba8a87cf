/* Runs one scene: scenes NAME [--api API] [--platform PLATFORM] [--output FOLDER] [--frames N]. */

#include "catalogue.h"
#include "options.h"
#include "platform.h"
#include "process.h"

#include <string.h>

struct stage stage = {.width = WINDOW_SIZE, .height = WINDOW_SIZE};

void stage_read_back(const char *name, int number)
{
    if (options.no_read_back)
        return;
    unsigned char *pixels = calloc(stage.width * stage.height, 4);
    REQUIRE(pixels);
    glReadPixels(0, 0, stage.width, stage.height, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    report_pixels(name, number, stage.width, stage.height, pixels);
    free(pixels);
}

static const struct platform *choose_platform(const char *name)
{
    static const struct platform *const platforms[] = {
        &platform_glx, &platform_egl_x11, &platform_egl_wayland, &platform_egl_pbuffer};
    if (!name)
        return stage_is_gles() ? &platform_egl_x11 : &platform_glx;
    for (int i = 0; i < COUNT(platforms); i++)
        if (strcmp(platforms[i]->name, name) == 0)
            return platforms[i];
    return NULL;
}

static void run_frame(const struct platform *platform, const struct scene *scene, int frame)
{
    scene->draw(frame);
    process_in_frame(frame);
    if (scene->read_back)
        scene->read_back(frame);
    else
        stage_read_back("frame", frame);
    report_line("frame %d: error %#x", frame, glGetError());

    if (scene->before_swap)
        scene->before_swap(frame);
    if (!options.no_swap)
        platform->swap();
    if (scene->after_swap)
        scene->after_swap(frame);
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
    stage.scene = scene;
    if (scene->size)
        stage.width = stage.height = scene->size;
    stage.api = catalogue_find_api(scene, options.api);
    REQUIRE(stage.api);
    const struct platform *platform = choose_platform(options.platform);
    REQUIRE(platform);
    stage.platform = platform;

    process_start();
    stage.context = platform->open();
    platform->make_current(stage.context);
    if (stage.api == API_CORE) {
        GLuint vertex_array;
        glGenVertexArrays(1, &vertex_array);
        glBindVertexArray(vertex_array);
    }
    scene->set_up();
    process_after_set_up(argv);

    for (int frame = 1; frame <= options.frames; frame++)
        run_frame(platform, scene, frame);
    process_finish();
}
