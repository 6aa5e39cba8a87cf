// Mistakes in what a draw or a dispatch is set up with, of the kinds that Windows' debug layer
// tells of. The runtime itself goes on in silence.
#pragma once

#include "replay/d3d/step.h"
#include "replay/messages.h"

enum fault_subject {
    FAULT_SHADER, // so that nothing runs at all
    FAULT_TEXTURE,
    FAULT_FRAMEBUFFER,
    FAULT_INPUTS,
    FAULT_LINKAGE,
    FAULT_CONSTANTS,
    FAULT_STORAGE,
    FAULT_VIEWPORT,
    FAULT_SUBJECTS,
};

struct fault {
    enum fault_subject subject;
    enum message_severity severity;
    const char *rule; // a name for its kind
    char text[256];
};

typedef VECTOR(struct fault) fault_list;

// Appends them, for the step at which the replay stands. Other steps have none.
void checks_run(struct replay *replay, const struct step *step, const struct step_work *work,
                fault_list *faults);
// Only those in how each stage's inputs are fed by the layout or by the stage before.
void checks_run_linkage(struct replay *replay, fault_list *faults);

struct semantic {
    const char *name;
    uint32_t index;
};

// As HLSL would have it, such as "TEXCOORD1".
struct dxbc_name checks_spell(struct semantic semantic);
// NULL if there is none.
const struct dxbc_element *checks_find_element(const struct dxbc_signature *signature,
                                               struct semantic semantic);
// For stream output alone, a geometry shader is made from an earlier stage's code, and runs none.
static inline bool checks_has_own_code(const struct object *shader)
{
    return shader->shader.stage != EDIT_STAGE_GEOMETRY ||
           shader->shader.code.stage == DXBC_GEOMETRY;
}

struct object *checks_bound_layout(struct replay *replay);
