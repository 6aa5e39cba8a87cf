#include "replay/d3d/pipeline/listing.h"

#include <d3dcompiler.h>
#include <float.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/hash.h"
#include "replay/d3d/step.h"

void *listing_find_function(const char *name)
{
    static HMODULE compiler;
    compiler = compiler ?: LoadLibraryA("d3dcompiler_47.dll");
    return compiler ? (void *)GetProcAddress(compiler, name) : NULL;
}

const char *listing_stage_name(uint32_t stage)
{
    static const char *const names[] = {"vertex", "hull", "domain", "geometry", "pixel", "compute"};
    return names[stage];
}

static bool moves(const struct dxbc_instruction *instruction)
{
    return instruction->opcode == DXBC_OP_MOV || instruction->opcode == DXBC_OP_MOVC ||
           instruction->opcode == DXBC_OP_SWAPC;
}

// In as few digits as give it again, and never so that it looks like an integer.
static void print_float(float number, struct bytes *text)
{
    char digits[32];
    for (int count = FLT_DIG; count <= FLT_DECIMAL_DIG; count++) {
        (void)snprintf(digits, sizeof(digits), "%.*g", count, number);
        if (strtof(digits, NULL) == number)
            break;
    }
    bytes_print(text, "%s%s", digits, strpbrk(digits, ".e") ? "" : ".0");
}

static void print_immediate(const struct dxbc_operand *operand, struct bytes *text)
{
    for (uint32_t i = 0; i < operand->components; i++) {
        uint32_t bits = operand->values[i], exponent = bits >> 23 & 0xff;
        float number;
        memcpy(&number, &bits, sizeof(number));
        bytes_print(text, "%s", i ? ", " : "");
        if (bits == 0x80000000 || (exponent == 0xff && bits < 0xff800001))
            bytes_print(text, "0x%08x", bits);
        else if (!exponent || exponent == 0xff)
            bytes_print(text, "%d", (int32_t)bits);
        else
            print_float(number, text);
    }
}

// Wine gives 0.25 as 2.50000000e-01.
static void print_shortened(const char *line, struct bytes *text)
{
    enum {
        DECIMALS = 8
    };
    static const char digits[] = "0123456789";
    for (const char *point = line; (point = strchr(point, '.')); point++) {
        if (point == line || !strchr(digits, point[-1]) || strspn(point + 1, digits) != DECIMALS ||
            point[DECIMALS + 1] != 'e')
            continue;
        char *end;
        bytes_print(text, "%.*s", (int)(point - 1 - line), line);
        print_float(strtof(point - 1, &end), text);
        line = end;
    }
    bytes_print(text, "%s\n", line);
}

// Wine has Direct3D 9's names for some instructions. Returns the rest of the line.
static const char *print_name(const char *line, struct bytes *text)
{
    static const char *const names[][2] = {
        {"breakp", "breakc"}, {"continuep", "continuec"}, {"retp", "retc"},
        {"dsx", "deriv_rtx"}, {"dsy", "deriv_rty"},       {"texkill", "discard"},
    };
    const char *name = line + strspn(line, " ");
    size_t length = strcspn(name, "_ ");
    ARRAY_EACH(pair, names) {
        if (strlen((*pair)[0]) == length && !strncmp(name, (*pair)[0], length)) {
            bytes_print(text, "%.*s%s", (int)(name - line), line, (*pair)[1]);
            return name + length;
        }
    }
    return line;
}

// A move has no type, and Wine prints its numbers as floats, so that 1 is 1.4e-45 and -1 is a NaN.
static void print_line(const struct dxbc *code, struct dxbc_instruction *move, const char *line,
                       struct bytes *text)
{
    const char *name = line + strspn(line, " ");
    bool is_move = !strncmp(name, "mov", strlen("mov")) || !strncmp(name, "swapc", strlen("swapc"));
    while (is_move && (is_move = dxbc_next(code, move)) && !moves(move))
        continue;
    for (uint32_t i = 0; is_move && i < move->operand_count; i++) {
        const char *start =
            move->operands[i].type == DXBC_REGISTER_IMMEDIATE ? strstr(line, "l(") : NULL;
        if (!start)
            continue;
        bytes_print(text, "%.*sl(", (int)(start - line), line);
        print_immediate(&move->operands[i], text);
        line = start + strlen("l(");
        for (unsigned depth = 0; *line && (*line != ')' || depth); line++)
            depth += (*line == '(') - (*line == ')');
    }
    print_shortened(line, text);
}

static void print_lines(const struct dxbc *code, ID3DBlob *blob, struct bytes *text)
{
    char *whole = memory_copy(ID3D10Blob_GetBufferPointer(blob), ID3D10Blob_GetBufferSize(blob));
    struct dxbc_instruction move = {0};
    for (char *line = whole, *end; *line; line = end) {
        end = line + strcspn(line, "\n");
        if (*end)
            *end++ = 0;
        print_line(code, &move, print_name(line, text), text);
    }
    free(whole);
}

void listing_disassemble(const struct object *shader, struct bytes *text)
{
    __typeof__(D3DDisassemble) *disassemble = listing_find_function("D3DDisassemble");
    ID3DBlob *blob = NULL;
    if (disassemble && shader->shader.code.tokens &&
        SUCCEEDED(disassemble(shader->bytecode, shader->bytecode_size, 0, NULL, &blob)) && blob)
        print_lines(&shader->shader.code, blob, text);
    else
        bytes_print(text, "// These %zu bytes cannot be disassembled.\n", shader->bytecode_size);
    RELEASE(blob);
}

static void append(struct bytes *texts, const char *text)
{
    bytes_append(texts, text ?: "", strlen(text ?: "") + 1);
}

// Reflection and debug information change nothing that is drawn.
static void write_digest(const struct object *shader, struct tree *tree)
{
    const struct dxbc *code = &shader->shader.code;
    struct dxbc_chunk inputs = dxbc_find_chunk(code, "ISGN"),
                      outputs = dxbc_find_chunk(code, "OSGN");
    uint64_t hashes[] = {
        code->tokens ? hash_bytes(code->tokens, code->token_count * sizeof(*code->tokens))
                     : hash_bytes(shader->bytecode, shader->bytecode_size),
        hash_bytes(inputs.data, inputs.size),
        hash_bytes(outputs.data, outputs.size),
    };
    tree_digest(tree, "source", 0, hashes, sizeof(hashes));
}

bool listing_write(struct replay *replay, const struct object *shader, struct tree *tree)
{
    if (pipeline_is_brief(tree->detail)) {
        write_digest(shader, tree);
        return true;
    }
    const struct dsD3DSource *source = NULL;
    if (shader->shader.source && !(source = step_given(replay, shader->shader.source)))
        return false;
    struct bytes texts = {0};
    append(&texts, source ? "hlsl" : "dxbc");
    listing_disassemble(shader, &texts);
    append(&texts, "");
    bool worked = true;
    if (source) {
        append(&texts, source->name);
        append(&texts, source->text);
        VECTOR_EACH(step, &shader->shader.includes) {
            const struct dsD3DInclude *include = worked ? step_given(replay, *step) : NULL;
            worked = include;
            append(&texts, include ? include->name : NULL);
            append(&texts, include ? include->text : NULL);
        }
        tree_words(tree, "entry", TREE_INCIDENTAL, "%s", source->entry ?: "");
        if (source->defines && *source->defines)
            tree_add(tree, TREE_WORDS, "defines", TREE_USUAL, source->defines,
                     strlen(source->defines));
    }
    tree_add(tree, TREE_LISTING, "source", 0, texts.data, texts.size);
    bytes_release(&texts);
    return worked;
}
