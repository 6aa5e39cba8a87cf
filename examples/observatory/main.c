/*
 * An observatory on a lake at sunset: a scene to capture. Its picture depends on the frame number
 * alone, and one of its draws, the light shafts, is slow on purpose.
 */
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "renderer.h"
#include "scene.h"
#include "window.h"

enum {
    WIDTH = 960,
    HEIGHT = 540
};

static bool parse_frames(int count, char **arguments, long *frames)
{
    if (count == 1)
        return true;
    if (count != 3 || strcmp(arguments[1], "--frames") != 0)
        return false;
    char *end;
    *frames = strtol(arguments[2], &end, 10);
    return end != arguments[2] && *end == '\0' && *frames >= 0;
}

int main(int count, char **arguments)
{
    long frames = LONG_MAX;
    if (!parse_frames(count, arguments, &frames)) {
        fprintf(stderr, "Usage: %s [--frames COUNT]\n", arguments[0]);
        return 2;
    }
    if (!window_open("Observatory", WIDTH, HEIGHT))
        return 1;

    static Renderer renderer;
    static Scene scene;
    renderer_create(&renderer, WIDTH, HEIGHT);
    for (long frame = 0; frame < frames && !window_should_close(); frame++) {
        scene_arrange(&scene, frame);
        renderer_draw(&renderer, &scene);
        window_present();
    }
    window_close();
    return 0;
}
