#include "replay/gl/shading/shading.h"

#include <inttypes.h>
#include <string.h>

#include "base/hash.h"
#include "capture/event.h"
#include "gl/buffer.h"
#include "gl/written.h"
#include "replay/gl/context.h"
#include "replay/gl/edit/edit.h"
#include "replay/gl/linkage.h"
#include "replay/gl/mesh/walk.h"
#include "replay/gl/pipeline/units.h"
#include "replay/gl/pipeline/words.h"
#include "replay/gl/resources.h"
#include "replay/gl/script.h"
#include "replay/gl/seek.h"
#include "replay/gl/shading/parts.h"

static bool read_groups(struct replay *replay, const struct call *stored, uint32_t groups[3])
{
    const struct features *features = &replay->context->features;
    struct argument arguments[CALL_ARGUMENT_LIMIT];
    struct call call;
    if (!script_call(replay, stored, &call, arguments))
        return false;
    const struct argument *indirect = command_argument(&call, "indirect");
    if (!indirect) {
        for (size_t i = 0; i < 3; i++)
            groups[i] = (uint32_t)arguments[i].value.u;
        return true;
    }
    GLenum target = GL_DISPATCH_INDIRECT_BUFFER;
    size_t size = 3 * sizeof(*groups);
    driver.glMemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT);
    return (buffer_bound_to(target) && buffer_holds(target, indirect->value.u, size) &&
            buffer_read(features, target, indirect->value.u, size, groups)) ||
           FAIL(replay->error, ERROR_OUT_OF_RANGE,
                "The dispatch reads its arguments past the end of their buffer.");
}

static void find_stages(struct context *context, const struct running *running, bool computes,
                        struct shading_facts *facts)
{
    for (size_t i = 0; i < SHADER_STAGE_COUNT; i++) {
        if (!running->programs[i] || (i == STAGE_COMPUTE) != computes)
            continue;
        facts->stages |= 1U << i;
        facts->program = 3 * facts->program + running->programs[i]->linkage->hash;
    }
    for (size_t i = 0; !computes && i <= STAGE_FRAGMENT; i += STAGE_FRAGMENT) {
        char *text = running->programs[i] ? NULL
                                          : units_assembly(context, i ? GL_FRAGMENT_PROGRAM_ARB
                                                                      : GL_VERTEX_PROGRAM_ARB);
        facts->assembly_stages |= (uint32_t)(text != NULL) << i;
        free(text);
    }
}

static void read_patches(const struct features *features, struct shading_facts *facts)
{
    if (!features->has[FEATURE_TESSELLATION])
        return;
    facts->patch_size = (uint32_t)gl_integer(GL_PATCH_VERTICES);
    if (features->es)
        return;
    driver.glGetFloatv(GL_PATCH_DEFAULT_OUTER_LEVEL, facts->outer_levels);
    driver.glGetFloatv(GL_PATCH_DEFAULT_INNER_LEVEL, facts->inner_levels);
}

static void add_code(const struct linkage *linkage, size_t stage, struct shading_facts *facts,
                     struct answer *answer)
{
    struct shading_binding code = {.kind = SHADING_CODE};
    VECTOR_EACH(shader, &linkage->shaders) {
        if (shader->stage != shader_stages[stage].stage)
            continue;
        if (shader->source) {
            const char *text = shader->whole ?: shader->source;
            shading_add(answer, code, NULL, text, strlen(text));
            continue;
        }
        facts->language = LANGUAGE_SPIRV;
        shading_add(answer, code, shader->entry, shader->module.data, shader->module.size);
        const uint32_t *words = (const uint32_t *)shader->constants.data;
        for (size_t i = 0, count = shader->constants.size / (2 * sizeof(*words)); i < count; i++)
            shading_add(answer,
                        (struct shading_binding){SHADING_SPECIALIZATION, .number = words[i]}, NULL,
                        &words[count + i], sizeof(*words));
    }
}

static bool reach(struct replay *replay, uint64_t event)
{
    const struct call *call = event_call(replay->capture, event);
    if (!map_get(&replay->contexts, call->context))
        return FAIL(replay->error, ERROR_NO_SHADER,
                    "No context is current at event %" PRIu64 ", so it runs no shader.", event);
    if (call->error && call->error != GL_STACK_OVERFLOW && call->error != GL_STACK_UNDERFLOW)
        return FAIL(replay->error, ERROR_NO_SHADER,
                    "Event %" PRIu64 " raised %s, so it ran no shader.", event,
                    words_of("ErrorCode", call->error));
    return seek_part(replay, (struct moment){.event = event, .is_before = true}, PART_FIRST);
}

static bool describe(struct replay *replay, const struct shading_question *asked,
                     struct answer *answer)
{
    const struct call *call = event_call(replay->capture, asked->event);
    struct context *context = replay->context;
    const struct features *features = &context->features;
    struct running running = linkage_running(context);
    struct shading_facts facts = {.language = features->es ? LANGUAGE_GLSL_ES : LANGUAGE_GLSL,
                                  .pictures_are_flipped = true,
                                  .binds_to_units = true,
                                  .is_conditional = context->conditional};
    bool computes = call->action == ACTION_DISPATCH, worked = true;
    find_stages(context, &running, computes, &facts);
    if (asked->stage < SHADER_STAGE_COUNT && facts.stages >> asked->stage & 1) {
        struct object *program = running.programs[asked->stage];
        add_code(program->linkage, asked->stage, &facts, answer);
        program_describe(context, program, asked->stage, answer);
        if (asked->wants_placements)
            program_place_members(features, program, answer);
        limits_describe(features, answer);
        legacy_describe(features, program->linkage, answer);
        facts.subgroup_size = (uint32_t)gl_integer(GL_SUBGROUP_SIZE_KHR);
        read_patches(features, &facts);
        if (computes)
            worked = read_groups(replay, call, facts.groups);
        else
            raster_describe(context, &facts.raster);
    }
    gl_clear_errors();
    ANSWER_ADD(answer, SHADING_PART_FACTS, facts);
    return worked;
}

// Goes through a display list's draws.
struct tour {
    struct replay *replay;
    const struct shading_question *asked;
    struct answer *answer;
    uint64_t draws, first_hash;
    bool varies;
};

static bool visit(void *context, const struct drawing *drawing)
{
    struct tour *tour = context;
    struct replay *replay = tour->replay;
    uint64_t first = tour->draws;
    const struct call *arrays = drawing->arrays;
    tour->draws += (uint64_t)MAXIMUM(arrays ? draw_count(arrays) : 1, 0);
    bool is_wanted = first <= tour->asked->draw && tour->asked->draw < tour->draws;
    if (tour->varies && !is_wanted)
        return true;
    struct answer own = {0};
    struct overrides edited = {.features = &replay->context->features};
    edit_apply(replay, tour->asked->event, ACTION_DRAW, &edited);
    bool worked = describe(replay, tour->asked, &own);
    overrides_undo(&edited);
    const struct bytes *data = &own.parts[SHADING_PART_DATA];
    uint64_t hash = hash_bytes(data->data, data->size);
    tour->first_hash = first ? tour->first_hash : hash;
    tour->varies |= hash != tour->first_hash;
    answer_release(is_wanted ? tour->answer : &own);
    if (is_wanted)
        *tour->answer = own;
    return worked;
}

bool shading_answer(struct replay *replay, const void *question, struct answer *answer)
{
    const struct shading_question *asked = question;
    if (!reach(replay, asked->event) || !describe(replay, asked, answer))
        return false;
    if (!seek_has_parts(replay, asked->event) || replay->lists.parts < 2 ||
        !answer->parts[SHADING_PART_BINDINGS].size)
        return true;
    struct tour tour = {replay, asked, .answer = answer};
    walk_copies copies = {0};
    bool worked = seek_before(replay, asked->event) &&
                  walk_event(replay, asked->event, visit, &tour, &copies);
    VECTOR_RELEASE(&copies);
    ANSWER_ITEMS(answer, SHADING_PART_FACTS, struct shading_facts)->varies = tour.varies;
    return worked;
}

bool shading_answer_bytes(struct replay *replay, const void *question, struct answer *answer)
{
    const struct bytes_question *asked = question;
    resources_need(replay, asked->resource);
    if (!seek_moment(replay, asked->moment))
        return false;
    const struct object *object = resources_find(replay, asked->resource);
    if (!object || object->kind != OBJECT_BUFFER || !object->real)
        return FAIL(replay->error, ERROR_NO_SUCH_RESOURCE,
                    "Resource %" PRIu64 " is no buffer at event %" PRIu64 ".", asked->resource,
                    asked->moment.event);
    if (replay->context && replay->context->features.has[FEATURE_IMAGES])
        driver.glMemoryBarrier(GL_ALL_BARRIER_BITS);
    struct written range = {GL_BUFFER, object->real, 0, (int64_t)asked->offset,
                            (int64_t)asked->size};
    return context_enter_helper(replay, object->context, NULL) &&
           (written_read(&object->context->group->features, NULL, range, &answer->parts[0]) ||
            FAIL(replay->error, ERROR_UNSUPPORTED,
                 "This driver offers no way to read buffer %" PRIu64 ".", asked->resource));
}
