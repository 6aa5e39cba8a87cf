#pragma once

#include "scene.h"

/* Prints "NAME API" for each way to run each scene that is not special. */
void catalogue_print(void);

/* NULL if there is none of that name. */
const struct scene *catalogue_find_scene(const char *name);

/* The scene's first API if `name` is NULL; 0 if the scene does not support the one named. */
enum api catalogue_find_api(const struct scene *scene, const char *name);
