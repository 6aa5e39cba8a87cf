#include "replay/d3d/pipeline/listing.h"

#include <d3dcompiler.h>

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

void listing_disassemble(const struct object *shader, struct bytes *text)
{
    __typeof__(D3DDisassemble) *disassemble = listing_find_function("D3DDisassemble");
    ID3DBlob *blob = NULL;
    if (disassemble && shader->shader.code.tokens &&
        SUCCEEDED(disassemble(shader->bytecode, shader->bytecode_size, 0, NULL, &blob)) && blob)
        bytes_print(text, "%.*s", (int)ID3D10Blob_GetBufferSize(blob),
                    (const char *)ID3D10Blob_GetBufferPointer(blob));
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
    struct dxbc_chunk inputs = dxbc_find_chunk(code, "ISGN"), outputs = dxbc_find_chunk(code, "OSGN");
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
