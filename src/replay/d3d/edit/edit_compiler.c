// An edit's file as bytecode. HLSL is compiled as the old shader was, where that is known.
#include "replay/d3d/edit/plan.h"

#include <ctype.h>
#include <d3dcompiler.h>
#include <inttypes.h>
#include <stdio.h>

#include "replay/d3d/pipeline/listing.h"

// Serves the files that the old shader included.
struct includer {
    ID3DInclude face; // first, so that each leads to the other
    struct replay *replay;
    const struct object *old;
};

typedef VECTOR(D3D_SHADER_MACRO) macro_list;

static HRESULT WINAPI open_include(ID3DInclude *face, D3D_INCLUDE_TYPE type, const char *name,
                                   const void *parent, const void **data, UINT *size)
{
    (void)type, (void)parent;
    const struct includer *includer = (const struct includer *)face;
    VECTOR_EACH(step, &includer->old->shader.includes) {
        const struct dsD3DInclude *given = step_given(includer->replay, *step);
        if (!given || !given->name || !given->text || strcmp(given->name, name))
            continue;
        *data = given->text;
        *size = (UINT)strlen(given->text);
        return S_OK;
    }
    return E_FAIL;
}

static HRESULT WINAPI close_include(ID3DInclude *face, const void *data)
{
    (void)face, (void)data;
    return S_OK;
}

static const char *copy_text(struct plan *plan, const char *text)
{
    return arena_copy(&plan->arena, text ?: "", strlen(text ?: ""));
}

// From lines of "#define NAME VALUE". The list is ended by an empty macro.
static void read_macros(struct plan *plan, const char *lines, macro_list *macros)
{
    for (const char *at = lines; (at = strstr(at, "#define "));) {
        at += strlen("#define ");
        size_t name = strcspn(at, " \n"), line = strcspn(at, "\n");
        size_t value = MINIMUM(name + 1, line);
        VECTOR_PUSH(macros, (D3D_SHADER_MACRO){arena_copy(&plan->arena, at, name),
                                               arena_copy(&plan->arena, at + value, line - value)});
        at += line;
    }
    VECTOR_PUSH(macros, (D3D_SHADER_MACRO){0});
}

static bool has_function(const char *text, const char *name)
{
    size_t length = strlen(name);
    for (const char *at = text; length && (at = strstr(at, name)); at++)
        if ((at == text || !(isalnum((unsigned char)at[-1]) || at[-1] == '_')) &&
            at[length + strspn(at + length, " \t\n")] == '(')
            return true;
    return false;
}

static bool refuse(const struct edit *edit, ID3DBlob *messages, struct error *error)
{
    const char *text = messages ? ID3D10Blob_GetBufferPointer(messages) : "";
    size_t size = messages ? strnlen(text, ID3D10Blob_GetBufferSize(messages)) : 0;
    while (size && text[size - 1] == '\n')
        size--;
    bool is_named = size >= strlen(edit->name) && !strncmp(text, edit->name, strlen(edit->name));
    // It reports much that it lacks as a mistake in the text.
    return FAIL(error, ERROR_BAD_EDIT,
                "%s%s%.*s\nWine's compiler takes only a part of HLSL: Wine 8's has no compute "
                "shaders, and no functions but the entry point. If the text is right, compile it "
                "with fxc, and give the file of bytecode.",
                is_named ? "" : edit->name, is_named ? "" : ": ", (int)MINIMUM(size, 500), text);
}

static bool compile(struct plan *plan, const struct edit *edit, const struct object *old,
                    const struct dsD3DSource *source, struct bytes *code)
{
    static ID3DIncludeVtbl methods = {open_include, close_include};
    struct error *error = plan->replay->error;
    __typeof__(D3DCompile) *run = listing_find_function("D3DCompile");
    if (!run)
        return FAIL(error, ERROR_UNSUPPORTED,
                    "This Wine has no d3dcompiler_47.dll, so HLSL cannot be compiled. Give a file "
                    "of bytecode.");
    macro_list macros = {0};
    read_macros(plan, source->defines, &macros);
    struct includer includer = {{&methods}, plan->replay, old};
    ID3DBlob *made = NULL, *messages = NULL;
    HRESULT result =
        run(source->text, edit->source_size, source->name, macros.items, &includer.face,
            source->entry, source->target, source->flags, 0, &made, &messages);
    bool worked = (SUCCEEDED(result) && made) || refuse(edit, messages, error);
    if (worked) {
        code->size = ID3D10Blob_GetBufferSize(made);
        code->data = arena_copy(&plan->arena, ID3D10Blob_GetBufferPointer(made), code->size);
    }
    RELEASE(made);
    RELEASE(messages);
    VECTOR_RELEASE(&macros);
    return worked;
}

// As if the program had compiled it. NULL if the capture is damaged.
static const struct dsD3DSource *describe(struct plan *plan, const struct edit *edit,
                                          const struct object *old, const char *text)
{
    const struct dsD3DSource *known = &(struct dsD3DSource){0};
    if (old->shader.source && !(known = step_given(plan->replay, old->shader.source)))
        return NULL;
    char target[32];
    (void)snprintf(target, sizeof(target), "%cs_%" PRIu32 "_%" PRIu32,
                   *listing_stage_name(edit->subject), MAXIMUM(old->shader.code.major, 4),
                   old->shader.code.minor);
    struct dsD3DSource source = {
        .name = edit->name,
        .entry = known->entry && has_function(text, known->entry) ? copy_text(plan, known->entry)
                                                                  : "main",
        .target = copy_text(plan, target),
        .flags = known->flags,
        .defines = copy_text(plan, known->defines),
        .text = text,
    };
    return arena_copy(&plan->arena, &source, sizeof(source));
}

bool compiler_take(struct plan *plan, const struct edit *edit, const struct object *old,
                   struct dxbc *code, const struct step **source)
{
    // By `enum dxbc_stage`.
    static const uint32_t stages[DXBC_STAGE_COUNT] = {
        EDIT_STAGE_FRAGMENT,     EDIT_STAGE_VERTEX,          EDIT_STAGE_GEOMETRY,
        EDIT_STAGE_TESS_CONTROL, EDIT_STAGE_TESS_EVALUATION, EDIT_STAGE_COMPUTE,
    };
    struct error *error = plan->replay->error, flaw = {0};
    const char *file = plan->edits.sources + edit->source_start;
    struct bytes bytecode = {(uint8_t *)file, .size = edit->source_size};
    *source = NULL;
    if (!strncmp(file, "\x03\x02\x23\x07", 4))
        return FAIL(error, ERROR_BAD_EDIT,
                    "%s: it is SPIR-V, and Direct3D takes HLSL or its own bytecode.", edit->name);
    if (strncmp(file, "DXBC", 4)) {
        struct step step = {.method = METHOD_dsD3DSource, .given = describe(plan, edit, old, file)};
        if (!step.given || !compile(plan, edit, old, step.given, &bytecode))
            return false;
        *source = arena_copy(&plan->arena, &step, sizeof(step));
    }
    if (!dxbc_open(code, bytecode.data, bytecode.size, &flaw) || !code->tokens)
        return FAIL(error, ERROR_BAD_EDIT, "%s: %s", edit->name,
                    flaw.code ? flaw.message : "it holds no code of shader model 4 or 5.");
    return stages[code->stage] == edit->subject ||
           FAIL(error, ERROR_BAD_EDIT, "%s: it is a %s shader, and the edit is of a %s shader.",
                edit->name, listing_stage_name(stages[code->stage]),
                listing_stage_name(edit->subject));
}
