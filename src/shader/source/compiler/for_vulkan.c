#include <glslang/Include/glslang_c_interface.h>
#include <glslang/Public/resource_limits_c.h>
#include <spirv-tools/libspirv.h>
#include <stdlib.h>
#include <string.h>
#include <vulkan/vulkan_core.h>

#include "shader/source/compiler/compiler.h"

// glslang's lines are like "ERROR: 0:12: 'x' : undeclared identifier".
static void add_problems(const char *file, const char *log, struct bytes *problems)
{
    static const char mark[] = "ERROR: ";
    for (const char *line = log; line && *line; line += strcspn(line, "\n"), line += !!*line) {
        if (strncmp(line, mark, strlen(mark)))
            continue;
        const char *text = line + strlen(mark);
        size_t digits = strspn(text, "0123456789"), size = strcspn(text, "\n");
        bool has_line = digits && text[digits] == ':';
        if (memmem(text, size, "compilation terminated", strlen("compilation terminated")) ||
            (digits && !has_line))
            continue;
        while (size && text[size - 1] == ' ')
            size--;
        bytes_print(problems, "%s%s%s%.*s", problems->size ? "\n" : "", file, has_line ? "" : ": ",
                    (int)(size - digits), text + digits);
    }
    if (!problems->size)
        bytes_print(problems, "%s: it does not compile.", file);
}

static void generate(const struct compilation *given, glslang_program_t *program,
                     glslang_stage_t stage, struct bytes *spirv)
{
    glslang_program_set_source_file(program, stage, given->file);
    glslang_program_add_source_text(program, stage, given->source, strlen(given->source));
    glslang_program_SPIRV_generate_with_options(
        program, stage,
        &(glslang_spv_options_t){.generate_debug_info = true, .disable_optimizer = true});
    bytes_append(spirv, glslang_program_SPIRV_get_ptr(program),
                 glslang_program_SPIRV_get_size(program) * sizeof(uint32_t));
}

static bool compile(const struct compilation *given, struct bytes *spirv, struct bytes *problems)
{
    uint32_t version = given->spirv_version;
    version = version < GLSLANG_TARGET_SPV_1_3 || version > GLSLANG_TARGET_SPV_1_6
                  ? GLSLANG_TARGET_SPV_1_3
                  : version;
    const glslang_input_t input = {
        .language = GLSLANG_SOURCE_GLSL,
        .stage = (glslang_stage_t)given->stage,
        .client = GLSLANG_CLIENT_VULKAN,
        .client_version = version == GLSLANG_TARGET_SPV_1_3   ? GLSLANG_TARGET_VULKAN_1_1
                          : version == GLSLANG_TARGET_SPV_1_6 ? GLSLANG_TARGET_VULKAN_1_3
                                                              : GLSLANG_TARGET_VULKAN_1_2,
        .target_language = GLSLANG_TARGET_SPV,
        .target_language_version = version,
        .code = given->source,
        .default_version = 450,
        .default_profile = GLSLANG_NO_PROFILE,
        .messages = GLSLANG_MSG_SPV_RULES_BIT | GLSLANG_MSG_VULKAN_RULES_BIT,
        .resource = glslang_default_resource(),
    };
    glslang_initialize_process();
    glslang_shader_t *shader = glslang_shader_create(&input);
    glslang_program_t *program = glslang_program_create();
    glslang_program_add_shader(program, shader);
    if (!glslang_shader_preprocess(shader, &input) || !glslang_shader_parse(shader, &input))
        add_problems(given->file, glslang_shader_get_info_log(shader), problems);
    else if (!glslang_program_link(program, (int)input.messages))
        add_problems(given->file, glslang_program_get_info_log(program), problems);
    else
        generate(given, program, input.stage, spirv);
    glslang_program_delete(program);
    glslang_shader_delete(shader);
    glslang_finalize_process();
    return !problems->size;
}

static bool validate(const struct compilation *given, const struct bytes *spirv,
                     struct bytes *problems)
{
    spv_context context =
        spvContextCreate(given->vulkan_version >= VK_API_VERSION_1_3   ? SPV_ENV_VULKAN_1_3
                         : given->vulkan_version >= VK_API_VERSION_1_2 ? SPV_ENV_VULKAN_1_2
                                                                       : SPV_ENV_VULKAN_1_1);
    // A block's layout is the program's, and is whatever its device allowed.
    spv_validator_options options = spvValidatorOptionsCreate();
    spvValidatorOptionsSetScalarBlockLayout(options, true);
    spv_diagnostic diagnostic = NULL;
    spv_const_binary_t binary = {(const uint32_t *)spirv->data, spirv->size / sizeof(uint32_t)};
    if (spirv->size % sizeof(uint32_t))
        bytes_print(problems, "%s: it is not valid SPIR-V: it ends inside a word.", given->file);
    else if (spvValidateWithOptions(context, options, &binary, &diagnostic))
        bytes_print(problems, "%s: it is not valid SPIR-V: %s", given->file,
                    diagnostic ? diagnostic->error : "no reason was given.");
    spvDiagnosticDestroy(diagnostic);
    spvValidatorOptionsDestroy(options);
    spvContextDestroy(context);
    return !problems->size;
}

bool compiler_run(const struct compilation *given, struct bytes *spirv, struct bytes *problems)
{
    if (given->size >= sizeof(uint32_t) &&
        !memcmp(given->source, &(uint32_t){SpvMagicNumber}, sizeof(uint32_t)))
        bytes_append(spirv, given->source, given->size);
    else if (!compile(given, spirv, problems))
        return false;
    return validate(given, spirv, problems);
}
