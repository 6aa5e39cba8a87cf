#include "replay/vulkan/edit/uniforms.h"

#include <inttypes.h>
#include <stdio.h>

#include "replay/vulkan/edit/stages.h"

struct finder {
    const struct edit *edit;
    struct member_search *search;
    patch_list *patches;
};

// The name after "Block." or "Block[N].", or NULL.
static const char *after_block(const char *name, const char *block, uint32_t *element)
{
    size_t length = strlen(block);
    uint64_t index = PATCH_ANY_ELEMENT;
    if (strncmp(name, block, length))
        return NULL;
    name += length;
    member_edit_take_index(&name, &index);
    *element = (uint32_t)MINIMUM(index, UINT32_MAX);
    return *name == '.' ? name + 1 : NULL;
}

static void try_block(struct finder *finder, const struct spirv *module,
                      const struct interface_variable *block)
{
    field_list fields = {0};
    reflect_type_fields(module, block->type, false, 0, UINT32_MAX, &fields);
    uint32_t element = PATCH_ANY_ELEMENT;
    // As `state` names it.
    char nameless[64] = "push";
    if (block->kind != INTERFACE_PUSH_CONSTANTS)
        (void)snprintf(nameless, sizeof(nameless), "set_%" PRIu32 "_binding_%" PRIu32, block->set,
                       block->binding);
    const char *name = *block->name ? block->name : nameless;
    const char *member = after_block(finder->edit->name, name, &element);
    char prefix[sizeof(finder->edit->name)];
    (void)snprintf(prefix, sizeof(prefix), "%.254s.", name);
    member_words words = {0};
    VECTOR_EACH(field, &fields)
        member_edit_try(finder->edit, member ?: finder->edit->name, prefix, field, finder->search,
                        &words);
    VECTOR_EACH(word, &words)
        VECTOR_PUSH(
            finder->patches,
            (struct patch){block->kind == INTERFACE_PUSH_CONSTANTS ? PATCH_PUSHED : block->set,
                           block->binding, member ? element : PATCH_ANY_ELEMENT,
                           (uint32_t)word->offset, word->value});
    VECTOR_RELEASE(&words);
    VECTOR_RELEASE(&fields);
}

void uniforms_find(const struct object *pipeline, const struct edit *edit,
                   struct member_search *search, patch_list *patches)
{
    struct finder finder = {edit, search, .patches = patches};
    struct stages stages;
    stages_open(&stages, pipeline);
    for (size_t i = 0; i < stages.count; i++)
        VECTOR_EACH(used, &stages.all[i].variables)
            if (used->kind == INTERFACE_UNIFORM_BLOCK || used->kind == INTERFACE_PUSH_CONSTANTS)
                try_block(&finder, &stages.all[i].module, used);
    stages_release(&stages);
}
