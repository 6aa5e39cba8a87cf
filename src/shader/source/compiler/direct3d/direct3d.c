#include "shader/source/compiler/direct3d/direct3d.h"

#include <stdio.h>
#include <string.h>

#include "shader/machine/module.h"

// As D3D_INTERPOLATION_MODE.
enum {
    CONSTANT = 1,
    LINEAR_CENTROID = 3,
    NOPERSPECTIVE,
    NOPERSPECTIVE_CENTROID,
    LINEAR_SAMPLE,
    NOPERSPECTIVE_SAMPLE,
};

bool job_refuse(struct job *job, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    if (!job->problem->size)
        bytes_print_list(job->problem, format, arguments);
    va_end(arguments);
    return false;
}

void words_append(word_list *words, const uint32_t *more, size_t count)
{
    for (size_t i = 0; i < count; i++)
        VECTOR_PUSH(words, more[i]);
}

void words_put(word_list *words, SpvOp opcode, const uint32_t *operands, size_t count,
               const char *text)
{
    size_t size = text ? strlen(text) : 0, text_words = text ? size / sizeof(uint32_t) + 1 : 0;
    VECTOR_PUSH(words, (uint32_t)(1 + count + text_words) << SpvWordCountShift | opcode);
    words_append(words, operands, count);
    for (size_t at = 0; text && at <= size; at += sizeof(uint32_t)) {
        uint32_t word = 0;
        memcpy(&word, text + at, MINIMUM(size - at, sizeof(word)));
        VECTOR_PUSH(words, word);
    }
}

uint32_t job_input_vertices(const struct job *job)
{
    static const uint8_t corners[] = {0, 1, 2, 3, 0, 0, 4, 6}; // by D3D_PRIMITIVE; patches follow
    uint32_t primitive = job->declared.input_primitive;
    if (job->shader.stage == DXBC_GEOMETRY)
        return primitive < sizeof(corners) ? corners[primitive] : primitive - (sizeof(corners) - 1);
    return job->shader.stage == DXBC_HULL || job->shader.stage == DXBC_DOMAIN
               ? job->declared.input_control_points
               : 0;
}

// Other system values pass from stage to stage like any value.
static int32_t built_in_of(const struct job *job, enum dxbc_side side, uint32_t system_value)
{
    bool starts_vertex = side == DXBC_INPUTS && job->stage == SpvExecutionModelVertex;
    bool starts_pixel = side == DXBC_INPUTS && job->stage == SpvExecutionModelFragment;
    switch (system_value) {
    case DXBC_POSITION:
        return starts_pixel    ? SpvBuiltInFragCoord
               : starts_vertex ? MODULE_NONE
                               : SpvBuiltInPosition;
    case DXBC_VERTEX_ID:
        return starts_vertex ? SpvBuiltInVertexIndex : MODULE_NONE;
    case DXBC_INSTANCE_ID:
        return starts_vertex ? SpvBuiltInInstanceIndex : MODULE_NONE;
    case DXBC_PRIMITIVE_ID:
        return starts_pixel ? SpvBuiltInPrimitiveId : MODULE_NONE;
    case DXBC_IS_FRONT_FACE:
        return starts_pixel ? SpvBuiltInFrontFacing : MODULE_NONE;
    case DXBC_SAMPLE_INDEX:
        return starts_pixel ? SpvBuiltInSampleId : MODULE_NONE;
    case DXBC_QUAD_EDGE:
    case DXBC_TRIANGLE_EDGE:
    case DXBC_LINE_DETAIL:
    case DXBC_LINE_DENSITY:
        return SpvBuiltInTessLevelOuter;
    case DXBC_QUAD_INSIDE:
    case DXBC_TRIANGLE_INSIDE:
        return SpvBuiltInTessLevelInner;
    default:
        return MODULE_NONE;
    }
}

struct translation_port job_port(const struct job *job, enum dxbc_side side,
                                 const struct dxbc_element *element)
{
    bool is_interpolated = side == DXBC_INPUTS && job->stage == SpvExecutionModelFragment;
    uint32_t mode = is_interpolated ? job->declared.interpolations[element->place % 32] : 0;
    uint32_t mask = element->mask & 15 ?: 1, first = (uint32_t)__builtin_ctz(mask);
    struct translation_port port = {
        .count = 32 - (uint32_t)__builtin_clz(mask) - first,
        .number = element->type == VALUE_I32   ? MODULE_SIGNED
                  : element->type == VALUE_U32 ? MODULE_UNSIGNED
                                               : MODULE_FLOAT,
        .location = element->place,
        .component = first,
        .built_in = built_in_of(job, side, element->system_value),
        .element = element->system_value == DXBC_LINE_DENSITY  ? 0
                   : element->system_value == DXBC_LINE_DETAIL ? 1
                                                               : element->index,
        .is_flat = mode == CONSTANT,
        .is_noperspective =
            mode == NOPERSPECTIVE || mode == NOPERSPECTIVE_CENTROID || mode == NOPERSPECTIVE_SAMPLE,
        .is_centroid = mode == LINEAR_CENTROID || mode == NOPERSPECTIVE_CENTROID,
        .is_sample = mode == LINEAR_SAMPLE || mode == NOPERSPECTIVE_SAMPLE,
        .is_patch = side == DXBC_PATCH_CONSTANTS,
    };
    (void)snprintf(port.name, sizeof(port.name), "%.50s%.0u", element->name, element->index);
    return port;
}

static bool translate(struct job *job)
{
    static const SpvExecutionModel stages[] = {
        [DXBC_PIXEL] = SpvExecutionModelFragment,
        [DXBC_VERTEX] = SpvExecutionModelVertex,
        [DXBC_GEOMETRY] = SpvExecutionModelGeometry,
        [DXBC_HULL] = SpvExecutionModelTessellationControl,
        [DXBC_DOMAIN] = SpvExecutionModelTessellationEvaluation,
        [DXBC_COMPUTE] = SpvExecutionModelGLCompute,
    };
    struct error error;
    if (!dxbc_open(&job->shader, job->request->bytecode, job->request->size, &error))
        return job_refuse(job, "%s", error.message);
    if (!job->shader.token_count || stages[job->shader.stage] != job->stage)
        return job_refuse(job, "The stage's bytecode has no code for it.");
    if (job->shader.major > 5 || (job->shader.major == 5 && job->shader.minor))
        return job_refuse(job, "The shader is of model %u.%u, which is Direct3D 12's.",
                          job->shader.major, job->shader.minor);
    dxbc_read_declarations(&job->shader, &job->declared);
    for (enum dxbc_side side = DXBC_INPUTS; side <= DXBC_PATCH_CONSTANTS; side++)
        dxbc_read_signature(&job->shader, side, &job->signatures[side]);
    return job->request->hlsl.file_count ? hlsl_translate(job) : vkd3d_translate(job);
}

bool direct3d_translate(const struct source_request *request, struct bytes *out)
{
    struct job *job = memory_allocate(sizeof(*job));
    job->request = &request->direct3d;
    job->stage = request->stage;
    job->problem = out;
    bool worked = translate(job);
    if (worked) {
        bytes_append(out, &(uint32_t){(uint32_t)job->ports.count}, sizeof(uint32_t));
        bytes_append(out, job->ports.items, job->ports.count * sizeof(*job->ports.items));
        bytes_append(out, job->module.items, job->module.count * sizeof(uint32_t));
    }
    VECTOR_RELEASE(&job->ports);
    VECTOR_RELEASE(&job->module);
    free(job);
    return worked;
}
