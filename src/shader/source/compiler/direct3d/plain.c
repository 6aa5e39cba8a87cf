#include "shader/source/compiler/direct3d/plain.h"

#include <ctype.h>

#include "shader/source/compiler/direct3d/writer.h"

enum {
    EARLY_TESTS = 1 << 2, // among the global flags
    IS_COHERENT = 1 << 5, // of an unordered view
    DIMENSION_MASK = 31,  // likewise
    INTEGER_PARTITIONING = 1,
    POWER_OF_TWO_PARTITIONING = 2,
    IMMEDIATE_BUFFER_CLASS = 3,
    SCRATCH_TEMPS = 2,
};

static void write_mark(struct writer *writer, struct plain_mark mark)
{
    VECTOR_PUSH(&writer->plain->marks, mark);
    writer_add_bare(writer, DXBC_OP_SYNC);
}

// Declares what is ours, before the first instruction of the shader or of a phase.
static void begin_code(struct writer *writer)
{
    if (writer->has_begun)
        return;
    writer->has_begun = true;
    WRITE_WORDS(writer, DXBC_OP_DCL_TEMPS, writer->job->declared.temps + SCRATCH_TEMPS);
    for (uint32_t i = 0; !writer->has_files && i < 3 * PLAIN_REGISTER_LIMIT; i++)
        if (i % PLAIN_REGISTER_LIMIT == 0 ||
            writer->plain->files[i / PLAIN_REGISTER_LIMIT].vertices)
            WRITE_WORDS(writer, DXBC_OP_DCL_INDEXABLETEMP, PLAIN_FILES + i, PLAIN_REGISTER_LIMIT,
                        4);
    writer->has_files = true;
    if (writer_side_of(writer, DXBC_REGISTER_OUTPUT) != DXBC_PATCH_CONSTANTS)
        return;
    // This puts a barrier after the control points. The first of them then works for the patch.
    struct dxbc_operand points = operand_of(DXBC_REGISTER_OUTPUT_CONTROL_POINT, 1, 1);
    points.dimensions = 2;
    WRITE(writer, DXBC_OP_DCL_INPUT, DECLARES, 0, points);
    write_mark(writer, (struct plain_mark){.ordinal = PLAIN_NO_INSTRUCTION});
    WRITE(writer, DXBC_OP_RETC, READS, 1 << 7, CONTROL_POINT);
}

static void begin_phase(struct writer *writer, uint32_t opcode)
{
    writer->phase = opcode;
    writer->phase_count++;
    writer->has_begun = false;
    writer_add_bare(writer, opcode);
}

// What a hull shader does that has no phase for its control points.
static void pass_points_on(struct writer *writer)
{
    begin_phase(writer, DXBC_OP_HS_CONTROL_POINT_PHASE);
    begin_code(writer);
    for (uint32_t left = writer->plain->files[DXBC_OUTPUTS].registers; left; left &= left - 1) {
        struct dxbc_operand to =
            operand_of(DXBC_REGISTER_OUTPUT, (uint32_t)__builtin_ctz(left), 15);
        struct dxbc_operand from = to;
        writer_move_register(writer, &to, DXBC_OUTPUTS);
        writer_move_register(writer, &from, DXBC_INPUTS);
        WRITE(writer, DXBC_OP_MOV, WRITES, 0, to, from);
    }
    writer_add_bare(writer, DXBC_OP_RET);
}

static void declare_view(struct writer *writer, struct dxbc_instruction *copy)
{
    uint32_t dimension =
        copy->opcode == DXBC_OP_DCL_UAV_TYPED ? copy->controls & DIMENSION_MASK : 0;
    if (copy->operands->type == DXBC_REGISTER_UNORDERED_VIEW && copy->controls & IS_COHERENT)
        writer->plain->coherent_views |= UINT64_C(1) << copy->operands->indices[0] % 64;
    // A typed buffer would become a storage block too, and lose its format.
    copy->controls = dimension == DXBC_BUFFER ? DXBC_TEXTURE_1D : dimension;
    copy->opcode = copy->opcode == DXBC_OP_DCL_RESOURCE_RAW          ? DXBC_OP_DCL_UAV_RAW
                   : copy->opcode == DXBC_OP_DCL_RESOURCE_STRUCTURED ? DXBC_OP_DCL_UAV_STRUCTURED
                                                                     : copy->opcode;
    writer_move_operand(writer, copy->operands);
}

static void declare(struct writer *writer, struct dxbc_instruction *copy)
{
    if (copy->operand_count && writer_side_of(writer, copy->operands->type) >= 0)
        return;
    switch (copy->opcode) {
    case DXBC_OP_DCL_TEMPS:
        return;
    case DXBC_OP_CUSTOMDATA:
        for (uint32_t i = 0; copy->controls == IMMEDIATE_BUFFER_CLASS && i < copy->length; i++)
            VECTOR_PUSH(&writer->tokens, writer->job->shader.tokens[copy->place + i]);
        return;
    case DXBC_OP_DCL_INDEXABLETEMP:
        if (copy->word_count > 1)
            WRITE_WORDS(writer, copy->opcode,
                        copy->words[0] % PLAIN_PHASE_TEMPS +
                            writer->phase_count * PLAIN_PHASE_TEMPS,
                        copy->words[1], 4);
        return;
    case DXBC_OP_HS_CONTROL_POINT_PHASE:
    case DXBC_OP_HS_FORK_PHASE:
    case DXBC_OP_HS_JOIN_PHASE:
        if (!writer->phase && copy->opcode != DXBC_OP_HS_CONTROL_POINT_PHASE)
            pass_points_on(writer);
        begin_phase(writer, copy->opcode);
        return;
    case DXBC_OP_DCL_GLOBALFLAGS:
        copy->controls &= EARLY_TESTS;
        break;
    case DXBC_OP_DCL_TESSELLATOR_PARTITIONING:
        copy->controls =
            copy->controls == POWER_OF_TWO_PARTITIONING ? INTEGER_PARTITIONING : copy->controls;
        break;
    case DXBC_OP_DCL_UAV_TYPED:
    case DXBC_OP_DCL_UAV_RAW:
    case DXBC_OP_DCL_UAV_STRUCTURED:
    case DXBC_OP_DCL_RESOURCE_RAW:
    case DXBC_OP_DCL_RESOURCE_STRUCTURED:
        declare_view(writer, copy);
        break;
    default:
        if (copy->operand_count)
            writer_move_operand(writer, copy->operands);
    }
    writer_add(writer, copy, 0);
}

static bool is_translated(const struct dxbc_instruction *instruction)
{
    const struct dxbc_operand *operands = instruction->operands;
    switch (instruction->opcode) {
    case DXBC_OP_IMUL:
    case DXBC_OP_UMUL:
        return operands[0].type == DXBC_REGISTER_NULL;
    case DXBC_OP_EVAL_CENTROID:
    case DXBC_OP_EVAL_SAMPLE_INDEX:
        return operands[1].type == DXBC_REGISTER_INPUT && !operands[1].relative[0] &&
               !operands[1].is_negated && !operands[1].is_absolute;
    case DXBC_OP_RESINFO:
        return !(instruction->controls & 1);
    case DXBC_OP_CALL:
    case DXBC_OP_CALLC:
    case DXBC_OP_LABEL:
    case DXBC_OP_FCALL:
    case DXBC_OP_UADDC:
    case DXBC_OP_USUBB:
        return false;
    default:
        return instruction->opcode < DXBC_OP_DADD || instruction->opcode == DXBC_OP_DCL_GSINSTANCES;
    }
}

static bool refuse_instruction(struct job *job, uint32_t opcode)
{
    static const char *const names[] = {
#define X(name, form) #name,
        DXBC_OPCODES(X)
#undef X
    };
    char name[48] = "an unknown instruction";
    for (size_t i = 0; opcode < DXBC_OPCODE_COUNT && (!i || name[i - 1]); i++)
        name[i] = (char)tolower(names[opcode][i]);
    return job_refuse(job, "The shader uses %s%s, which libvkd3d-shader does not translate.", name,
                      opcode == DXBC_OP_IMUL || opcode == DXBC_OP_UMUL ? " for its high half"
                      : opcode == DXBC_OP_RESINFO                      ? "_rcpFloat"
                                                                       : "");
}

// The token that holds a texel's offsets, or 0.
static uint32_t find_offsets(const struct dxbc *shader, const struct dxbc_instruction *instruction)
{
    const dxbc_word *tokens = shader->tokens + instruction->place;
    for (uint32_t i = 1; i < instruction->length && tokens[i - 1] & EXTENDED; i++)
        if ((tokens[i] & 63) == 1)
            return tokens[i] & ~EXTENDED;
    return 0;
}

static void write_code(struct writer *writer, struct dxbc_instruction *copy)
{
    uint32_t offsets = find_offsets(&writer->job->shader, copy);
    struct plain_mark mark = {writer->plain->instruction_count++, copy->opcode, copy->controls,
                              .input = copy->operands[1]};
    for (uint32_t i = 0; i < 3; i++)
        mark.offsets[i] = (int32_t)(offsets << (19 - 4 * i)) >> 28;
    const struct dxbc_slot *slot = writer_slot_of(writer, &copy->operands[1]);
    begin_code(writer);
    write_mark(writer, mark);
    for (uint32_t i = 0; i < copy->operand_count; i++)
        writer_move_operand(writer, &copy->operands[i]);
    respell(writer, copy, offsets, slot);
}

static void plan_files(const struct job *job, struct plain_file files[3])
{
    const struct dxbc_declarations *declared = &job->declared;
    enum dxbc_stage stage = job->shader.stage;
    for (size_t side = 0; side < 3; side++)
        for (uint32_t i = 0; i < job->signatures[side].count; i++)
            if (job->signatures[side].elements[i].place < PLAIN_REGISTER_LIMIT)
                files[side].registers |= 1U << job->signatures[side].elements[i].place;
    files[DXBC_INPUTS].vertices = job_input_vertices(job);
    if (stage == DXBC_HULL) {
        files[DXBC_OUTPUTS].vertices = declared->output_control_points;
        files[DXBC_PATCH_CONSTANTS].is_indexed = true;
    }
}

static void wrap(struct writer *writer)
{
    struct bytes inputs = {0};
    struct dxbc_signature signature = {1, {{"INPUT", .type = VALUE_F32, .mask = 15, .used = 15}}};
    dxbc_write_signature(&inputs, &signature, false);
    writer->tokens.items[1] = (uint32_t)writer->tokens.count;
    struct dxbc_chunk chunks[] = {
        {"ISGN", inputs.data, (uint32_t)inputs.size},
        {"SHEX", (const uint8_t *)writer->tokens.items,
         (uint32_t)(writer->tokens.count * sizeof(uint32_t))},
    };
    dxbc_write(&writer->plain->container, chunks, ARRAY_COUNT(chunks));
    bytes_release(&inputs);
}

bool plain_make(struct job *job, struct plain *plain)
{
    struct writer writer = {.job = job, .plain = plain};
    plan_files(job, plain->files);
    if (job->declared.has_interfaces)
        return job_refuse(job, "The shader has class interfaces, which libvkd3d-shader does not "
                               "translate.");
    words_append(&writer.tokens, (const uint32_t[]){job->shader.tokens[0], 0}, 2);
    for (struct dxbc_instruction each = {0};
         !job->problem->size && dxbc_next(&job->shader, &each);) {
        struct dxbc_instruction copy = each;
        if (!is_translated(&each))
            refuse_instruction(job, each.opcode);
        else if (dxbc_is_declaration(&each))
            declare(&writer, &copy);
        else
            write_code(&writer, &copy);
    }
    if (job->shader.stage == DXBC_HULL && !writer.phase)
        pass_points_on(&writer);
    wrap(&writer);
    VECTOR_RELEASE(&writer.tokens);
    return !job->problem->size;
}
