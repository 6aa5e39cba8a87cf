#include "replay/d3d/probe/rewrite.h"

#include <d3dcommon.h>
#include <string.h>

#include "calls/call.h"

// Operands, as lists of tokens.
#define TOKEN(type, choice, dimensions) (DXBC_REGISTER_##type << 12 | (dimensions) << 20 | (choice))
#define MASK(mask) (2 | (uint32_t)(mask) << 4)
#define WHOLE (2 | 1 << 2 | 0xe4 << 4)
#define ONLY(component) (2 | 2 << 2 | (component) << 4)
#define WRITE(type, index, mask) TOKEN(type, MASK(mask), 1), (index)
#define READ(type, index, choice) TOKEN(type, choice, 1), (index)
#define NUMBER(bits) TOKEN(IMMEDIATE, 2, 0), (bits), (bits), (bits), (bits)

#define WORDS(...) (const uint32_t[]){__VA_ARGS__}, sizeof((uint32_t[]){__VA_ARGS__}) / 4
// An opcode, and then its operands.
#define EMIT(code, ...) emit(code, WORDS(__VA_ARGS__))
#define WITH(opcode, controls) ((opcode) | (controls) << 11)

enum {
    X = 1,
    Y = 2,
    Z = 4,
    W = 8,
    XYZW = 15,
    FLOAT_ONE = 0x3f800000,
    FLOAT_TWO = 0x40000000,
    EARLY_TESTS = 1 << 13,
    INTERPOLATION_CONSTANT = 1,
    INTERPOLATION_NO_PERSPECTIVE = 4,
    TARGETS = 8,
};

static void emit(struct bytes *code, const uint32_t *words, size_t count)
{
    uint32_t first = words[0] | (uint32_t)count << 24;
    bytes_append(code, &first, 4);
    bytes_append(code, words + 1, 4 * (count - 1));
}

static void copy_tokens(struct bytes *code, const struct dxbc *shader, uint32_t place,
                        uint32_t count)
{
    bytes_append(code, shader->tokens + place, 4 * (size_t)count);
}

static struct bytes begin_code(enum dxbc_stage stage, const struct dxbc *like)
{
    struct bytes code = {0};
    uint32_t head[2] = {stage << 16 | (like ? like->major << 4 | like->minor : 4 << 4)};
    bytes_append(&code, head, sizeof(head));
    return code;
}

// It frees the code. A signature that is NULL is the shader's own.
static void finish(struct bytes *out, struct bytes *code, const struct dxbc *shader,
                   const struct dxbc_signature *inputs, const struct dxbc_signature *outputs)
{
    static const char *const kept[][4] = {
        {"ISGN", "ISG1"}, {"OSGN", "OSG5", "OSG1"}, {"PCSG", "PSG1"}, {"SFI0"}};
    const struct dxbc_signature *given[ARRAY_COUNT(kept)] = {inputs, outputs};
    struct bytes written[2] = {0};
    struct dxbc_chunk chunks[ARRAY_COUNT(kept) + 1];
    size_t count = 0;
    for (size_t i = 0; i < ARRAY_COUNT(kept); i++) {
        struct dxbc_chunk chunk = {0};
        if (i < ARRAY_COUNT(written) && given[i]) {
            dxbc_write_signature(&written[i], given[i], i == DXBC_OUTPUTS);
            chunk = (struct dxbc_chunk){"", written[i].data, (uint32_t)written[i].size};
            memcpy(chunk.tag, kept[i][0], 4);
        }
        for (const char *const *tag = kept[i]; shader && *tag && !chunk.data; tag++)
            chunk = dxbc_find_chunk(shader, *tag);
        chunks[count] = chunk;
        count += chunk.data != NULL;
    }
    uint32_t *tokens = (uint32_t *)code->data;
    tokens[1] = (uint32_t)(code->size / 4);
    chunks[count] = (struct dxbc_chunk){"", code->data, (uint32_t)code->size};
    memcpy(chunks[count++].tag, (tokens[0] & 0xf0) >= 5 << 4 ? "SHEX" : "SHDR", 4);
    dxbc_write(out, chunks, count);
    bytes_release(&written[0]);
    bytes_release(&written[1]);
    bytes_release(code);
}

static void add_element(struct dxbc_signature *signature, struct dxbc_element element)
{
    element.used = element.mask;
    if (signature->count == DXBC_ELEMENT_LIMIT)
        return;
    // Signatures go by register.
    struct dxbc_element *place = &signature->elements[signature->count++];
    for (; place > signature->elements && place[-1].place > element.place; place--)
        *place = place[-1];
    *place = element;
}

static void add_whole_register(struct dxbc_signature *signature, uint32_t place)
{
    for (uint32_t i = 0; i < signature->count; i++)
        if (signature->elements[i].place == place)
            return;
    add_element(signature, (struct dxbc_element){REWRITE_REGISTER, place, .type = VALUE_F32,
                                                 .place = place, .mask = XYZW});
}

#define EACH_ELEMENT(element, signature)                         \
    for (struct dxbc_element * (element) = (signature).elements; \
         (element) < (signature).elements + (signature).count; (element)++)

void rewrite_inputs_as_outputs(struct bytes *out, const struct dxbc *vertex)
{
    struct dxbc_signature inputs, outputs = {0};
    struct bytes code = begin_code(DXBC_VERTEX, vertex);
    dxbc_read_signature(vertex, DXBC_INPUTS, &inputs);
    EACH_ELEMENT(input, inputs)
    {
        input->used = input->mask;
        if (input->system_value == DXBC_VERTEX_ID || input->system_value == DXBC_INSTANCE_ID)
            EMIT(&code, DXBC_OP_DCL_INPUT_SGV, WRITE(INPUT, input->place, input->mask),
                 input->system_value);
        else
            EMIT(&code, DXBC_OP_DCL_INPUT, WRITE(INPUT, input->place, input->mask));
        add_whole_register(&outputs, input->place);
    }
    EACH_ELEMENT(output, outputs)
    EMIT(&code, DXBC_OP_DCL_OUTPUT, WRITE(OUTPUT, output->place, XYZW));
    EACH_ELEMENT(input, inputs)
    EMIT(&code, DXBC_OP_MOV, WRITE(OUTPUT, input->place, input->mask),
         READ(INPUT, input->place, WHOLE));
    EMIT(&code, DXBC_OP_RET);
    finish(out, &code, NULL, &inputs, &outputs);
}

static void declare_relayed(struct bytes *code, const struct dxbc_element *element, uint32_t size)
{
    uint32_t input = TOKEN(INPUT, MASK(element->mask), 2), meaning = element->system_value;
    if (meaning) {
        EMIT(code, DXBC_OP_DCL_INPUT_SIV, input, size, element->place, meaning);
        EMIT(code, DXBC_OP_DCL_OUTPUT_SIV, WRITE(OUTPUT, element->place, element->mask), meaning);
    } else {
        EMIT(code, DXBC_OP_DCL_INPUT, input, size, element->place);
        EMIT(code, DXBC_OP_DCL_OUTPUT, WRITE(OUTPUT, element->place, element->mask));
    }
}

static struct dxbc_element number_element(uint32_t place)
{
    return (struct dxbc_element){"PRIMITIVE", .type = VALUE_U32, .place = place, .mask = X};
}

void rewrite_relay(struct bytes *out, const struct dxbc *before, struct relay relay)
{
    static const struct shape {
        uint32_t size, first, step, corners, topology;
    } shapes[] = {
        [D3D_PRIMITIVE_POINT] = {1, 0, 1, 1, D3D_PRIMITIVE_TOPOLOGY_POINTLIST},
        [D3D_PRIMITIVE_LINE] = {2, 0, 1, 2, D3D_PRIMITIVE_TOPOLOGY_LINESTRIP},
        [D3D_PRIMITIVE_TRIANGLE] = {3, 0, 1, 3, D3D_PRIMITIVE_TOPOLOGY_TRIANGLESTRIP},
        [D3D_PRIMITIVE_LINE_ADJ] = {4, 1, 1, 2, D3D_PRIMITIVE_TOPOLOGY_LINESTRIP},
        [D3D_PRIMITIVE_TRIANGLE_ADJ] = {6, 0, 2, 3, D3D_PRIMITIVE_TOPOLOGY_TRIANGLESTRIP},
    };
    const struct shape *shape = &shapes[relay.primitive];
    bool numbers = relay.number_register != REWRITE_NONE;
    struct dxbc_signature inputs, outputs = {0};
    struct bytes code = begin_code(DXBC_GEOMETRY, NULL);
    dxbc_read_signature(before, DXBC_OUTPUTS, &inputs);
    EMIT(&code, WITH(DXBC_OP_DCL_INPUTPRIMITIVE, relay.primitive));
    EMIT(&code, WITH(DXBC_OP_DCL_OUTPUTTOPOLOGY, shape->topology));
    EMIT(&code, DXBC_OP_DCL_MAXOUT, shape->corners);
    EACH_ELEMENT(input, inputs)
    {
        input->used = numbers && !input->system_value ? 0 : input->mask;
        if (input->used) {
            declare_relayed(&code, input, shape->size);
            add_element(&outputs, *input);
        }
    }
    if (numbers) {
        EMIT(&code, DXBC_OP_DCL_INPUT, TOKEN(PRIMITIVE_ID, 0, 0));
        EMIT(&code, DXBC_OP_DCL_OUTPUT, WRITE(OUTPUT, relay.number_register, X));
        add_element(&outputs, number_element(relay.number_register));
    }
    for (uint32_t corner = 0; corner < shape->corners; corner++) {
        EACH_ELEMENT(input, inputs)
        if (input->used)
            EMIT(&code, DXBC_OP_MOV, WRITE(OUTPUT, input->place, input->mask),
                 TOKEN(INPUT, WHOLE, 2), shape->first + corner * shape->step, input->place);
        if (numbers)
            EMIT(&code, DXBC_OP_MOV, WRITE(OUTPUT, relay.number_register, X),
                 TOKEN(PRIMITIVE_ID, 1, 0));
        EMIT(&code, DXBC_OP_EMIT);
    }
    EMIT(&code, DXBC_OP_RET);
    finish(out, &code, NULL, &inputs, &outputs);
}

void rewrite_whole_outputs(struct bytes *out, const struct dxbc *geometry)
{
    struct dxbc_signature given, outputs = {0};
    struct bytes code = begin_code(DXBC_GEOMETRY, geometry);
    dxbc_read_signature(geometry, DXBC_OUTPUTS, &given);
    EACH_ELEMENT(output, given)
    if (!output->stream)
        add_whole_register(&outputs, output->place);
    for (struct dxbc_instruction next = {0}; dxbc_next(geometry, &next);) {
        const struct dxbc_operand *operand = &next.operands[0];
        if (next.opcode == DXBC_OP_DCL_OUTPUT_SIV || next.opcode == DXBC_OP_DCL_OUTPUT_SGV)
            EMIT(&code, DXBC_OP_DCL_OUTPUT, WRITE(OUTPUT, operand->indices[0], operand->mask));
        else
            copy_tokens(&code, geometry, next.place, next.length);
    }
    finish(out, &code, geometry, NULL, &outputs);
}

// Whether a shader's outputs count at an instruction: where a geometry shader emits, and where any
// other returns from its main routine. What is written before a `retc` that fails is written again.
static bool ends_here(const struct dxbc *shader, const struct dxbc_instruction *next,
                      bool *is_in_routine)
{
    uint32_t opcode = next->opcode;
    *is_in_routine |= opcode == DXBC_OP_LABEL;
    if (shader->stage != DXBC_GEOMETRY)
        return !*is_in_routine && (opcode == DXBC_OP_RET || opcode == DXBC_OP_RETC);
    return opcode == DXBC_OP_EMIT || opcode == DXBC_OP_EMIT_THEN_CUT ||
           opcode == DXBC_OP_EMIT_STREAM || opcode == DXBC_OP_EMIT_THEN_CUT_STREAM;
}

void rewrite_unclipped(struct bytes *out, const struct dxbc *shader)
{
    struct dxbc_signature outputs;
    struct bytes code = begin_code(shader->stage, shader), ending = {0};
    dxbc_read_signature(shader, DXBC_OUTPUTS, &outputs);
    EACH_ELEMENT(output, outputs)
    if (output->system_value == DXBC_CLIP_DISTANCE || output->system_value == DXBC_CULL_DISTANCE)
        EMIT(&ending, DXBC_OP_MOV, WRITE(OUTPUT, output->place, output->mask), NUMBER(FLOAT_ONE));
    bool is_in_routine = false;
    for (struct dxbc_instruction next = {0}; dxbc_next(shader, &next);) {
        if (ends_here(shader, &next, &is_in_routine))
            bytes_append(&code, ending.data, ending.size);
        copy_tokens(&code, shader, next.place, next.length);
    }
    bytes_release(&ending);
    finish(out, &code, shader, NULL, NULL);
}

// The program's outputs become temporaries, which an ending turns into the product.
struct recast {
    const struct dxbc *shader;
    struct pixel_wish wish;
    struct dxbc_signature inputs;
    uint32_t first_temp;  // of one for each target, and then one for depth
    uint32_t depth_token; // of the register to which it writes depth, or 0
    uint32_t types[TARGETS];
    struct bytes declarations, ending;
};

static bool is_depth(uint32_t type)
{
    return type == DXBC_REGISTER_DEPTH || type == DXBC_REGISTER_DEPTH_GREATER ||
           type == DXBC_REGISTER_DEPTH_LESS;
}

static void copy_redirected(struct bytes *code, const struct dxbc *shader,
                            const struct dxbc_instruction *next, uint32_t first_temp)
{
    size_t start = code->size;
    uint32_t place = next->place;
    for (uint32_t i = 0; i < MINIMUM(next->operand_count, next->form); i++) {
        const struct dxbc_operand *operand = &next->operands[i];
        bool is_target = operand->type == DXBC_REGISTER_OUTPUT;
        if (!is_target && !is_depth(operand->type))
            continue;
        copy_tokens(code, shader, place, operand->place - place);
        const uint32_t words[] = {
            WRITE(TEMP, first_temp + (is_target ? operand->indices[0] % TARGETS : TARGETS),
                  operand->mask)};
        bytes_append(code, words, sizeof(words));
        place = operand->place + operand->length;
    }
    copy_tokens(code, shader, place, next->place + next->length - place);
    uint32_t *first = (uint32_t *)(code->data + start);
    if (next->form < DXBC_FORM_DECLARES)
        *first = (*first & ~(0x7fU << 24)) | (uint32_t)(code->size - start) / 4 << 24;
}

// Returns its register.
static uint32_t declare_position(struct recast *recast)
{
    uint32_t place = recast->wish.position_register, taken = 0;
    struct dxbc_element *found = NULL;
    EACH_ELEMENT(input, recast->inputs)
    {
        taken |= 1U << input->place % REWRITE_REGISTERS;
        found = input->system_value == DXBC_POSITION ? input : found;
    }
    if (found) {
        found->mask = found->used = XYZW;
        return found->place;
    }
    if (place >= REWRITE_REGISTERS || taken >> place & 1)
        place = ~taken ? __builtin_ctz(~taken) : 0;
    add_element(&recast->inputs, (struct dxbc_element){"SV_Position", 0, DXBC_POSITION, VALUE_F32,
                                                       .place = place, .mask = XYZW});
    return place;
}

// Some of a target's components, as floats.
static void write_converted(struct recast *recast, uint32_t target, uint32_t mask, uint32_t choice)
{
    uint32_t type = recast->types[target];
    EMIT(&recast->ending,
         type == VALUE_U32   ? DXBC_OP_UTOF
         : type == VALUE_I32 ? DXBC_OP_ITOF
                             : DXBC_OP_MOV,
         WRITE(OUTPUT, 0, mask), READ(TEMP, recast->first_temp + target, choice));
}

static void write_plain_facts(struct recast *recast)
{
    uint32_t number = recast->wish.number_register, face = recast->wish.free_register;
    struct bytes *declarations = &recast->declarations, *ending = &recast->ending;
    if (number != REWRITE_NONE) {
        add_element(&recast->inputs, number_element(number));
        EMIT(declarations, WITH(DXBC_OP_DCL_INPUT_PS, INTERPOLATION_CONSTANT),
             WRITE(INPUT, number, X));
        EMIT(ending, DXBC_OP_IADD, WRITE(TEMP, 0, X), READ(INPUT, number, ONLY(0)), NUMBER(1));
        EMIT(ending, DXBC_OP_UTOF, WRITE(OUTPUT, 0, Z), READ(TEMP, 0, ONLY(0)));
    } else {
        EMIT(ending, DXBC_OP_MOV, WRITE(OUTPUT, 0, Z), NUMBER(0));
    }
    add_element(&recast->inputs, (struct dxbc_element){"SV_IsFrontFace", 0, DXBC_IS_FRONT_FACE,
                                                       VALUE_U32, .place = face, .mask = X});
    EMIT(declarations, WITH(DXBC_OP_DCL_INPUT_PS_SGV, INTERPOLATION_CONSTANT),
         WRITE(INPUT, face, X), DXBC_IS_FRONT_FACE);
    EMIT(ending, DXBC_OP_MOVC, WRITE(OUTPUT, 0, Y), READ(INPUT, face, ONLY(0)), NUMBER(FLOAT_ONE),
         NUMBER(FLOAT_TWO));
}

static void write_ending(struct recast *recast, uint32_t position_mode)
{
    struct bytes *ending = &recast->ending;
    uint32_t depth = recast->first_temp + TARGETS, attachment = recast->wish.attachment % TARGETS;
    EMIT(ending, DXBC_OP_MOV, WRITE(OUTPUT, 0, XYZW), NUMBER(FLOAT_ONE));
    if (recast->types[0] == VALUE_F32)
        write_converted(recast, 0, W, WHOLE);
    if (recast->depth_token)
        EMIT(ending, DXBC_OP_MOV, recast->depth_token, READ(TEMP, depth, ONLY(0)));
    if (recast->wish.product == PRODUCT_COLOR)
        write_converted(recast, attachment, X | Y | Z, WHOLE);
    if (recast->wish.product != PRODUCT_FACTS)
        return;
    uint32_t position = declare_position(recast);
    EMIT(&recast->declarations, WITH(DXBC_OP_DCL_INPUT_PS_SIV, position_mode),
         WRITE(INPUT, position, XYZW), DXBC_POSITION);
    if (recast->depth_token)
        EMIT(ending, DXBC_OP_MOV, WRITE(OUTPUT, 0, X), READ(TEMP, depth, ONLY(0)));
    else
        EMIT(ending, DXBC_OP_MOV, WRITE(OUTPUT, 0, X), READ(INPUT, position, ONLY(2)));
    if (recast->shader->tokens)
        write_converted(recast, attachment, Z, ONLY(3));
    else
        write_plain_facts(recast);
}

// Copies those that still hold, and returns how the position is interpolated.
static uint32_t copy_declarations(struct recast *recast, struct bytes *code)
{
    const struct dxbc *shader = recast->shader;
    bool lists = recast->wish.product != PRODUCT_ONE;
    uint32_t position_mode = INTERPOLATION_NO_PERSPECTIVE;
    for (struct dxbc_instruction next = {0}; dxbc_next(shader, &next);) {
        uint32_t word = next.word_count ? next.words[0] : 0;
        bool declares = next.form == DXBC_FORM_DECLARES;
        if (declares && is_depth(next.operands[0].type))
            recast->depth_token = 1 | next.operands[0].type << 12;
        if (next.opcode == DXBC_OP_DCL_TEMPS)
            recast->first_temp = word;
        else if (next.opcode == DXBC_OP_DCL_INPUT_PS_SIV && word == DXBC_POSITION &&
                 recast->wish.product == PRODUCT_FACTS)
            position_mode = next.controls;
        // Fragments are counted in the stencil buffer, and one that is discarded must not be.
        else if (next.opcode == DXBC_OP_DCL_GLOBALFLAGS && lists)
            EMIT(code, WITH(next.opcode, next.controls) & ~EARLY_TESTS);
        else if (dxbc_is_declaration(&next) &&
                 !(declares && next.operands[0].type == DXBC_REGISTER_OUTPUT))
            copy_tokens(code, shader, next.place, next.length);
    }
    return position_mode;
}

void rewrite_pixel(struct bytes *out, const struct dxbc *pixel, struct pixel_wish wish)
{
    struct recast recast = {pixel ?: &(struct dxbc){0}, .wish = wish};
    struct dxbc_signature given, outputs = {0};
    struct bytes code = begin_code(DXBC_PIXEL, pixel);
    dxbc_read_signature(recast.shader, DXBC_INPUTS, &recast.inputs);
    dxbc_read_signature(recast.shader, DXBC_OUTPUTS, &given);
    add_element(&outputs,
                (struct dxbc_element){"SV_Target", 0, DXBC_TARGET, VALUE_F32, .mask = XYZW});
    EACH_ELEMENT(output, given)
    if (output->place < TARGETS)
        recast.types[output->place] = output->type;
    else
        add_element(&outputs, *output);

    write_ending(&recast, copy_declarations(&recast, &code));
    bytes_append(&code, recast.declarations.data, recast.declarations.size);
    EMIT(&code, DXBC_OP_DCL_OUTPUT, WRITE(OUTPUT, 0, XYZW));
    EMIT(&code, DXBC_OP_DCL_TEMPS, recast.first_temp + TARGETS + 1);
    for (uint32_t i = 0; i <= TARGETS; i++)
        EMIT(&code, DXBC_OP_MOV, WRITE(TEMP, recast.first_temp + i, XYZW), NUMBER(0));
    bool is_in_routine = false;
    for (struct dxbc_instruction next = {0}; dxbc_next(recast.shader, &next);) {
        if (dxbc_is_declaration(&next))
            continue;
        if (ends_here(recast.shader, &next, &is_in_routine))
            bytes_append(&code, recast.ending.data, recast.ending.size);
        copy_redirected(&code, recast.shader, &next, recast.first_temp);
    }
    if (!pixel) {
        bytes_append(&code, recast.ending.data, recast.ending.size);
        EMIT(&code, DXBC_OP_RET);
    }
    bytes_release(&recast.declarations);
    bytes_release(&recast.ending);
    finish(out, &code, pixel, &recast.inputs, &outputs);
}
