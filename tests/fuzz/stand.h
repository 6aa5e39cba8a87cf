// A module in the interpreter, with a host that has whatever the module asks for. Each buffer and
// picture is an allocation of its own, so that the sanitizer sees any access past its end.
#pragma once

#include "base/vector.h"
#include "shader/machine/machine.h"

struct stand {
    // Its lowest byte chooses the specialisation constants, and the rest the textures and samplers.
    uint32_t settings;
    struct module *module;
    struct machine *machine;
    VECTOR(void *) allocations;
    VECTOR(struct sampling_texture *) textures;
};

// It stands before the first instruction of a reversible group. NULL if the module is refused.
struct stand *stand_create(const uint32_t *words, size_t count, uint32_t settings,
                           struct error *error);
// The same for watched.comp.
struct stand *stand_create_watched(void);
void stand_destroy(struct stand *stand);
