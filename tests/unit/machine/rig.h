// A machine with one of the shaders in shaders/, and memory for it to work on.
#pragma once

#include "fixture.h"
#include "shader/machine/machine.h"

enum {
    RIG_BINDINGS = 8,
    RIG_WORDS = 4096,
    RIG_ADDRESS = 0x70000000, // of the first buffer, as a device address
};

struct rig {
    // To be set before rig_open.
    uint32_t variant; // specialisation constant 0
    struct module_options decoding;
    struct machine_options options; // the host's buffer, image and address are filled in

    // By binding, with the elements of an array in those that follow. Push constants are the last.
    union {
        uint32_t words[RIG_WORDS];
        int32_t integers[RIG_WORDS];
        float floats[RIG_WORDS];
    } buffers[RIG_BINDINGS];
    uint64_t sizes[RIG_BINDINGS]; // 0 for all of it
    struct machine_image images[RIG_BINDINGS];

    struct module *module;
    struct machine *machine;
    struct error error;
};

// The words of a shader's file, for the caller to free.
uint32_t *rig_load(const char *name, size_t *count);
SpvExecutionModel rig_stage(const char *name);
struct machine_host rig_host(struct rig *rig);
// A 2D texture of that one picture.
struct sampling_texture rig_texture(struct image *picture);

// A zeroed rig. The one before it is closed.
struct rig *rig_fresh(void);
void rig_open(struct rig *rig, const char *name);
// A group's tear-down.
int rig_close(void **state);

// Runs the group to its end.
void rig_finish(struct rig *rig);
// Runs a row of workgroups.
void rig_dispatch(struct rig *rig, uint32_t groups);

const struct module_variable *rig_variable(const struct rig *rig, const char *name);
void rig_write(struct rig *rig, uint32_t thread, const char *name, const void *cells);
float rig_float(const struct rig *rig, uint32_t thread, const char *name, uint32_t cell);

// The line of the shader that ends with the comment `// label`, and that of an instruction.
uint32_t rig_label(const struct rig *rig, const char *label);
uint32_t rig_line(const struct rig *rig, uint32_t instruction);
// Marks the first instruction of a labelled line. The marks last until the next call.
const uint8_t *rig_marks(const struct rig *rig, const char *label);
