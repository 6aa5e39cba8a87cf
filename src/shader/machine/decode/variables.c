#include "shader/machine/instructions/instructions.h"

enum {
    SHARED_CELL_LIMIT = 1 << 20 // on shared memory, and on plain uniforms
};

static int32_t find_decoration(const struct spirv *spirv, uint32_t id, SpvDecoration decoration)
{
    return spirv_is_decorated(spirv, id, SPIRV_WHOLE, decoration)
               ? (int32_t)spirv_decoration(spirv, id, SPIRV_WHOLE, decoration)
               : MODULE_NONE;
}

// On the variable, or on the first member of its block.
static bool is_qualified(const struct spirv *spirv, const struct module_variable *variable,
                         SpvDecoration decoration)
{
    return spirv_is_decorated(spirv, variable->id, SPIRV_WHOLE, decoration) ||
           spirv_is_decorated(spirv, code_innermost(variable->type)->id, 0, decoration);
}

static bool is_coherent(const struct spirv *spirv, uint32_t id, uint32_t member)
{
    return spirv_is_decorated(spirv, id, member, SpvDecorationCoherent) ||
           spirv_is_decorated(spirv, id, member, SpvDecorationVolatile);
}

static bool has_coherent_part(const struct spirv *spirv, const struct module_variable *variable)
{
    const struct module_type *block = code_innermost(variable->type);
    bool is_found = is_coherent(spirv, variable->id, SPIRV_WHOLE);
    for (uint32_t i = 0; block->is_block && i < MINIMUM(block->count, 256) && !is_found; i++)
        is_found = is_coherent(spirv, block->id, i);
    return is_found;
}

static bool is_for_each_vertex(const struct module *module, const struct module_variable *variable)
{
    bool is_input = variable->storage == SpvStorageClassInput;
    if (variable->type->kind != MODULE_ARRAY ||
        is_qualified(&module->spirv, variable, SpvDecorationPatch) ||
        variable->built_in == SpvBuiltInTessLevelOuter ||
        variable->built_in == SpvBuiltInTessLevelInner)
        return false;
    switch (module->stage) {
    case SpvExecutionModelTessellationControl:
        return is_input || variable->storage == SpvStorageClassOutput;
    case SpvExecutionModelTessellationEvaluation:
    case SpvExecutionModelGeometry:
        return is_input;
    default:
        return is_input && is_qualified(&module->spirv, variable, SpvDecorationPerVertexKHR);
    }
}

static uint32_t take_shared_cells(struct decoder *decoder, uint32_t *total, uint32_t cells)
{
    if (cells > SHARED_CELL_LIMIT - *total)
        decoder_fail(decoder, ERROR_LIMIT,
                     "The shader's shared variables or plain uniforms take more than %d MB, which "
                     "is the interpreter's limit.",
                     SHARED_CELL_LIMIT * 4 >> 20);
    *total += cells;
    return *total - cells;
}

static void house(struct decoder *decoder, struct module_variable *variable)
{
    struct code *code = decoder->code;
    const struct spirv *spirv = &decoder->module->spirv;
    const struct module_type *type = variable->type;
    variable->space = code_space(decoder->module, variable->storage);
    decoder_require(decoder,
                    !type->is_unsized || variable->space == MODULE_BUFFER ||
                        (variable->space == MODULE_UNIFORM && !type->has_numbers),
                    "has no fixed size");
    switch (variable->space) {
    case MODULE_THREAD:
        variable->cell = decoder_allocate(decoder, type->cells);
        break;
    case MODULE_GROUP:
        if (variable->storage == SpvStorageClassWorkgroup && code_innermost(type)->is_block)
            decoder_lack(decoder, "shared blocks that overlay each other");
        variable->cell = take_shared_cells(decoder, &code->group_cells, type->cells);
        break;
    case MODULE_UNIFORM:
        decoder_require_fit(decoder, !type->has_pointers);
        if (type->has_numbers)
            variable->cell = take_shared_cells(decoder, &code->uniform_cells, type->cells);
        break;
    case MODULE_BUFFER:
        if (spirv_is_decorated(spirv, code_innermost(type)->id, SPIRV_WHOLE,
                               SpvDecorationBufferBlock))
            variable->storage = SpvStorageClassStorageBuffer;
        if (variable->storage == SpvStorageClassAtomicCounter)
            variable->cell =
                spirv_decoration(spirv, variable->id, SPIRV_WHOLE, SpvDecorationOffset);
        variable->type =
            layout_complete(decoder, type, variable->storage == SpvStorageClassStorageBuffer);
        break;
    default:
        decoder_fail(decoder, ERROR_UNSUPPORTED,
                     "The shader interpreter lacks variables of storage class %u.",
                     variable->storage);
    }
}

static void initialize(struct decoder *decoder, struct module_variable *variable,
                       struct storage *storage)
{
    uint32_t cells = variable->type->cells;
    if (decoder->instruction.count > 4) {
        struct value value = decoder_value(decoder, decoder_word(decoder, 4));
        decoder_require_fit(decoder, value.is_constant && value.type->cells == cells);
        storage->has_initializer = true;
        storage->initializer = value.cell;
    }
    if (!variable->function)
        return;
    decoder->step.bystanders = decoder->block->is_in_loop ? BYSTANDERS_NONE : BYSTANDERS_ALL;
    if (storage->has_initializer)
        composite_move(decoder, variable->cell, storage->initializer, cells);
    else
        memory_forget(decoder, variable->cell, cells);
}

void variables_decode(struct decoder *decoder)
{
    struct module *module = decoder->module;
    struct code *code = decoder->code;
    const struct spirv *spirv = &module->spirv;
    const struct module_type *pointer = decoder_type(decoder, decoder_word(decoder, 1));
    uint32_t id = decoder_word(decoder, 2), index = module->variable_count++;
    decoder_require_fit(decoder, pointer->kind == MODULE_POINTER &&
                                     pointer->storage == decoder_word(decoder, 3) &&
                                     (pointer->element->cells || pointer->element->is_unsized));
    decoder_require(decoder, (pointer->storage == SpvStorageClassFunction) == !!decoder->function,
                    "has the wrong storage class for where it stands");
    struct module_variable *variable = &decoder->variables[index];
    *variable = (struct module_variable){
        .id = id,
        .name = spirv_name(spirv, id, SPIRV_WHOLE),
        .type = pointer->element,
        .storage = pointer->storage,
        .function = decoder->function,
        .set = find_decoration(spirv, id, SpvDecorationDescriptorSet),
        .binding = find_decoration(spirv, id, SpvDecorationBinding),
        .location = find_decoration(spirv, id, SpvDecorationLocation),
        .built_in = find_decoration(spirv, id, SpvDecorationBuiltIn),
        .input_attachment = find_decoration(spirv, id, SpvDecorationInputAttachmentIndex),
    };
    variable->is_coherent = has_coherent_part(spirv, variable);
    if (is_for_each_vertex(module, variable))
        variable->vertex_count = variable->type->count;
    house(decoder, variable);
    initialize(decoder, variable, &code->storages[index]);
    if (variable->storage == SpvStorageClassOutput) {
        code->storages[index].emitted_cell = code->output_cells;
        code->output_cells += variable->type->cells;
    }
    struct value value = {
        .type = types_point_at(decoder, pointer, variable->type),
        .cell = decoder_allocate(decoder, POINTER_CELLS),
        .variable = variable,
        .is_constant = true,
        .is_variable = true,
    };
    code->initial.items[value.cell + POINTER_VARIABLE] = index;
    decoder_define(decoder, id, value);
    decoder->result = value;
}
