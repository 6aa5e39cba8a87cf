#include "replay/vulkan/edit/shaders.h"

#include <dlfcn.h>
#include <inttypes.h>

#include "replay/vulkan/edit/fit.h"
#include "replay/vulkan/execute.h"
#include "replay/vulkan/invent.h"
#include "replay/vulkan/system.h"
#include "shader/source/compiler/compiler.h"

// A descriptor that a replaced shader uses.
struct need {
    const char *file;
    uint32_t set, binding;
    struct need *next;
};

static struct need **needs_of(struct replay *replay, const struct object *pipeline)
{
    const uintptr_t key = (uintptr_t)pipeline;
    return INVENT_MEMO(replay, "needs", key, struct need *);
}

// The edits' stages are in the order of Vulkan's bits.
static VkShaderStageFlagBits bit_of(const struct edit *edit)
{
    return (VkShaderStageFlagBits)(1U << edit->subject);
}

static struct object *pipeline_of(const struct replay *replay, const struct edit *edit)
{
    VkPipelineBindPoint point = edit->subject == EDIT_STAGE_COMPUTE
                                    ? VK_PIPELINE_BIND_POINT_COMPUTE
                                    : VK_PIPELINE_BIND_POINT_GRAPHICS;
    const struct step *step = execute_step_of(replay, edit->first);
    for (; step && step > replay->steps.items && step->id != COMMAND_vkBeginCommandBuffer; step--) {
        const struct vkCmdBindPipeline *given = step->arguments;
        if (step->id == COMMAND_vkCmdBindPipeline && given->pipelineBindPoint == point)
            return OBJECT(given->pipeline);
    }
    return NULL;
}

// It lies beside this module, and stays loaded.
static compiler_function *load_compiler(struct error *error)
{
    Dl_info own = {0};
    const char *slash = dladdr(&vulkan, &own) ? strrchr(own.dli_fname, '/') : NULL;
    struct bytes path = {0};
    bytes_print(&path, "%.*s%s", slash ? (int)(slash + 1 - own.dli_fname) : 0,
                slash ? own.dli_fname : "", COMPILER_MODULE);
    void *module = dlopen((const char *)path.data, RTLD_NOW);
    bytes_release(&path);
    compiler_function *run = module ? (compiler_function *)dlsym(module, "compiler_run") : NULL;
    if (!run)
        error_set(error, ERROR_UNSUPPORTED,
                  "Drawscope's shader compiler cannot be loaded (%s). Install Drawscope again.",
                  dlerror());
    return run;
}

// The one of the old name if there is one, or else the first of the stage. NULL if there is none.
static const char *find_entry(const struct object *module, VkShaderStageFlagBits bit,
                              const char *old)
{
    const VkShaderModuleCreateInfo *code = module->info;
    const char *found = NULL;
    struct spirv index;
    if (!spirv_init(&index, code->pCode, code->codeSize / sizeof(uint32_t)))
        return NULL;
    for (struct spirv_instruction each = {0}; spirv_next(&index, &each);)
        if (each.opcode == SpvOpEntryPoint && spirv_word(each, 1) == stages_model(bit) &&
            (!found || !strcmp((const char *)(each.words + 3), old)))
            found = (const char *)(each.words + 3);
    spirv_release(&index);
    return found;
}

static struct object *compile(struct replay *replay, const struct edit *edit, const char *sources,
                              const struct object *pipeline, const struct opened_stage *old)
{
    compiler_function *run = load_compiler(replay->error);
    struct compilation given = {
        edit->name,        (SpvExecutionModel)edit->subject, sources + edit->source_start,
        edit->source_size, vulkan.properties.apiVersion,     old->module.words[1]};
    struct bytes spirv = {0}, problems = {0};
    struct object *module = NULL;
    if (run && run(&given, &spirv, &problems))
        module = invent_module(replay, pipeline->device, (const uint32_t *)spirv.data,
                               spirv.size / sizeof(uint32_t));
    else if (run)
        error_set(replay->error, ERROR_BAD_EDIT, "%s", (const char *)problems.data);
    bytes_release(&spirv);
    bytes_release(&problems);
    return module;
}

static void exchange(struct object *a, struct object *b)
{
    struct object was = *a;
    a->creation = b->creation;
    a->info = b->info;
    a->written = b->written;
    b->creation = was.creation;
    b->info = was.info;
    b->written = was.written;
}

static struct object *redefine(struct replay *replay, const struct object *pipeline,
                               struct stages *stages, VkShaderStageFlagBits bit,
                               struct object *module, const char *entry)
{
    if (bit != VK_SHADER_STAGE_COMPUTE_BIT) {
        blueprint_set_module(&stages->blueprint, bit, module)->pName = entry;
        return blueprint_invent(replay, &stages->blueprint);
    }
    VkComputePipelineCreateInfo *info =
        shape_copy(&shape_VkComputePipelineCreateInfo, pipeline->info,
                   &(struct copier){.arena = &stages->blueprint.arena, .borrows = true});
    blueprint_unchain(&info->stage, VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO);
    info->stage.module = LINKED(VkShaderModule, module);
    info->stage.pName = entry;
    struct vkCreateComputePipelines call = *(struct vkCreateComputePipelines *)pipeline->creation;
    call.pCreateInfos = info;
    return invent_object(replay, KIND_PIPELINE, pipeline->created_by, &call);
}

static bool replace_in(struct replay *replay, const struct edit *edit, const char *sources,
                       struct object *pipeline, struct stages *stages)
{
    VkShaderStageFlagBits bit = bit_of(edit);
    const struct opened_stage *old = NULL;
    for (size_t i = 0; i < stages->count; i++)
        old = stages->all[i].bit == bit ? &stages->all[i] : old;
    if (!old)
        return FAIL(replay->error, ERROR_BAD_EDIT,
                    "The pipeline of event %" PRIu64 " has no %s shader to replace.", edit->first,
                    stages_name(bit));
    struct object *module = compile(replay, edit, sources, pipeline, old);
    if (!module)
        return false;
    const char *entry = find_entry(module, bit, old->entry);
    if (!entry)
        return FAIL(replay->error, ERROR_BAD_EDIT, "%s: it has no entry point for the %s stage.",
                    edit->name, stages_name(bit));
    struct object *other = redefine(replay, pipeline, stages, bit, module, entry);
    exchange(pipeline, other);
    VECTOR_PUSH(&replay->edited.exchanges, (struct exchange){pipeline, other});
    return true;
}

static bool check_in(struct replay *replay, const struct edit *edit, const struct object *pipeline,
                     const struct stages *stages)
{
    struct need **needs = needs_of(replay, pipeline);
    for (size_t i = 0; i < stages->count; i++)
        VECTOR_EACH(used, &stages->all[i].variables) {
            struct need need = {edit->name, used->set, used->binding, *needs};
            if (stages->all[i].bit == bit_of(edit) && used->kind != INTERFACE_INPUT &&
                used->kind != INTERFACE_PUSH_CONSTANTS)
                *needs = arena_copy(&replay->inventions.arena, &need, sizeof(need));
        }
    return fit_check(stages, bit_of(edit), edit->name, replay->error);
}

static bool visit(struct replay *replay, const struct edit *edit, const char *sources, bool checks)
{
    if (edit->kind != EDIT_SHADER)
        return true;
    struct object *pipeline = pipeline_of(replay, edit);
    if (!pipeline)
        return FAIL(replay->error, ERROR_BAD_EDIT,
                    "Event %" PRIu64 " has no pipeline with a %s shader to replace.", edit->first,
                    stages_name(bit_of(edit)));
    struct stages stages;
    stages_open(&stages, pipeline);
    bool worked = checks ? check_in(replay, edit, pipeline, &stages)
                         : replace_in(replay, edit, sources, pipeline, &stages);
    stages_release(&stages);
    return worked;
}

// Two new stages may suit only each other, so all are replaced before any is checked. Going
// backwards, a message names the file that is in force.
bool shaders_replace(struct replay *replay, struct edits edits)
{
    for (size_t i = 0; i < edits.count; i++)
        if (!visit(replay, &edits.all[i], edits.sources, false))
            return false;
    for (size_t i = edits.count; i--;)
        if (!visit(replay, &edits.all[i], edits.sources, true))
            return false;
    return true;
}

void shaders_restore(struct replay *replay)
{
    for (size_t i = replay->edited.exchanges.count; i--;)
        exchange(replay->edited.exchanges.items[i].pipeline,
                 replay->edited.exchanges.items[i].other);
    VECTOR_RELEASE(&replay->edited.exchanges);
}

bool shaders_check_action(struct replay *replay, const struct bind_point *point, uint64_t event)
{
    for (const struct need *need = *needs_of(replay, point->pipeline); need; need = need->next) {
        const struct descriptors *set =
            need->set < EXECUTION_SET_LIMIT ? point->sets[need->set].descriptors : NULL;
        const struct descriptor_binding *binding =
            set ? descriptors_find(set, need->binding) : NULL;
        bool is_filled =
            binding && (descriptor_is_inline(binding->type) ||
                        (binding->fixed_samplers && binding->type == VK_DESCRIPTOR_TYPE_SAMPLER));
        for (uint32_t i = 0; binding && !is_filled && i < binding->count; i++)
            is_filled = binding->slots[i].is_set;
        if (!is_filled)
            return FAIL(replay->error, ERROR_BAD_EDIT,
                        "%s: it uses set %" PRIu32 ", binding %" PRIu32
                        ", where the program has bound nothing at event %" PRIu64 ".",
                        need->file, need->set, need->binding, event);
    }
    return true;
}
