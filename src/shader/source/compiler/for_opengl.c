// glslang's OpenGL mode refuses GLSL below 3.30. With no client and no target it takes any version
// and still writes SPIR-V, which it does not promise: the tests of old shaders pin that.
#include <glslang/Include/glslang_c_interface.h>
#include <glslang/Public/resource_limits_c.h>
#include <stdlib.h>

#include "base/memory.h"
#include "shader/source/compiler/compiler.h"

enum {
    LEGACY_ARRAY_SIZE = 8, // of gl_LightSource and its like, as drivers have them
    AMPLE = 1 << 16,
};

// The driver has judged the shader's needs already.
static const glslang_resource_t *limits(void)
{
    static glslang_resource_t all;
    if (all.max_lights)
        return &all;
    glslang_initialize_process();
    all = *glslang_default_resource();
    all.max_lights = all.max_clip_planes = all.max_texture_units = all.max_texture_coords =
        all.max_draw_buffers = LEGACY_ARRAY_SIZE;
    all.max_compute_work_group_size_x = all.max_compute_work_group_size_y =
        all.max_compute_work_group_size_z = all.max_combined_texture_image_units =
            all.max_atomic_counter_bindings = all.max_geometry_output_vertices =
                all.max_program_texel_offset = AMPLE;
    all.min_program_texel_offset = -AMPLE;
    return &all;
}

static glslang_input_t input_of(SpvExecutionModel stage, const char *text)
{
    return (glslang_input_t){
        .language = GLSLANG_SOURCE_GLSL,
        .stage = (glslang_stage_t)stage, // the two are numbered alike
        .client = GLSLANG_CLIENT_NONE,
        .target_language = GLSLANG_TARGET_NONE,
        .code = text,
        .default_version = 110,
        .default_profile = GLSLANG_NO_PROFILE,
        .messages = GLSLANG_MSG_RELAXED_ERRORS_BIT | GLSLANG_MSG_SUPPRESS_WARNINGS_BIT,
        .resource = limits(),
    };
}

bool compiler_preprocess(SpvExecutionModel stage, const char *text, struct bytes *out)
{
    glslang_input_t input = input_of(stage, text);
    glslang_shader_t *shader = glslang_shader_create(&input);
    bool worked = glslang_shader_preprocess(shader, &input);
    bytes_print(out, "%s",
                worked ? glslang_shader_get_preprocessed_code(shader)
                       : glslang_shader_get_info_log(shader));
    glslang_shader_delete(shader);
    return worked;
}

static bool generate(glslang_program_t *program, glslang_stage_t stage, struct bytes *out)
{
    glslang_program_set_source_file(program, stage, "shader");
    glslang_program_SPIRV_generate_with_options(
        program, stage,
        &(glslang_spv_options_t){.generate_debug_info = true, .disable_optimizer = true});
    // It leaves out what it cannot translate, and says so only here.
    const char *missing = glslang_program_SPIRV_get_messages(program);
    if (missing)
        bytes_print(out, "ERROR: %s", missing);
    else
        bytes_append(out, glslang_program_SPIRV_get_ptr(program),
                     glslang_program_SPIRV_get_size(program) * sizeof(uint32_t));
    return !missing;
}

bool compiler_link(SpvExecutionModel stage, const char *const *texts, size_t count,
                   struct bytes *out)
{
    struct {
        glslang_input_t input; // the shader points into it
        glslang_shader_t *shader;
    } *units = memory_allocate(count * sizeof(*units));
    glslang_program_t *program = glslang_program_create();
    bool worked = true;
    for (size_t i = 0; worked && i < count; i++) {
        units[i].input = input_of(stage, texts[i]);
        glslang_shader_t *shader = units[i].shader = glslang_shader_create(&units[i].input);
        glslang_program_add_shader(program, shader);
        worked = glslang_shader_preprocess(shader, &units[i].input) &&
                 glslang_shader_parse(shader, &units[i].input);
        if (!worked)
            bytes_print(out, "%s", glslang_shader_get_info_log(shader));
    }
    if (worked && !(worked = glslang_program_link(program, (int)units->input.messages)))
        bytes_print(out, "%s", glslang_program_get_info_log(program));
    worked = worked && generate(program, units->input.stage, out);
    glslang_program_delete(program);
    for (size_t i = 0; i < count; i++)
        glslang_shader_delete(units[i].shader);
    free(units);
    return worked;
}
