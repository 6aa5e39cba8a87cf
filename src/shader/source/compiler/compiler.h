// glslang and SPIRV-Tools, as a library of our own. A replay loads it only when an edit needs it,
// since it is large and would slow the start of every replay.
#pragma once

#include <spirv/unified1/spirv.h>

#include "base/bytes.h"
#include "shader/source/translation.h"

#define COMPILER_MODULE "shader-compiler.so"
#define COMPILER_EXPORT __attribute__((visibility("default")))

struct compilation {
    const char *file; // for messages
    SpvExecutionModel stage;
    const char *source; // GLSL with a NUL after it, or SPIR-V
    size_t size;
    uint32_t vulkan_version; // of the device
    uint32_t spirv_version;  // the least to compile to, as a module's header has it
};

// Turns the source of a Vulkan edit into valid SPIR-V. On failure `problems` has text, with a line
// for each.
typedef bool compiler_function(const struct compilation *given, struct bytes *spirv,
                               struct bytes *problems);
COMPILER_EXPORT compiler_function compiler_run;

// These two take OpenGL's GLSL. Each appends its result to `out`, or on failure glslang's log.
COMPILER_EXPORT bool compiler_preprocess(SpvExecutionModel stage, const char *text,
                                         struct bytes *out);
COMPILER_EXPORT bool compiler_link(SpvExecutionModel stage, const char *const *texts, size_t count,
                                   struct bytes *out);

enum {
    COMPILER_FIRST_SLOT = 1024 // the binding of register 0; a resource that states none has 0
};

// Likewise for HLSL. Its inputs and outputs have their semantics as decorations.
COMPILER_EXPORT bool compiler_hlsl(SpvExecutionModel model, const struct translation_hlsl *hlsl,
                                   struct bytes *out);

// The handler must not return. It serves the whole process.
COMPILER_EXPORT void compiler_on_lack_of_memory(void (*handler)(void));
