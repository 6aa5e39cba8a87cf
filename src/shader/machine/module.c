#include <stdio.h>
#include <string.h>

#include "shader/machine/decode/decoder.h"
#include "shader/spirv_limits.h"

// Steps through what stands before the first function.
static bool next_global(const struct module *module, struct spirv_instruction *each)
{
    return spirv_next(&module->spirv, each) && each->opcode != SpvOpFunction;
}

static void find_entry(struct decoder *decoder)
{
    const struct module_options *options = decoder->options;
    if ((uint32_t)options->stage > SpvExecutionModelGLCompute)
        decoder_fail(decoder, ERROR_UNSUPPORTED,
                     "The shader interpreter lacks task, mesh and ray tracing shaders.");
    for (struct spirv_instruction each = {0}; next_global(decoder->module, &each);) {
        if (each.opcode != SpvOpEntryPoint || each.count < 4 || each.words[1] != options->stage)
            continue;
        const char *name = (const char *)(each.words + 3);
        if (!options->entry ||
            (memchr(name, 0, (each.count - 3) * 4) && !strcmp(name, options->entry))) {
            decoder->code->entry = each.words[2];
            return;
        }
    }
    decoder_fail(decoder, ERROR_BAD_SHADER,
                 "The shader's SPIR-V has no entry point%s%.100s for its stage.",
                 options->entry ? " " : "", options->entry ? options->entry : "");
}

static void make_room(struct decoder *decoder)
{
    struct module *module = decoder->module;
    struct code *code = decoder->code;
    size_t variables = 0, functions = 0;
    for (struct spirv_instruction each = {0}; spirv_next(&module->spirv, &each);) {
        variables += each.opcode == SpvOpVariable;
        functions += each.opcode == SpvOpFunction;
    }
    module->variables = decoder->variables =
        arena_allocate(&code->arena, variables * sizeof(*module->variables));
    module->functions = decoder->function_list =
        arena_allocate(&code->arena, functions * sizeof(*module->functions));
    code->storages = arena_allocate(&code->arena, variables * sizeof(*code->storages));
    code->values = arena_allocate(&code->arena, module->spirv.bound * sizeof(*code->values));
    decoder->mentions =
        arena_allocate(&decoder->arena, module->spirv.bound * sizeof(*decoder->mentions));
    for (uint32_t i = 0; i < CODE_FIXED_CELLS; i++)
        VECTOR_PUSH(&code->initial, i);
}

static bool is_only_description(const struct decoder *decoder, struct spirv_instruction each)
{
    return (each.opcode >= SpvOpSourceContinued && each.opcode <= SpvOpCapability &&
            each.opcode != SpvOpExtInst) ||
           (each.opcode >= SpvOpDecorate && each.opcode <= SpvOpGroupMemberDecorate) ||
           each.opcode == SpvOpModuleProcessed || each.opcode == SpvOpExecutionModeId ||
           each.opcode == SpvOpDecorateId || each.opcode == SpvOpDecorateString ||
           each.opcode == SpvOpMemberDecorateString || !lower_is_executed(decoder, each);
}

static void decode_global(struct decoder *decoder)
{
    struct spirv_instruction each = decoder->instruction;
    if (each.opcode == SpvOpMemoryModel)
        decoder->code->has_memory_model = spirv_word(each, 2) == SpvMemoryModelVulkan;
    if (is_only_description(decoder, each) || types_decode(decoder) || constants_decode(decoder))
        return;
    if (each.opcode == SpvOpVariable) {
        variables_decode(decoder);
        return;
    }
    const char *name = module_opcode_name(each.opcode);
    decoder_require(decoder, !map_get(&decoder->lowerings, each.opcode), "is outside any function");
    if (name)
        decoder_lack(decoder, name);
    decoder_fail(decoder, ERROR_UNSUPPORTED,
                 "The shader interpreter lacks the instruction with opcode %u.", each.opcode);
}

static void find_local_size(struct decoder *decoder)
{
    struct module *module = decoder->module;
    const uint32_t *overriding = NULL;
    for (int i = 0; i < 3; i++)
        module->local_size[i] = 1;
    for (struct spirv_instruction each = {0}; next_global(module, &each);) {
        uint32_t target = spirv_word(each, 1), what = spirv_word(each, 2);
        bool is_mode = (each.opcode == SpvOpExecutionMode || each.opcode == SpvOpExecutionModeId) &&
                       target == decoder->code->entry;
        decoder_begin(decoder, each);
        for (int i = 0; is_mode && i < 3; i++) {
            if (what == SpvExecutionModeLocalSize)
                module->local_size[i] = decoder_word(decoder, 3 + i);
            else if (what == SpvExecutionModeLocalSizeId)
                module->local_size[i] =
                    decoder_integer(decoder, decoder_value(decoder, decoder_word(decoder, 3 + i)));
        }
        if (each.opcode == SpvOpDecorate && what == SpvDecorationBuiltIn &&
            spirv_word(each, 3) == SpvBuiltInWorkgroupSize && module_constant(module, target) &&
            module_type_of(module, target)->cells == 3)
            overriding = module_constant(module, target);
    }
    if (overriding)
        memcpy(module->local_size, overriding, sizeof(module->local_size));
}

static bool decode(struct decoder *decoder)
{
    if (setjmp(decoder->escape))
        return false;
    struct module *module = decoder->module;
    find_entry(decoder);
    make_room(decoder);
    lower_index_tables(decoder);
    struct spirv_instruction each = {0};
    while (next_global(module, &each)) {
        decoder_begin(decoder, each);
        decode_global(decoder);
    }
    decoder->code->global_count = module->variable_count;
    find_local_size(decoder);
    decoder->has_quads = module->stage == SpvExecutionModelFragment ||
                         module_has_mode(module, SpvExecutionModeDerivativeGroupLinearNV, NULL);
    decoder->has_square_quads =
        module_has_mode(module, SpvExecutionModeDerivativeGroupQuadsNV, NULL);
    functions_decode(decoder, each);
    module->instructions = decoder->code->instructions.items;
    module->instruction_count = decoder->code->instructions.count;
    return true;
}

struct module *module_create(const struct module_options *options, struct error *error)
{
    if (!spirv_check_limits(options->words, options->count, error))
        return NULL;
    struct module *module = memory_allocate(sizeof(*module));
    struct code *code = memory_allocate(sizeof(*code));
    struct decoder decoder = {.module = module, .code = code, .options = options, .error = error};
    module->code = code;
    module->stage = options->stage;
    const uint32_t *words = arena_copy(&code->arena, options->words, options->count * 4);
    bool is_decoded = spirv_init(&module->spirv, words, options->count)
                          ? decode(&decoder)
                          : FAIL(error, ERROR_BAD_SHADER,
                                 "The shader's SPIR-V is malformed: its header, the length of an "
                                 "instruction, or an id is wrong.");
    arena_release(&decoder.arena);
    map_release(&decoder.lowerings);
    map_release(&decoder.blocks);
    map_release(&decoder.stagings);
    map_release(&decoder.functions);
    free(decoder.folder);
    if (is_decoded)
        return module;
    module_destroy(module);
    return NULL;
}

void module_destroy(struct module *module)
{
    if (!module)
        return;
    struct code *code = (struct code *)module->code;
    spirv_release(&module->spirv);
    VECTOR_RELEASE(&code->initial);
    VECTOR_RELEASE(&code->operations);
    VECTOR_RELEASE(&code->steps);
    VECTOR_RELEASE(&code->instructions);
    arena_release(&code->arena);
    free(code);
    free(module);
}

const struct module_type *module_type_of(const struct module *module, uint32_t id)
{
    return id < module->spirv.bound ? module->code->values[id].type : NULL;
}

const struct module_variable *module_variable_of(const struct module *module, uint32_t id)
{
    const struct value *values = module->code->values;
    return id < module->spirv.bound && values[id].is_variable ? values[id].variable : NULL;
}

const uint32_t *module_constant(const struct module *module, uint32_t id)
{
    const struct value *values = module->code->values;
    return id < module->spirv.bound && values[id].is_constant && !values[id].variable
               ? module->code->initial.items + values[id].cell
               : NULL;
}

bool module_has_mode(const struct module *module, SpvExecutionMode mode, uint32_t *operand)
{
    uint32_t entry = module->code->entry;
    if (operand)
        *operand = 0;
    for (struct spirv_instruction each = {0};
         next_global(module, &each) && each.opcode != SpvOpTypeVoid;) {
        if (each.opcode == SpvOpExecutionMode && each.count >= 3 && each.words[1] == entry &&
            each.words[2] == mode) {
            if (operand)
                *operand = spirv_word(each, 3);
            return true;
        }
    }
    return false;
}

const char *module_opcode_name(SpvOp opcode)
{
    switch ((uint32_t)opcode) {
#define X(number, name) \
    case number:        \
        return name;
#include "opcode_names.inc"
#undef X
    default:
        return NULL;
    }
}
