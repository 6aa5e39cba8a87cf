#include "hooks/gl/ati.h"

#include <string.h>

#include "hooks/gl/emit.h"
#include "hooks/gl/measure.h"

static void add_step(struct context *context, const struct call *call)
{
    struct measured measured;
    measure_own(&measured, call);
    log_append(logs_get(&context->group->ati_shaders, context->ati.bound), &measured.call);
    measure_release(&measured);
}

bool ati_track(struct context *context, const struct call *call)
{
    uint64_t first = call->signature->parameter_count ? call->arguments[0].value.u : 0;
    switch (command_id_of(call)) {
    case COMMAND_glBindFragmentShaderATI:
        context->ati.bound = (GLuint)first;
        return true;
    case COMMAND_glDeleteFragmentShaderATI:
        if (first)
            logs_remove(&context->group->ati_shaders, first);
        context->ati.bound = context->ati.bound == first ? 0 : context->ati.bound;
        return true;
    case COMMAND_glBeginFragmentShaderATI:
        logs_remove(&context->group->ati_shaders, context->ati.bound);
        context->ati.defining = true;
        add_step(context, call);
        return true;
    case COMMAND_glSetFragmentShaderConstantATI:
        if (!context->ati.defining && first - GL_CON_0_ATI < ARRAY_COUNT(context->ati.constants))
            memcpy(context->ati.constants[first - GL_CON_0_ATI], call->arguments[1].value.data,
                   sizeof(context->ati.constants[0]));
        // fall through
    case COMMAND_glEndFragmentShaderATI:
    case COMMAND_glPassTexCoordATI:
    case COMMAND_glSampleMapATI:
    case COMMAND_glAlphaFragmentOp1ATI ... COMMAND_glAlphaFragmentOp3ATI:
    case COMMAND_glColorFragmentOp1ATI ... COMMAND_glColorFragmentOp3ATI:
        if (context->ati.defining)
            add_step(context, call);
        context->ati.defining &= command_id_of(call) != COMMAND_glEndFragmentShaderATI;
        return true;
    default:
        return false;
    }
}

void ati_emit_shaders(const struct group *group)
{
    MAP_EACH(entry, &group->ati_shaders) {
        EMIT(glBindFragmentShaderATI, (GLuint)entry->key);
        log_emit(entry->value);
    }
}

void ati_emit_state(const struct context *context)
{
    EMIT(glBindFragmentShaderATI, context->ati.bound);
    for (GLuint i = 0; i < ARRAY_COUNT(context->ati.constants); i++)
        EMIT(glSetFragmentShaderConstantATI, GL_CON_0_ATI + i, context->ati.constants[i]);
}
