#include <d3dcompiler.h>
#include <string.h>

#include "base/hash.h"
#include "replay/d3d/bound.h"
#include "replay/d3d/execute.h"
#include "replay/d3d/pipeline/listing.h"
#include "replay/d3d/shading/shading.h"

// A geometry shader that only streams out may have been made from an earlier stage's code.
static const struct object *find_shader(struct replay *replay, uint32_t stage)
{
    const struct object *shader = bound_shader(replay, stage);
    bool only_streams =
        shader && stage == EDIT_STAGE_GEOMETRY &&
        (!shader->shader.code.token_count || shader->shader.code.stage != DXBC_GEOMETRY);
    return only_streams ? NULL : shader;
}

static void add_text(struct answer *answer, struct shading_binding binding, const char *name,
                     const char *text)
{
    shading_add(answer, binding, name, text, text ? strlen(text) : 0);
}

static bool add_source(struct replay *replay, const struct object_shader *shader,
                       struct answer *answer)
{
    const struct dsD3DSource *source = step_given(replay, shader->source);
    if (!source)
        return false;
    bool is_row_major = source->flags & D3DCOMPILE_PACK_MATRIX_ROW_MAJOR;
    const char *name = source->name ?: "";
    for (const char *slash; (slash = strpbrk(name, "\\/"));)
        name = slash + 1;
    add_text(answer, (struct shading_binding){SHADING_DEFINES, .number = is_row_major},
             source->entry, source->defines);
    add_text(answer, (struct shading_binding){.kind = SHADING_SOURCE}, *name ? name : "shader.hlsl",
             source->text);
    VECTOR_EACH(step, &shader->includes) {
        const struct dsD3DInclude *include = step_given(replay, *step);
        if (!include)
            return false;
        add_text(answer, (struct shading_binding){.kind = SHADING_SOURCE}, include->name,
                 include->text);
    }
    return true;
}

static bool add_code(struct replay *replay, const struct object *shader, struct answer *answer)
{
    struct bytes text = {0};
    shading_add(answer, (struct shading_binding){.kind = SHADING_CODE}, NULL, shader->bytecode,
                shader->bytecode_size);
    listing_disassemble(shader, &text);
    shading_add(answer, (struct shading_binding){.kind = SHADING_DISASSEMBLY}, NULL, text.data,
                text.size);
    bytes_release(&text);
    return !shader->shader.source || add_source(replay, &shader->shader, answer);
}

static bool is_conditional(struct replay *replay)
{
    ID3D11Predicate *predicate = NULL;
    ID3D11DeviceContext_GetPredication(replay->context, &predicate, NULL);
    bool is_set = predicate;
    RELEASE(predicate);
    return is_set;
}

static bool describe_stage(struct replay *replay, const struct step *step,
                           const struct object *shader, struct shading_facts *facts,
                           struct answer *answer)
{
    struct step_work work = {0};
    if (step->call->action == ACTION_DRAW)
        shading_read_raster(replay, &facts->raster);
    else if (!step_work(replay, step, &work))
        return false;
    memcpy(facts->groups, work.groups, sizeof(facts->groups));
    shading_add_slots(replay, shader, answer);
    return add_code(replay, shader, answer);
}

bool shading_answer(struct replay *replay, const void *question, struct answer *answer)
{
    const struct shading_question *asked = question;
    if (!execute_seek(replay, (struct moment){.event = asked->event, .is_before = true}))
        return false;
    const struct step *step = step_of(replay, asked->event);
    bool computes = step->call->action == ACTION_DISPATCH;
    bool runs = replay->context && (computes || step->call->action == ACTION_DRAW);
    struct shading_facts facts = {.language = LANGUAGE_DXBC,
                                  .first_vertex_is_base = true,
                                  .is_conditional = runs && is_conditional(replay)};
    uint64_t ids[EDIT_STAGE_COMPUTE + 1] = {0};
    bool worked = true;
    for (uint32_t stage = 0; runs && stage <= EDIT_STAGE_COMPUTE; stage++) {
        const struct object *shader =
            (stage == EDIT_STAGE_COMPUTE) == computes ? find_shader(replay, stage) : NULL;
        ids[stage] = object_id(shader);
        facts.stages |= (uint32_t)(shader != NULL) << stage;
        if (shader && stage == asked->stage)
            worked = describe_stage(replay, step, shader, &facts, answer);
    }
    facts.program = hash_bytes(ids, sizeof(ids));
    ANSWER_ADD(answer, SHADING_PART_FACTS, facts);
    return worked;
}
