// Turns the SPIR-V of a plain shader into that of the program's: with its registers by name, its
// slots as bindings, and each instruction on its line of the disassembly.
#include <ctype.h>
#include <stdio.h>
#include <string.h>

#include "shader/source/compiler/direct3d/restorer.h"

enum {
    HEADER_WORDS = 5,
    BOUND_INDEX = 3,
    TEXT_PIECE = 200 * 1000, // bytes that fit in one instruction
};

static uint64_t key_of(SpvOp opcode, uint32_t first, uint32_t second)
{
    return (uint64_t)opcode << 48 | (uint64_t)first << 24 | second;
}

uint32_t restorer_type_of(struct restorer *restorer, SpvOp opcode, uint32_t first, uint32_t second)
{
    const void *known = map_get(&restorer->types, key_of(opcode, first, second));
    if (known)
        return (uint32_t)map_number_of(known);
    uint32_t operands[] = {restorer->bound++, first, second};
    words_put(&restorer->sections[GLOBALS], opcode, operands, opcode == SpvOpTypeFloat ? 2 : 3,
              NULL);
    map_set(&restorer->types, key_of(opcode, first, second), map_number(operands[0]));
    return operands[0];
}

uint32_t restorer_constant_of(struct restorer *restorer, bool is_signed, uint32_t value)
{
    uint32_t type = restorer_type_of(restorer, SpvOpTypeInt, 32, is_signed), id = restorer->bound++;
    WORDS_PUT(&restorer->sections[GLOBALS], SpvOpConstant, type, id, value);
    return id;
}

uint32_t restorer_register_type(struct restorer *restorer)
{
    return restorer_type_of(restorer, SpvOpTypeVector,
                            restorer_type_of(restorer, SpvOpTypeFloat, 32, 0), 4);
}

SpvStorageClass restorer_storage_of(const struct restorer *restorer, uint32_t side)
{
    bool is_domain = restorer->job->shader.stage == DXBC_DOMAIN;
    return side == DXBC_INPUTS || (side == DXBC_PATCH_CONSTANTS && is_domain)
               ? SpvStorageClassInput
               : SpvStorageClassOutput;
}

static uint32_t add_variable(struct restorer *restorer, uint32_t side, uint32_t type,
                             const char *name)
{
    SpvStorageClass storage = restorer_storage_of(restorer, side);
    uint32_t pointer = restorer_type_of(restorer, SpvOpTypePointer, storage, type),
             id = restorer->bound++;
    word_list *entry = &restorer->sections[ENTRY];
    WORDS_PUT(&restorer->sections[GLOBALS], SpvOpVariable, pointer, id, storage);
    WORDS_PUT_TEXT(&restorer->sections[NAMES], SpvOpName, name, id);
    if (side == DXBC_PATCH_CONSTANTS)
        WORDS_PUT(&restorer->sections[DECORATIONS], SpvOpDecorate, id, SpvDecorationPatch);
    VECTOR_PUSH(entry, id);
    entry->items[0] += 1 << SpvWordCountShift;
    return id;
}

static void add_file(struct restorer *restorer, uint32_t side)
{
    const struct plain_file *file = &restorer->plain->files[side];
    enum dxbc_stage stage = restorer->job->shader.stage;
    const char *names[] = {stage == DXBC_HULL || stage == DXBC_DOMAIN ? "vicp" : "v",
                           stage == DXBC_HULL ? "vocp" : "o", stage == DXBC_HULL ? "opc" : "vpc"};
    uint32_t type = restorer_register_type(restorer);
    for (uint32_t i = 0; !file_is_array(file) && i < PLAIN_REGISTER_LIMIT; i++) {
        char name[16];
        (void)snprintf(name, sizeof(name), "%s%u", names[side], i);
        if (file->registers >> i & 1)
            restorer->variables[side][i] = add_variable(restorer, side, type, name);
    }
    if (!file_is_array(file) || !file->registers)
        return;
    uint32_t count = 32 - (uint32_t)__builtin_clz(file->registers);
    type = restorer_type_of(restorer, SpvOpTypeArray, type,
                            restorer_constant_of(restorer, false, count));
    if (file->vertices)
        type = restorer_type_of(restorer, SpvOpTypeArray, type,
                                restorer_constant_of(restorer, false, file->vertices));
    restorer->variables[side][0] = add_variable(restorer, side, type, names[side]);
}

static void add_ports(struct restorer *restorer, uint32_t side)
{
    struct job *job = restorer->job;
    bool is_whole = file_is_array(&restorer->plain->files[side]);
    for (uint32_t i = 0; i < job->signatures[side].count; i++) {
        const struct dxbc_element *element = &job->signatures[side].elements[i];
        if (element->place >= PLAIN_REGISTER_LIMIT || element->stream)
            continue;
        struct translation_port port = job_port(job, side, element);
        port.variable = restorer->variables[side][is_whole ? 0 : element->place];
        port.cell = (is_whole ? 4 * element->place : 0) + port.component;
        VECTOR_PUSH(&job->ports, port);
    }
}

static bool starts_with(const char *text, const char *start)
{
    return !strncmp(text, start, strlen(start));
}

// The disassembly has no lines unless it has one for each instruction.
static void add_disassembly(struct restorer *restorer)
{
    const char *text = restorer->job->request->disassembly ?: "";
    uint32_t number = 1;
    for (const char *line = text; *line; line += *line == '\n', number++) {
        line += strspn(line, " \t");
        bool is_version = *line && starts_with(line + 1, "s_");
        if (isalpha((unsigned char)*line) && !is_version && !starts_with(line, "dcl_"))
            VECTOR_PUSH(&restorer->lines, number);
        line += strcspn(line, "\n");
    }
    if (restorer->lines.count != restorer->plain->instruction_count)
        restorer->lines.count = 0;
    word_list *sources = &restorer->sections[SOURCES];
    restorer->file_name = restorer->bound++;
    WORDS_PUT_TEXT(sources, SpvOpString, "shader.asm", restorer->file_name);
    for (size_t at = 0, size = strlen(text); !at || at < size; at += TEXT_PIECE) {
        char *piece = memory_copy(text + at, MINIMUM(size - at, TEXT_PIECE));
        if (at)
            words_put(sources, SpvOpSourceContinued, NULL, 0, piece);
        else
            WORDS_PUT_TEXT(sources, SpvOpSource, piece, SpvSourceLanguageUnknown, TRANSLATION_MARK,
                           restorer->file_name);
        free(piece);
    }
}

static void bind(struct restorer *restorer, uint32_t id, enum translation_class class,
                 uint32_t slot)
{
    static const char *const letters[] = {"cb", "t", "u", "s", "u"};
    word_list *names = &restorer->sections[NAMES], *decorations = &restorer->sections[DECORATIONS];
    const struct spirv *module = restorer->module;
    uint32_t pointer = spirv_word(spirv_definition(module, id), 1);
    uint32_t type = spirv_word(spirv_definition(module, pointer), 3);
    char name[32];
    (void)snprintf(name, sizeof(name), "%s%u%s", letters[class], slot,
                   class == TRANSLATION_COUNTERS ? "_counter" : "");
    // A block with no name of its own lets its one array stand for it.
    bool is_block = spirv_definition(module, type).opcode == SpvOpTypeStruct;
    WORDS_PUT_TEXT(names, SpvOpName, name, is_block ? type : id);
    if (is_block)
        WORDS_PUT_TEXT(names, SpvOpMemberName, name, type, 0);
    WORDS_PUT(decorations, SpvOpDecorate, id, SpvDecorationDescriptorSet, class);
    WORDS_PUT(decorations, SpvOpDecorate, id, SpvDecorationBinding, slot);
    if (class == TRANSLATION_UNORDERED && restorer->plain->coherent_views >> slot & 1)
        WORDS_PUT(decorations, SpvOpDecorate, id, SpvDecorationCoherent);
}

// The library names a variable after its register, such as "x3", "cb0_0" or "u1_counter".
static void restore_name(struct restorer *restorer, uint32_t id, const char *name)
{
    size_t letters = strcspn(name, "0123456789");
    char *rest, renamed[16];
    uint32_t index = (uint32_t)strtoul(name + letters, &rest, 10);
    char kind = letters == 1 || starts_with(name, "cb") ? *name : 0;
    SpvOp opcode = spirv_definition(restorer->module, id).opcode;
    if (opcode == SpvOpTypeStruct || kind == 'v' ||
        (kind == 'r' && index >= restorer->job->declared.temps))
        return;
    if (kind == 'x' && index >= PLAIN_FILES) {
        restorer->fates[id].alias = index - PLAIN_FILES + 1;
    } else if (kind == 'x') {
        (void)snprintf(renamed, sizeof(renamed), "x%u", index % PLAIN_PHASE_TEMPS);
        WORDS_PUT_TEXT(&restorer->sections[NAMES], SpvOpName, renamed, id);
    } else if (kind == 'u' && index >= PLAIN_READ_VIEWS) {
        bind(restorer, id, TRANSLATION_READ, index - PLAIN_READ_VIEWS);
    } else if (kind && strchr("ctus", kind)) {
        bind(restorer, id,
             kind == 'u' && *rest ? TRANSLATION_COUNTERS
                                  : (enum translation_class)(strchr("ctus", kind) - "ctus"),
             index);
    } else {
        name = !strcmp(name, "vDomainLocation")   ? "vDomain"
               : !strcmp(name, "vForkInstanceId") ? "vForkInstanceID"
               : !strcmp(name, "vJoinInstanceId") ? "vJoinInstanceID"
                                                  : name;
        WORDS_PUT_TEXT(&restorer->sections[NAMES], SpvOpName, name, id);
    }
}

// False if it is to be left out.
static bool restore_decoration(struct restorer *restorer, struct spirv_instruction each)
{
    uint32_t id = spirv_word(each, 1), decoration = spirv_word(each, 2);
    bool is_primitive = spirv_word(each, 3) == SpvBuiltInPrimitiveId;
    if (decoration == SpvDecorationBuiltIn && !*spirv_name(restorer->module, id, SPIRV_WHOLE))
        WORDS_PUT_TEXT(&restorer->sections[NAMES], SpvOpName,
                       is_primitive ? "vPrim" : "vOutputControlPointID", id);
    return decoration != SpvDecorationDescriptorSet && decoration != SpvDecorationBinding;
}

static void restore_global(struct restorer *restorer, struct spirv_instruction each)
{
    enum section section = GLOBALS;
    uint32_t id = spirv_word(each, 1);
    switch (each.opcode) {
    case SpvOpCapability:
    case SpvOpExtension:
    case SpvOpExtInstImport:
    case SpvOpMemoryModel:
        section = PREAMBLE;
        break;
    case SpvOpEntryPoint:
        section = ENTRY;
        break;
    case SpvOpExecutionMode:
        section = MODES;
        break;
    case SpvOpName:
        if (id < restorer->module->bound)
            restore_name(restorer, id, spirv_name(restorer->module, id, SPIRV_WHOLE));
        return;
    case SpvOpDecorate:
    case SpvOpMemberDecorate:
        if (each.opcode == SpvOpDecorate && !restore_decoration(restorer, each))
            return;
        section = DECORATIONS;
        break;
    case SpvOpTypeInt:
    case SpvOpTypeFloat:
    case SpvOpTypeVector:
    case SpvOpTypePointer:
        map_set(&restorer->types, key_of(each.opcode, spirv_word(each, 2), spirv_word(each, 3)),
                map_number(id));
        break;
    default:
        break;
    }
    words_append(&restorer->sections[section], each.words, each.count);
}

bool restore_module(struct job *job, const struct plain *plain, const struct spirv *module)
{
    struct restorer restorer = {job, plain, module, .bound = module->words[BOUND_INDEX],
                                .fates = memory_allocate(module->bound * sizeof(struct fate))};
    struct spirv_instruction each = {0};
    while (spirv_next(module, &each) && each.opcode != SpvOpFunction)
        restore_global(&restorer, each);
    add_disassembly(&restorer);
    for (uint32_t side = DXBC_INPUTS; side <= DXBC_PATCH_CONSTANTS; side++) {
        add_file(&restorer, side);
        add_ports(&restorer, side);
    }
    for (bool goes_on = each.opcode == SpvOpFunction; goes_on; goes_on = spirv_next(module, &each))
        restore_code(&restorer, each);
    words_append(&job->module, module->words, HEADER_WORDS);
    job->module.items[BOUND_INDEX] = restorer.bound;
    ARRAY_EACH(section, restorer.sections) {
        words_append(&job->module, section->items, section->count);
        VECTOR_RELEASE(section);
    }
    free(restorer.fates);
    map_release(&restorer.types);
    VECTOR_RELEASE(&restorer.lines);
    return restorer.marks_seen == plain->marks.count ||
           job_refuse(job, "libvkd3d-shader has left out some of the shader's instructions.");
}
