#pragma once

#include "scene.h"

/* Prints the scenes that the device can run. */
void catalogue_print(void);
const struct scene *catalogue_find_scene(const char *name);
