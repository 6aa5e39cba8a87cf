#pragma once

#include <windows.h>

/* One API's way to fill a window with a colour. */
struct painter {
    const char *name;
    void (*open)(HWND window, int variant);
    void (*present)(const float color[4]);
    int variant;
};

/* It ends with a nameless one. */
extern const struct painter painters[];

#define WINDOW_SIZE 256
