// What the driver's own compiler predefines.
#include "replay/gl/shading/parts.h"

#define ROW(name, parameter)        \
    {                               \
        "gl_" #name, GL_##parameter \
    }
#define STAGE(name, prefix)                                                          \
    ROW(Max##name##AtomicCounters, MAX_##prefix##_ATOMIC_COUNTERS),                  \
        ROW(Max##name##AtomicCounterBuffers, MAX_##prefix##_ATOMIC_COUNTER_BUFFERS), \
        ROW(Max##name##ImageUniforms, MAX_##prefix##_IMAGE_UNIFORMS)
#define LATER_STAGE(name, prefix)                                                          \
    STAGE(name, prefix), ROW(Max##name##InputComponents, MAX_##prefix##_INPUT_COMPONENTS), \
        ROW(Max##name##OutputComponents, MAX_##prefix##_OUTPUT_COMPONENTS),                \
        ROW(Max##name##TextureImageUnits, MAX_##prefix##_TEXTURE_IMAGE_UNITS),             \
        ROW(Max##name##UniformComponents, MAX_##prefix##_UNIFORM_COMPONENTS)

static const struct {
    const char *name;
    GLenum parameter;
} constants[] = {
    STAGE(Vertex, VERTEX),
    LATER_STAGE(TessControl, TESS_CONTROL),
    LATER_STAGE(TessEvaluation, TESS_EVALUATION),
    LATER_STAGE(Geometry, GEOMETRY),
    STAGE(Fragment, FRAGMENT),
    STAGE(Compute, COMPUTE),
    STAGE(Combined, COMBINED),
    ROW(MaxAtomicCounterBindings, MAX_ATOMIC_COUNTER_BUFFER_BINDINGS),
    ROW(MaxAtomicCounterBufferSize, MAX_ATOMIC_COUNTER_BUFFER_SIZE),
    ROW(MaxClipDistances, MAX_CLIP_DISTANCES),
    ROW(MaxClipPlanes, MAX_CLIP_PLANES),
    ROW(MaxCombinedClipAndCullDistances, MAX_COMBINED_CLIP_AND_CULL_DISTANCES),
    ROW(MaxCombinedImageUnitsAndFragmentOutputs, MAX_COMBINED_SHADER_OUTPUT_RESOURCES),
    ROW(MaxCombinedShaderOutputResources, MAX_COMBINED_SHADER_OUTPUT_RESOURCES),
    ROW(MaxCombinedTextureImageUnits, MAX_COMBINED_TEXTURE_IMAGE_UNITS),
    ROW(MaxComputeTextureImageUnits, MAX_COMPUTE_TEXTURE_IMAGE_UNITS),
    ROW(MaxComputeUniformComponents, MAX_COMPUTE_UNIFORM_COMPONENTS),
    ROW(MaxCullDistances, MAX_CULL_DISTANCES),
    ROW(MaxDrawBuffers, MAX_DRAW_BUFFERS),
    ROW(MaxFragmentInputComponents, MAX_FRAGMENT_INPUT_COMPONENTS),
    ROW(MaxFragmentUniformComponents, MAX_FRAGMENT_UNIFORM_COMPONENTS),
    ROW(MaxFragmentUniformVectors, MAX_FRAGMENT_UNIFORM_VECTORS),
    ROW(MaxGeometryOutputVertices, MAX_GEOMETRY_OUTPUT_VERTICES),
    ROW(MaxGeometryTotalOutputComponents, MAX_GEOMETRY_TOTAL_OUTPUT_COMPONENTS),
    ROW(MaxImageSamples, MAX_IMAGE_SAMPLES),
    ROW(MaxImageUnits, MAX_IMAGE_UNITS),
    ROW(MaxLights, MAX_LIGHTS),
    ROW(MaxPatchVertices, MAX_PATCH_VERTICES),
    ROW(MaxProgramTexelOffset, MAX_PROGRAM_TEXEL_OFFSET),
    ROW(MaxSamples, MAX_SAMPLES),
    ROW(MaxTessControlTotalOutputComponents, MAX_TESS_CONTROL_TOTAL_OUTPUT_COMPONENTS),
    ROW(MaxTessGenLevel, MAX_TESS_GEN_LEVEL),
    ROW(MaxTessPatchComponents, MAX_TESS_PATCH_COMPONENTS),
    ROW(MaxTextureCoords, MAX_TEXTURE_COORDS),
    ROW(MaxTextureImageUnits, MAX_TEXTURE_IMAGE_UNITS),
    ROW(MaxTextureUnits, MAX_TEXTURE_UNITS),
    ROW(MaxTransformFeedbackBuffers, MAX_TRANSFORM_FEEDBACK_BUFFERS),
    ROW(MaxTransformFeedbackInterleavedComponents, MAX_TRANSFORM_FEEDBACK_INTERLEAVED_COMPONENTS),
    ROW(MaxVaryingComponents, MAX_VARYING_COMPONENTS),
    ROW(MaxVaryingFloats, MAX_VARYING_FLOATS),
    ROW(MaxVaryingVectors, MAX_VARYING_VECTORS),
    ROW(MaxVertexAttribs, MAX_VERTEX_ATTRIBS),
    ROW(MaxVertexOutputComponents, MAX_VERTEX_OUTPUT_COMPONENTS),
    ROW(MaxVertexTextureImageUnits, MAX_VERTEX_TEXTURE_IMAGE_UNITS),
    ROW(MaxVertexUniformComponents, MAX_VERTEX_UNIFORM_COMPONENTS),
    ROW(MaxVertexUniformVectors, MAX_VERTEX_UNIFORM_VECTORS),
    ROW(MaxViewports, MAX_VIEWPORTS),
    ROW(MinProgramTexelOffset, MIN_PROGRAM_TEXEL_OFFSET),
};

static void add_extension(const char *name, size_t length, void *all)
{
    bytes_print(all, "%.*s ", (int)length, name);
}

static void add_constant(struct answer *answer, const char *name, GLint value)
{
    shading_add(answer, (struct shading_binding){.kind = SHADING_CONSTANT}, name, &value,
                sizeof(value));
}

void limits_describe(const struct features *features, struct answer *answer)
{
    static const char *const axes[][3] = {
        {"gl_MaxComputeWorkGroupCount.x", "gl_MaxComputeWorkGroupCount.y",
         "gl_MaxComputeWorkGroupCount.z"},
        {"gl_MaxComputeWorkGroupSize.x", "gl_MaxComputeWorkGroupSize.y",
         "gl_MaxComputeWorkGroupSize.z"}};
    struct bytes extensions = {0};
    features_each_extension(features, add_extension, &extensions);
    shading_add(answer, (struct shading_binding){.kind = SHADING_EXTENSIONS}, NULL, extensions.data,
                extensions.size);
    bytes_release(&extensions);
    gl_clear_errors();
    ARRAY_EACH(constant, constants) {
        GLint value = gl_integer(constant->parameter);
        if (!gl_clear_errors())
            add_constant(answer, constant->name, value);
    }
    for (GLuint i = 0; features->has[FEATURE_COMPUTE] && i < 3; i++) {
        add_constant(answer, axes[0][i], gl_indexed(GL_MAX_COMPUTE_WORK_GROUP_COUNT, i));
        add_constant(answer, axes[1][i], gl_indexed(GL_MAX_COMPUTE_WORK_GROUP_SIZE, i));
    }
}
