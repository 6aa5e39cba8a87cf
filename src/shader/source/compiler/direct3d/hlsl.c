// HLSL through glslang, with its inputs and outputs where the bytecode's signatures have them.
#include "shader/source/compiler/direct3d/hlsl.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "shader/machine/module.h"
#include "shader/source/compiler/compiler.h"

static bool is_of_name(char letter)
{
    return isalnum((unsigned char)letter) || letter == '_';
}

// As a whole word, from `from` on. glslang gives semantics in capitals.
static const char *find_word(const char *text, const char *from, const char *word, bool heeds_case)
{
    size_t size = strlen(word);
    for (; size && (from = (heeds_case ? strstr : strcasestr)(from, word)); from += size)
        if ((from == text || !is_of_name(from[-1])) && !is_of_name(from[size]))
            return from;
    return NULL;
}

size_t hlsl_find_name(const struct job *job, const char *name)
{
    const struct translation_hlsl *hlsl = &job->request->hlsl;
    size_t before = 1;
    // Includes mostly stand at the top.
    for (size_t i = 1; i <= hlsl->file_count; i++) {
        const char *text = hlsl->files[i % hlsl->file_count].text;
        const char *found = find_word(text, text, name, true);
        if (found)
            return before + (size_t)(found - text);
        before += strlen(text);
    }
    return SIZE_MAX;
}

bool hlsl_declares(const struct job *job, const char *name, const char *word)
{
    static const char separators[] = ";,(){}";
    const struct translation_hlsl *hlsl = &job->request->hlsl;
    bool is_found = false;
    for (size_t i = 0; i < hlsl->file_count; i++) {
        const char *text = hlsl->files[i].text;
        for (const char *at = text; !is_found && (at = find_word(text, at, name, false));) {
            const char *start = at;
            while (start > text && !strchr(separators, start[-1]))
                start--;
            at += strcspn(at, separators);
            char *declaration = memory_copy(start, (size_t)(at - start));
            is_found = find_word(declaration, declaration, word, true);
            free(declaration);
            at += at == start;
        }
    }
    return is_found;
}

// glslang keeps no order for a matrix that is an input or an output.
static bool is_row_major(const struct job *job, const char *semantic)
{
    const struct translation_hlsl *hlsl = &job->request->hlsl;
    bool is_usual = hlsl->is_row_major;
    for (size_t i = 0; i < hlsl->file_count; i++) {
        const char *pragma = strstr(hlsl->files[i].text, "pack_matrix");
        if (pragma)
            is_usual = !strncmp(pragma + strlen("pack_matrix") +
                                    strspn(pragma + strlen("pack_matrix"), "( \t"),
                                "row", 3);
    }
    return hlsl_declares(job, semantic, "row_major") ||
           (is_usual && !hlsl_declares(job, semantic, "column_major"));
}

// A variable on its way to becoming ports.
struct connector {
    struct job *job;
    const struct spirv *module;
    struct map semantics; // by id and member
    uint32_t variable, cell;
    enum dxbc_side side;
    bool is_input;
    const char *semantic;
    size_t letters; // of the semantic, before its index
    uint32_t index;
};

static uint64_t key_of(uint32_t id, uint32_t member)
{
    return (uint64_t)id << 32 | member;
}

// One with none of its own goes on from the last, unless there is a `usual` one.
static void take_semantic(struct connector *connector, const char *usual, uint32_t id,
                          uint32_t member)
{
    const char *semantic = map_get(&connector->semantics, key_of(id, member)) ?: usual;
    if (!semantic)
        return;
    size_t letters = strlen(semantic);
    while (letters && isdigit((unsigned char)semantic[letters - 1]))
        letters--;
    connector->semantic = semantic;
    connector->letters = letters;
    connector->index = (uint32_t)strtoul(semantic + letters, NULL, 10);
}

static const struct dxbc_element *find_element(const struct connector *connector, uint32_t index)
{
    const struct dxbc_signature *signature = &connector->job->signatures[connector->side];
    bool is_target = connector->job->stage == SpvExecutionModelFragment && !connector->is_input;
    for (const struct dxbc_element *each = signature->elements;
         each < signature->elements + signature->count; each++)
        if (each->index == index && !each->stream &&
            (is_target ? each->system_value == DXBC_TARGET || !strcasecmp(each->name, "SV_Target")
                       : !strncasecmp(each->name, connector->semantic, connector->letters) &&
                             !each->name[connector->letters]))
            return each;
    return NULL;
}

// `count` numbers, from a component of the element that is so many after the present one.
static bool add_port(struct connector *connector, uint32_t element, uint32_t component,
                     uint32_t count)
{
    struct job *job = connector->job;
    const struct dxbc_element *found = find_element(connector, connector->index + element);
    uint32_t cell = connector->cell;
    connector->cell += count;
    // A compiler may leave out an input that has no effect.
    if (!found)
        return connector->is_input ||
               job_refuse(
                   job,
                   "The HLSL's output %.*s%u is not in the bytecode, so they are not one shader.",
                   (int)connector->letters, connector->semantic, connector->index + element);
    struct translation_port port = job_port(job, connector->side, found);
    if (component >= port.count)
        return true;
    port.variable = connector->variable;
    port.cell = cell;
    port.component += component;
    port.count = MINIMUM(count, port.count - component);
    VECTOR_PUSH(&job->ports, port);
    return true;
}

// A column of SPIR-V's is a row of HLSL's.
static bool connect_matrix(struct connector *connector, uint32_t rows, uint32_t columns)
{
    bool is_by_rows = is_row_major(connector->job, connector->semantic), worked = true;
    for (uint32_t row = 0; row < rows; row++)
        for (uint32_t column = 0; column < (is_by_rows ? 1 : columns); column++)
            worked &= is_by_rows ? add_port(connector, row, 0, columns)
                                 : add_port(connector, column, row, 1);
    connector->index += is_by_rows ? rows : columns;
    return worked;
}

static bool connect_type(struct connector *connector, struct spirv_instruction type)
{
    const struct spirv *module = connector->module;
    struct spirv_instruction inner = spirv_definition(module, spirv_word(type, 2));
    uint32_t count = spirv_word(type, 3);
    bool worked = true;
    if (type.opcode == SpvOpTypeArray) {
        count = spirv_word(spirv_definition(module, count), 3);
        for (uint32_t i = 0; worked && i < MINIMUM(count, DXBC_ELEMENT_LIMIT); i++)
            worked = connect_type(connector, inner);
    } else if (type.opcode == SpvOpTypeMatrix) {
        worked = connect_matrix(connector, count, spirv_word(inner, 3));
    } else if (type.opcode == SpvOpTypeStruct) {
        for (uint32_t i = 2; worked && i < type.count; i++) {
            take_semantic(connector, NULL, type.words[1], i - 2);
            worked = connect_type(connector, spirv_definition(module, type.words[i]));
        }
    } else {
        worked = add_port(connector, 0, 0, type.opcode == SpvOpTypeVector ? count : 1);
        connector->index++;
    }
    return worked;
}

static uint32_t count_vertices(const struct connector *connector)
{
    const struct job *job = connector->job;
    return connector->side == DXBC_INPUTS ? job_input_vertices(job)
           : connector->side == DXBC_OUTPUTS && job->shader.stage == DXBC_HULL
               ? job->declared.output_control_points
               : 0;
}

// glslang may make a variable of each element of an array, such as "colors[1]", with one semantic.
static void pass_earlier_elements(struct connector *connector, const char *name,
                                  struct spirv_instruction type)
{
    const char *bracket = strrchr(name, '[');
    if (!bracket || name[strlen(name) - 1] != ']')
        return;
    struct spirv_instruction row = spirv_definition(connector->module, spirv_word(type, 2));
    uint32_t each =
        type.opcode != SpvOpTypeMatrix
            ? 1
            : spirv_word(is_row_major(connector->job, connector->semantic) ? type : row, 3);
    connector->index += each * (uint32_t)strtoul(bracket + 1, NULL, 10);
}

static bool connect_variable(struct connector *connector, struct spirv_instruction variable)
{
    const struct spirv *module = connector->module;
    uint32_t id = spirv_word(variable, 2), storage = spirv_word(variable, 3);
    bool is_built_in = spirv_is_decorated(module, id, SPIRV_WHOLE, SpvDecorationBuiltIn);
    if ((storage != SpvStorageClassInput && storage != SpvStorageClassOutput) ||
        (is_built_in &&
         spirv_decoration(module, id, SPIRV_WHOLE, SpvDecorationBuiltIn) != SpvBuiltInPosition))
        return true;
    struct spirv_instruction type =
        spirv_definition(module, spirv_word(spirv_definition(module, spirv_word(variable, 1)), 3));
    connector->variable = id;
    connector->cell = 0;
    connector->is_input = storage == SpvStorageClassInput;
    connector->side = spirv_is_decorated(module, id, SPIRV_WHOLE, SpvDecorationPatch)
                          ? DXBC_PATCH_CONSTANTS
                      : connector->is_input ? DXBC_INPUTS
                                            : DXBC_OUTPUTS;
    const char *name = spirv_name(module, id, SPIRV_WHOLE);
    if (count_vertices(connector) && type.opcode == SpvOpTypeArray) {
        if (spirv_word(spirv_definition(module, spirv_word(type, 3)), 3) <
            count_vertices(connector))
            return job_refuse(
                connector->job,
                "glslang gives %.100s too few vertices, as it does to an array in a vertex.", name);
        type = spirv_definition(module, spirv_word(type, 2));
    }
    take_semantic(connector, is_built_in ? "SV_Position" : "", id, SPIRV_WHOLE);
    pass_earlier_elements(connector, name, type);
    return connect_type(connector, type);
}

static bool connect_all(struct job *job, const struct spirv *module)
{
    struct connector connector = {job, module, .semantic = ""};
    for (struct spirv_instruction each = {0}; spirv_next(module, &each);) {
        bool is_of_member = each.opcode == SpvOpMemberDecorateString;
        if ((is_of_member || each.opcode == SpvOpDecorateString) &&
            spirv_word(each, 2 + is_of_member) == SpvDecorationUserSemantic)
            map_set(&connector.semantics,
                    key_of(each.words[1], is_of_member ? each.words[2] : SPIRV_WHOLE),
                    (void *)(each.words + 3 + is_of_member));
    }
    bool worked = true;
    for (struct spirv_instruction each = {0}; worked && spirv_next(module, &each);)
        worked = each.opcode != SpvOpVariable || connect_variable(&connector, each);
    map_release(&connector.semantics);
    return worked;
}

static bool lacks_entry(struct job *job, const char *entry)
{
    return job_refuse(
        job,
        "The HLSL has no function named %.100s. Name its entry point, as in --hlsl FILE:ENTRY.",
        entry);
}

// With no function of the entry point's name, glslang only warns, and makes an empty one.
static bool has_entry(struct job *job, const struct spirv *module, const char *entry)
{
    size_t size = strlen(entry);
    for (struct spirv_instruction each = {0}; spirv_next(module, &each);) {
        const char *name =
            each.opcode == SpvOpFunction ? spirv_name(module, each.words[2], SPIRV_WHOLE) : "";
        if (*name == '@' && !strncmp(name + 1, entry, size) && name[1 + size] == '(')
            return true;
    }
    return lacks_entry(job, entry);
}

// The log's first error is like "ERROR: lit.hlsl:12: 'x' : unknown variable".
static bool explain(struct job *job, const char *log, const char *entry)
{
    if (strstr(log, "Entry point not found") && !strstr(log, "ERROR: "))
        return lacks_entry(job, entry);
    static const char mark[] = "ERROR: ";
    log += strncmp(log, mark, strlen(mark)) ? 0 : strlen(mark);
    int size = (int)strcspn(log, "\n");
    while (size && log[size - 1] == ' ')
        size--;
    return job_refuse(job, "The debugger's compiler, glslang, does not take the HLSL: %.*s",
                      MINIMUM(size, 300), log);
}

bool hlsl_translate(struct job *job)
{
    struct translation_hlsl hlsl = job->request->hlsl;
    struct bytes result = {0};
    struct spirv module;
    hlsl.entry = hlsl.entry && *hlsl.entry ? hlsl.entry : "main";
    bool worked = compiler_hlsl(job->stage, &hlsl, &result) ||
                  explain(job, (const char *)result.data, hlsl.entry);
    if (worked)
        words_append(&job->module, (const uint32_t *)result.data, result.size / sizeof(uint32_t));
    bytes_release(&result);
    if (!worked || !spirv_init(&module, job->module.items, job->module.count))
        return job_refuse(job, "glslang makes malformed SPIR-V of the HLSL.");
    worked = has_entry(job, &module, hlsl.entry) && connect_all(job, &module) &&
             slots_assign(job, &module);
    spirv_release(&module);
    return worked;
}
