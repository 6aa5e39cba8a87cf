/* Loads GL through SDL 2: sdl glx, or sdl egl for GLES. */

#include "options.h"
#include "picture.h"
#include "require.h"

#include <SDL.h>

static SDL_Window *window;

static void swap(void)
{
    SDL_GL_SwapWindow(window);
}

int main(int argc, char **argv)
{
    options_parse(argc, argv);
    SDL_SetHint(SDL_HINT_VIDEODRIVER, "x11");
    REQUIRE(SDL_Init(SDL_INIT_VIDEO) == 0);
    if (options.subject && strcmp(options.subject, "egl") == 0) {
        SDL_SetHint(SDL_HINT_OPENGL_ES_DRIVER, "1");
        SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_ES);
        SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 2);
        SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 0);
    }
    SDL_GL_SetAttribute(SDL_GL_RED_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_ALPHA_SIZE, 8);
    REQUIRE(window =
                SDL_CreateWindow("picture", 0, 0, PICTURE_SIZE, PICTURE_SIZE, SDL_WINDOW_OPENGL));
    REQUIRE(SDL_GL_CreateContext(window));
    picture_run(SDL_GL_GetProcAddress, swap);
    SDL_Quit();
    return 0;
}
