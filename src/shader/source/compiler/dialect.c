// What drivers take and glslang does not, put in words that it does.
#include <string.h>

#include "base/hash.h"
#include "base/map.h"
#include "shader/source/compiler/unit.h"

// Names that extensions gave to what later became GLSL's own, and built-ins that glslang cannot
// translate. They give way to a shader's own declaration. Noise is 0, as GLSL 4.40 defines it.
static const struct replacement {
    const char *old, *new;
} replacements[] = {
    {"ftransform", "drawscope_ftransform"},
    {"noise1", "drawscope_noise1"},
    {"noise2", "drawscope_noise2"},
    {"noise3", "drawscope_noise3"},
    {"noise4", "drawscope_noise4"},
    {"gl_InstanceIDARB gl_InstanceIDEXT gl_InstanceIDNV", "gl_InstanceID"},
    {"samplerExternalOES", "sampler2D"},
    {"GL_AMD_vertex_shader_layer GL_AMD_vertex_shader_viewport_index",
     "GL_ARB_shader_viewport_layer_array"},
    {"GL_AMD_shader_stencil_export", "GL_ARB_shader_stencil_export"},
    {"gl_FragStencilRefAMD", "gl_FragStencilRefARB"},
};

// These have a meaning only in the latest version.
static const struct replacement modern_replacements[] = {
    {"gl_FragDepthEXT", "gl_FragDepth"},
    {"textureQueryLOD", "textureQueryLod"},
    {"texture1DArray texture2DArray shadow2DEXT shadow1DArray shadow2DArray", "texture"},
    {"shadow2DProjEXT", "textureProj"},
    {"texture1DArrayLod texture2DArrayLod shadow1DArrayLod texture2DLodEXT textureCubeLodEXT",
     "textureLod"},
    {"texture2DProjLodEXT", "textureProjLod"},
    {"texture1DGrad texture2DGrad texture3DGrad textureCubeGrad texture2DGradEXT "
     "textureCubeGradEXT",
     "textureGrad"},
    {"texture2DProjGradEXT", "textureProjGrad"},
    {"texelFetch1D texelFetch2D texelFetch3D texelFetch2DRect texelFetch1DArray texelFetch2DArray "
     "texelFetchBuffer",
     "texelFetch"},
    {"texelFetch1DOffset texelFetch2DOffset texelFetch3DOffset texelFetch2DRectOffset "
     "texelFetch1DArrayOffset texelFetch2DArrayOffset",
     "texelFetchOffset"},
    {"textureSize1D textureSize2D textureSize3D textureSizeCube textureSize2DRect "
     "textureSize1DArray textureSize2DArray textureSizeBuffer",
     "textureSize"},
    {"truncate", "trunc"},
    {"texture4", "textureGather"},
    {"atomicCounterAddARB", "atomicCounterAdd"},
    {"atomicCounterSubtractARB", "atomicCounterSubtract"},
    {"atomicCounterMinARB", "atomicCounterMin"},
    {"atomicCounterMaxARB", "atomicCounterMax"},
    {"atomicCounterAndARB", "atomicCounterAnd"},
    {"atomicCounterOrARB", "atomicCounterOr"},
    {"atomicCounterXorARB", "atomicCounterXor"},
    {"atomicCounterExchangeARB", "atomicCounterExchange"},
    {"atomicCounterCompSwapARB", "atomicCounterCompSwap"},
};

static const char macros[] =
    "#define drawscope_ftransform() (gl_ModelViewProjectionMatrix * gl_Vertex)\n"
    "#define drawscope_noise1(x) 0.0\n"
    "#define drawscope_noise2(x) vec2(0.0)\n"
    "#define drawscope_noise3(x) vec3(0.0)\n"
    "#define drawscope_noise4(x) vec4(0.0)\n";

// Plain names in early versions, which later ones reserve.
static const char late_keywords[] =
    "active buffer coherent common filter flat layout noperspective partition patch precise "
    "readonly resource restrict sample shared smooth subroutine superp writeonly centroid "
    "invariant precision";

// They give a texel, by GL_DEPTH_TEXTURE_MODE, where glslang gives one number four times. Negating
// them twice marks them for finish.c.
static const char legacy_comparisons[] =
    "shadow1D shadow2D shadow1DProj shadow2DProj shadow1DLod shadow2DLod shadow1DProjLod "
    "shadow2DProjLod shadow2DRect shadow2DRectProj shadow1DGradARB shadow2DGradARB "
    "shadow1DProjGradARB shadow2DProjGradARB shadow1DArray shadow2DArray shadow1DArrayLod";

struct adaptation {
    const struct source_request *request;
    bool is_modern;
    struct map declared; // the names that the shader declares, by hash
    struct writer writer;
    VECTOR(const char *) closings; // what follows each bracket that is open
};

static uint64_t key_of(const struct token *name)
{
    return hash_bytes(name->text, (size_t)name->size);
}

static void find_declarations(const token_list *tokens, struct map *declared)
{
    for (const struct token *token = tokens->items + 1; token < tokens->items + tokens->count;
         token++)
        if (token->kind == TOKEN_NAME && token[-1].kind == TOKEN_NAME &&
            token_is_among(token + 1, "( ) [ ; , =") &&
            !token_is_among(token - 1, "return else do"))
            map_set(declared, key_of(token), (void *)token);
}

static const char *find_among(const struct replacement *all, size_t count, const struct token *name)
{
    for (const struct replacement *each = all; each < all + count; each++)
        if (token_is_among(name, each->old))
            return each->new;
    return NULL;
}

// NULL if the name stays.
static const char *replacement_of(const struct adaptation *adaptation, const struct token *name)
{
    const char *found = find_among(replacements, ARRAY_COUNT(replacements), name);
    if (!found && adaptation->is_modern)
        found = find_among(modern_replacements, ARRAY_COUNT(modern_replacements), name);
    return found;
}

static void put_name(struct adaptation *adaptation, const struct token *name)
{
    struct bytes *out = adaptation->writer.out;
    bool is_own = map_get(&adaptation->declared, key_of(name));
    const char *replacement = is_own ? NULL : replacement_of(adaptation, name);
    const struct source_constant *limit = !is_own && token_starts_with(name, "gl_M")
                                              ? unit_constant(adaptation->request, name)
                                              : NULL;
    // A keyword is followed by another word.
    if (name[1].kind != TOKEN_NAME && token_is_among(name, late_keywords) &&
        (is_own || !token_is_among(name, "layout shared subroutine")))
        bytes_print(out, UNIT_KEPT_PREFIX "%.*s ", name->size, name->text);
    else if (replacement)
        bytes_print(out, "%s ", replacement);
    else if (limit)
        bytes_print(out, "(%d) ", limit->value);
    else
        writer_put(&adaptation->writer, name);
}

// Returns the last token that it took.
static const struct token *put_tokens(struct adaptation *adaptation, const struct token *token)
{
    struct bytes *out = adaptation->writer.out;
    if (token_is(token, "unsigned") && token_is(token + 1, "int")) {
        bytes_print(out, "uint ");
        return token + 1;
    }
    if (token_is(token, "varying") && token_is_among(token + 1, "in out"))
        return token;
    if (token_is(token, "varying") && adaptation->request->stage == SpvExecutionModelGeometry) {
        bytes_print(out, "out ");
        return token;
    }
    if (token_is_among(token, legacy_comparisons) && token_is(token + 1, "(") &&
        !map_get(&adaptation->declared, key_of(token))) {
        bytes_print(out, "(- -%s(", replacement_of(adaptation, token) ? "vec4" : "");
        put_name(adaptation, token);
        bytes_print(out, "(");
        VECTOR_PUSH(&adaptation->closings, ")) ");
        return token + 1;
    }
    if (token->kind == TOKEN_NAME)
        put_name(adaptation, token);
    else
        writer_put(&adaptation->writer, token);
    if (token_is(token, "("))
        VECTOR_PUSH(&adaptation->closings, "");
    else if (token_is(token, ")") && adaptation->closings.count)
        bytes_print(out, "%s", adaptation->closings.items[--adaptation->closings.count]);
    return token;
}

static void put_extension(const struct adaptation *adaptation, const struct token *directive,
                          struct bytes *head)
{
    static const char start[] = "extension ";
    if (!token_starts_with(directive, start))
        return;
    const char *text = directive->text + strlen(start);
    struct token name = {TOKEN_NAME, text, (int)strcspn(text, " :\n"), 0};
    const char *replacement = replacement_of(adaptation, &name);
    bytes_print(head, "#extension %.*s : enable\n",
                replacement ? (int)strlen(replacement) : name.size, replacement ?: name.text);
}

static uint32_t count_lines(const struct bytes *text)
{
    uint32_t count = 0;
    for (size_t i = 0; i < text->size; i++)
        count += text->data[i] == '\n';
    return count;
}

uint32_t unit_adapt(struct unit *unit, const char *version, uint32_t least_base)
{
    struct bytes plain = {0}, lowered = {0}, body = {0}, *head = &unit->adapted;
    struct adaptation adaptation = {.request = unit->request,
                                    .is_modern = strtol(version, NULL, 10) != unit->version,
                                    .writer.out = &body};
    subroutines_lower(unit, &plain);
    fetch_lower(unit, (const char *)plain.data, &lowered);
    // Only once glslang has refused the shader as it is.
    if (adaptation.is_modern) {
        struct bytes given = lowered;
        lowered = (struct bytes){0};
        arrays_lower(unit, (const char *)given.data, &lowered);
        bytes_release(&given);
    }
    token_list tokens = {0};
    tokens_read((const char *)lowered.data, &tokens);
    find_declarations(&tokens, &adaptation.declared);
    head->size = 0;
    bytes_print(head, "#version %s\n", version);
    for (const struct token *token = tokens.items; token->kind != TOKEN_END; token++) {
        writer_move_to(&adaptation.writer, token->line);
        if (token->kind == TOKEN_DIRECTIVE)
            put_extension(&adaptation, token, head);
        else
            token = put_tokens(&adaptation, token);
    }
    bytes_print(head, "%s", macros);
    bytes_print(&body, "\n");
    struct writer padding = {head, count_lines(head)};
    unit->base = MAXIMUM(least_base, padding.lines_ended);
    writer_move_to(&padding, unit->base + 1);
    bytes_print(head, "%s", body.data);
    uint32_t last = unit->base + MAXIMUM(unit->line_count, adaptation.writer.lines_ended + 1);
    VECTOR_RELEASE(&tokens);
    VECTOR_RELEASE(&adaptation.closings);
    map_release(&adaptation.declared);
    bytes_release(&plain);
    bytes_release(&lowered);
    bytes_release(&body);
    return last;
}
