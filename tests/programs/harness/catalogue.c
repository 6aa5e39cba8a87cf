#include "catalogue.h"

#include <string.h>

/* One for each file in scenes/, which defines TOPIC_scenes and ends it with a nameless scene. */
// clang-format off
#define TOPICS(X) \
    X(actions) X(buffers) X(client_arrays) X(compute) X(contexts) X(corners) \
    X(deleted_objects) \
    X(display_lists) X(errors) X(feedback) X(fixed_function) X(foreign) X(formats) X(framebuffers) \
    X(hud) X(labels) X(multisample) X(pipeline_state) X(pixel_paths) X(programs) X(query_buffers) \
    X(render_targets) X(stacks) X(surfaces) X(texture_targets) X(textures) X(threads) \
    X(secrets) X(uniforms) X(waste) \
    X(gallery) X(inspection) X(listed) X(meshes) X(messages) X(probes) X(states) X(window)
// clang-format on

#define DECLARE(topic) extern const struct scene topic##_scenes[];
TOPICS(DECLARE)

#define ROW(topic) topic##_scenes,
static const struct scene *const topics[] = {TOPICS(ROW)};

/* In the order of the bits of `enum api`. */
static const char *const api_names[] = {"legacy", "compatibility", "core", "gles", "gles2"};

void catalogue_print(void)
{
    for (int topic = 0; topic < COUNT(topics); topic++)
        for (const struct scene *scene = topics[topic]; scene->name; scene++)
            for (int bit = 0; bit < COUNT(api_names); bit++)
                if (!scene->special && scene->apis & 1u << bit)
                    report_line("%s %s", scene->name, api_names[bit]);
}

const struct scene *catalogue_find_scene(const char *name)
{
    for (int topic = 0; topic < COUNT(topics); topic++)
        for (const struct scene *scene = topics[topic]; scene->name; scene++)
            if (strcmp(scene->name, name) == 0)
                return scene;
    return NULL;
}

enum api catalogue_find_api(const struct scene *scene, const char *name)
{
    for (int bit = 0; bit < COUNT(api_names); bit++)
        if (scene->apis & 1u << bit && (!name || strcmp(api_names[bit], name) == 0))
            return 1u << bit;
    return 0;
}
