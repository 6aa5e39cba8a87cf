#include "analysis/shading/cache.h"

#include <stdio.h>
#include <string.h>

#include "base/hash.h"
#include "shader/source/request.h"

enum {
    KEPT_MESH_LIMIT = 4,
    KEPT_BYTE_LIMIT = 64 << 20, // on the meshes, and again on the modules
};

struct compilation {
    struct bytes spirv;
    struct error error; // which would come again
};

struct shading *shading_create(struct worker *worker)
{
    struct shading *shading = memory_allocate(sizeof(*shading));
    shading->worker = worker;
    return shading;
}

static void forget_compiled(struct shading *shading)
{
    MAP_EACH(entry, &shading->compiled) {
        bytes_release(&((struct compilation *)entry->value)->spirv);
        free(entry->value);
    }
    map_release(&shading->compiled);

    shading->compiled_bytes = 0;
}

void shading_destroy(struct shading *shading)
{
    if (!shading)
        return;
    VECTOR_EACH(kept, &shading->meshes) {
        mesh_release(&(*kept)->mesh);
        free(*kept);
    }
    VECTOR_RELEASE(&shading->meshes);
    forget_compiled(shading);
    if (shading->compiler)
        source_compiler_destroy(shading->compiler);
    free(shading);
}

static const struct compilation *compile(struct shading *shading,
                                         const struct source_request *request, uint64_t key,
                                         struct error *error)
{
    const struct worker_settings *settings = worker_settings(shading->worker);
    struct compilation made = {0};
    if (!shading->compiler)
        shading->compiler = source_compiler_create(settings->program, settings->cancel);
    if (!source_compile(shading->compiler, request, &made.spirv, &made.error) &&
        made.error.code != ERROR_UNSUPPORTED && made.error.code != ERROR_LIMIT) {
        bytes_release(&made.spirv);
        *error = made.error;
        return NULL;
    }
    if (shading->compiled_bytes > KEPT_BYTE_LIMIT)
        forget_compiled(shading);
    shading->compiled_bytes += sizeof(made) + made.spirv.size;
    struct compilation *kept = memory_copy(&made, sizeof(made));
    map_set(&shading->compiled, key, kept);
    return kept;
}

const struct bytes *cache_compile(struct shading *shading, const struct source_request *request,
                                  struct error *error)
{
    struct bytes whole = {0};
    request_encode(request, &whole);
    uint64_t key = hash_bytes(whole.data, whole.size);
    bytes_release(&whole);
    const struct compilation *found =
        map_get(&shading->compiled, key) ?: compile(shading, request, key, error);
    if (found && found->error.code)
        *error = found->error;
    return found && !found->error.code ? &found->spirv : NULL;
}

static const struct bytes *translate(struct shading *shading, const struct description *description,
                                     enum edit_stage stage, struct error *error)
{
    VECTOR(const char *) shaders = {0};
    VECTOR(struct source_constant) constants = {0};
    struct source_request request = {(SpvExecutionModel)stage,
                                     .is_es = description->facts.language == LANGUAGE_GLSL_ES};
    VECTOR_EACH(binding, &description->bindings) {
        const void *data = description_data(description, binding);
        const char *name = description_name(description, binding);
        if (binding->kind == SHADING_CODE)
            VECTOR_PUSH(&shaders, (const char *)data);
        else if (binding->kind == SHADING_EXTENSIONS)
            request.extensions = data;
        else if (binding->kind == SHADING_CONSTANT)
            VECTOR_PUSH(&constants, (struct source_constant){name, *(const int32_t *)data});
    }
    request.shaders = shaders.items;
    request.shader_count = shaders.count;
    request.constants = constants.items;
    request.constant_count = constants.count;
    const struct bytes *spirv = cache_compile(shading, &request, error);
    free((void *)shaders.items);
    VECTOR_RELEASE(&constants);
    return spirv;
}

// Asks for the driver's layouts once a block turns out to need them.
struct placer {
    struct worker *worker;
    struct shading_question question;
    struct description description;
    struct error error;
};

static bool place(void *context, const char *block, bool is_storage, const char *member,
                  struct module_placement *placement)
{
    struct placer *placer = context;
    const struct description *description = &placer->description;
    if (!placer->question.wants_placements) {
        placer->question.wants_placements = true;
        description_read(&placer->description, placer->worker, placer->question, &placer->error);
    }
    struct bytes name = {0};
    bytes_print(&name, "%s.%s", block, member);
    const struct shading_binding *found =
        description_named(description, SHADING_PLACEMENT, is_storage, (const char *)name.data);
    bytes_release(&name);
    if (found)
        memcpy(placement, description_data(description, found), sizeof(*placement));
    return found;
}

static struct module *decode_glsl(struct shading *shading, const struct description *description,
                                  enum edit_stage stage, struct error *error)
{
    const struct bytes *spirv = translate(shading, description, stage, error);
    if (!spirv)
        return NULL;
    struct placer placer = {shading->worker, .question = description->question};
    struct module_options options = {(const uint32_t *)spirv->data, spirv->size / sizeof(uint32_t),
                                     (SpvExecutionModel)stage, .place = place, .context = &placer};
    struct module *module = module_create(&options, error);
    description_release(&placer.description);
    if (!placer.error.code)
        return module;
    module_destroy(module);
    *error = placer.error;
    return NULL;
}

// The execution models are in the order of the stages.
struct module *cache_module(struct shading *shading, const struct description *description,
                            enum edit_stage stage, struct error *error)
{
    if (description->facts.language != LANGUAGE_SPIRV)
        return decode_glsl(shading, description, stage, error);
    struct module_options options = {.stage = (SpvExecutionModel)stage};
    VECTOR(struct module_specialization) specializations = {0};
    VECTOR_EACH(binding, &description->bindings) {
        struct module_specialization each = {.id = binding->number};
        if (binding->kind == SHADING_CODE) {
            const char *entry = description_name(description, binding);
            options.words = description_data(description, binding);
            options.count = binding->size / sizeof(uint32_t);
            options.entry = *entry ? entry : NULL;
        } else if (binding->kind == SHADING_SPECIALIZATION) {
            memcpy(&each.bits, description_data(description, binding), binding->size);
            VECTOR_PUSH(&specializations, each);
        }
    }
    options.specializations = specializations.items;
    options.specialization_count = specializations.count;
    struct module *module = module_create(&options, error);
    VECTOR_RELEASE(&specializations);
    return module;
}

static void trim_meshes(struct shading *shading)
{
    size_t bytes = 0, count = 0;
    for (size_t i = shading->meshes.count; i--;) {
        struct kept_mesh **kept = &shading->meshes.items[i];
        bytes += (*kept)->mesh.answer.parts[MESH_PART_VALUES].size;
        if ((*kept)->users || (++count <= KEPT_MESH_LIMIT && bytes <= KEPT_BYTE_LIMIT))
            continue;
        mesh_release(&(*kept)->mesh);
        free(*kept);
        memmove((void *)kept, (void *)(kept + 1), (--shading->meshes.count - i) * sizeof(void *));
    }
}

const struct mesh *cache_mesh(struct shading *shading, const struct mesh_question *question,
                              struct error *error)
{
    uint64_t edits = worker_edits_hash(shading->worker);
    VECTOR_EACH(each, &shading->meshes) {
        struct kept_mesh *kept = *each;
        if (kept->edits == edits && !memcmp(&kept->question, question, sizeof(*question))) {
            kept->users++;
            return &kept->mesh;
        }
    }
    struct kept_mesh made = {.question = *question, .edits = edits, .users = 1};
    if (!mesh_read(shading->worker, question, &made.mesh, error)) {
        mesh_release(&made.mesh);
        return NULL;
    }
    struct kept_mesh *kept = memory_copy(&made, sizeof(made));
    VECTOR_PUSH(&shading->meshes, kept);
    return &kept->mesh;
}

void cache_give_back(struct shading *shading, const struct mesh *mesh)
{
    VECTOR_EACH(kept, &shading->meshes)
        (*kept)->users -= &(*kept)->mesh == mesh;
    trim_meshes(shading);
}
