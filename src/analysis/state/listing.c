#include "analysis/state/listing.h"

#include <spirv-tools/libspirv.h>
#include <spirv_cross_c.h>
#include <string.h>

#include "shader/source/source_map.h"

static void find_embedded(const uint32_t *words, size_t count, struct listing *listing)
{
    struct source_map *map = source_map_of_texts(words, count);
    VECTOR_EACH(each, &map->files) {
        struct listing_file file = {0};
        bytes_print(&file.name, "%s", each->name);
        bytes_print(&file.text, "%s", each->text);
        if (each == map->files.items)
            listing->main = file;
        else
            VECTOR_PUSH(&listing->includes, file);
    }
    source_map_destroy(map);
}

// One module may have an entry point of the same name for each of several stages.
static void choose_entry(spvc_compiler compiler, const struct state_node *shader)
{
    static const struct {
        const char *stage;
        SpvExecutionModel model;
    } models[] = {
        {"vertex", SpvExecutionModelVertex},
        {"tess_control", SpvExecutionModelTessellationControl},
        {"tess_evaluation", SpvExecutionModelTessellationEvaluation},
        {"geometry", SpvExecutionModelGeometry},
        {"fragment", SpvExecutionModelFragment},
        {"compute", SpvExecutionModelGLCompute},
    };
    const struct state_node *named = node_child(shader, "entry");
    const spvc_entry_point *entries = NULL;
    size_t count = 0;
    spvc_compiler_get_entry_points(compiler, &entries, &count);
    for (size_t i = 0; i < count; i++) {
        bool suits = !named || !strcmp(entries[i].name, named->data);
        ARRAY_EACH(each, models)
            suits &=
                !strcmp(each->stage, shader->name) == (each->model == entries[i].execution_model);
        if (suits)
            spvc_compiler_set_entry_point(compiler, entries[i].name, entries[i].execution_model);
    }
}

// SPIRV-Cross trusts its input, so the module must be valid.
static void decompile(const uint32_t *words, size_t count, const struct state_node *shader,
                      struct bytes *out)
{
    spvc_context context;
    spvc_parsed_ir parsed;
    spvc_compiler compiler;
    spvc_compiler_options options;
    const char *text;
    if (spvc_context_create(&context))
        return;
    if (!spvc_context_parse_spirv(context, words, count, &parsed) &&
        !spvc_context_create_compiler(context, SPVC_BACKEND_GLSL, parsed,
                                      SPVC_CAPTURE_MODE_TAKE_OWNERSHIP, &compiler) &&
        !spvc_compiler_create_compiler_options(compiler, &options)) {
        choose_entry(compiler, shader);
        spvc_compiler_options_set_uint(options, SPVC_COMPILER_OPTION_GLSL_VERSION, 450);
        spvc_compiler_options_set_bool(options, SPVC_COMPILER_OPTION_GLSL_ES, SPVC_FALSE);
        spvc_compiler_options_set_bool(options, SPVC_COMPILER_OPTION_GLSL_VULKAN_SEMANTICS,
                                       SPVC_TRUE);
        if (!spvc_compiler_install_compiler_options(compiler, options) &&
            !spvc_compiler_compile(compiler, &text))
            bytes_print(out, "%s", text);
    }
    spvc_context_destroy(context);
}

static bool is_valid(spv_context tools, const uint32_t *words, size_t count)
{
    spv_validator_options options = spvValidatorOptionsCreate();
    spvValidatorOptionsSetSkipBlockLayout(options, true);
    bool valid = !spvValidateWithOptions(tools, options, &(spv_const_binary_t){words, count}, NULL);
    spvValidatorOptionsDestroy(options);
    return valid;
}

static void disassemble(spv_context tools, const uint32_t *words, size_t count, struct bytes *out)
{
    spv_text text = NULL;
    if (spvBinaryToText(tools, words, count,
                        SPV_BINARY_TO_TEXT_OPTION_INDENT | SPV_BINARY_TO_TEXT_OPTION_FRIENDLY_NAMES,
                        &text, NULL))
        bytes_print(out, "; This module of %zu words is not SPIR-V that can be read.\n", count);
    else
        bytes_print(out, "%.*s", (int)text->length, text->str);
    spvTextDestroy(text);
}

// A node's data has a NUL after it, which stands for each text that is missing.
static const char *take_text(const struct state_node *code, size_t *at)
{
    const char *text = (const char *)code->data + *at;
    *at = MINIMUM(*at + strlen(text) + 1, code->size);
    return text;
}

static void unpack(const struct state_node *code, bool disassembles, struct listing *listing)
{
    size_t at = 0;
    listing->language = take_text(code, &at);
    const char *disassembly = take_text(code, &at);
    if (disassembles)
        bytes_print(&listing->disassembly, "%s", disassembly);
    if (at == code->size) {
        listing->origin = "disassembly";
        bytes_print(&listing->main.text, "%s", disassembly);
    }
    for (bool is_main = true; at < code->size; is_main = false) {
        struct listing_file file = {0};
        bytes_print(&file.name, "%s", take_text(code, &at));
        bytes_print(&file.text, "%s", take_text(code, &at));
        if (is_main)
            listing->main = file;
        else
            VECTOR_PUSH(&listing->includes, file);
    }
}

void listing_make(const struct state_node *code, bool disassembles, struct listing *listing)
{
    listing->origin = "program";
    if (code->kind == TREE_LISTING) {
        unpack(code, disassembles, listing);
        return;
    }
    if (code->kind != TREE_SPIRV) {
        bytes_print(&listing->main.text, "%s", (const char *)code->data);
        return;
    }
    size_t count = code->size / sizeof(uint32_t);
    find_embedded(code->data, count, listing);
    listing->origin = "embedded";
    spv_context tools = spvContextCreate(SPV_ENV_UNIVERSAL_1_6);
    if (!listing->main.text.size && is_valid(tools, code->data, count)) {
        listing->origin = "decompiled";
        decompile(code->data, count, code->parent, &listing->main.text);
    }
    if (!listing->main.text.size) {
        listing->origin = "disassembly";
        disassemble(tools, code->data, count, &listing->main.text);
    }
    if (disassembles)
        disassemble(tools, code->data, count, &listing->disassembly);
    spvContextDestroy(tools);
}

void listing_release(struct listing *listing)
{
    VECTOR_PUSH(&listing->includes, listing->main);
    VECTOR_EACH(file, &listing->includes) {
        bytes_release(&file->name);
        bytes_release(&file->text);
    }
    VECTOR_RELEASE(&listing->includes);
    bytes_release(&listing->disassembly);
    *listing = (struct listing){0};
}
