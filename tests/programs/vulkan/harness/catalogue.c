#include "catalogue.h"

#include <string.h>

/* One for each file in scenes/, which defines TOPIC_scenes and ends it with a nameless scene. */
// clang-format off
#define TOPICS(X) \
    X(actions) X(addresses) X(aliasing) X(compute) X(descriptor_indexing) X(descriptor_lifetimes) \
    X(descriptor_types) X(descriptor_writes) X(feedback) X(geometry) X(ignored_pointers) \
    X(indirect) X(labels) X(lifetimes) X(mapped_memory) X(mistakes) X(ownership) X(passes) \
    X(pipelines) X(queries) X(recording) X(render_targets) X(signals) X(subpasses) X(textures) \
    X(secrets) X(threads) X(timelines) X(waste) \
    X(gallery) X(inspection) X(meshes) X(messages) X(probes) X(states)
// clang-format on

#define DECLARE(topic) extern const struct scene topic##_scenes[];
TOPICS(DECLARE)

#define ROW(topic) topic##_scenes,
static const struct scene *const topics[] = {TOPICS(ROW)};

void catalogue_print(void)
{
    /* Asking for everything gives an instance of a version that can answer for every scene. */
    device_find(~0u, NULL);
    for (int topic = 0; topic < COUNT(topics); topic++)
        for (const struct scene *scene = topics[topic]; scene->name; scene++)
            if (!scene->special && device_meets(scene->needs))
                report_line("%s vulkan", scene->name);
}

const struct scene *catalogue_find_scene(const char *name)
{
    for (int topic = 0; topic < COUNT(topics); topic++)
        for (const struct scene *scene = topics[topic]; scene->name; scene++)
            if (strcmp(scene->name, name) == 0)
                return scene;
    return NULL;
}
