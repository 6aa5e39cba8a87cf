// Turns a stage's GLSL, as OpenGL or OpenGL ES took it, into SPIR-V for the interpreter. glslang
// runs in a process of its own, so its crash or hang is an error and the next compilation works.
//
// What the module holds:
// - each shader's text and lines, which `source_map_create` reads;
// - uniforms outside blocks as UniformConstant variables, and atomic counters as AtomicCounter;
// - legacy built-ins, such as gl_ModelViewMatrix, gl_Color and gl_FragColor, as variables or
//   members with their names and no BuiltIn;
// - a subroutine uniform as a `uint` of the same name, which holds GL's index of the function;
// - for framebuffer fetch, an input for each output that is read, named as below;
// - for shadow2D and its like, a depth comparison whose result is the whole swizzled texel.
// Bind all of these by name. A location or binding is there only if the source states it.
//
// Direct3D's shaders go through the same process; see translation.h.
#pragma once

#include <spirv/unified1/spirv.h>
#include <stdatomic.h>

#include "base/bytes.h"
#include "base/error.h"
#include "shader/source/translation.h"

#define SOURCE_FETCHED_PREFIX "drawscope_last_"

enum {
    SOURCE_SIZE_LIMIT = 4 << 20, // on the bytes of a stage's text
    SOURCE_SHADER_LIMIT = 256,
    SOURCE_SECONDS_LIMIT = 10,  // of processor time, for one stage
    SOURCE_GIBIBYTES_LIMIT = 2, // of the compiler's memory
};

struct source_constant {
    const char *name;
    int32_t value;
};

struct source_request {
    SpvExecutionModel stage;
    // One for each shader of the stage, with that shader's strings joined.
    const char *const *shaders;
    size_t shader_count;
    bool is_es; // what a shader with no #version is
    // Optional. The driver's, with spaces between them, so that `#ifdef GL_…` goes as it did there.
    const char *extensions;
    // Optional. The driver's values of constants such as gl_MaxDrawBuffers, and GL's index of each
    // of the stage's subroutine functions.
    const struct source_constant *constants;
    size_t constant_count;
    struct translation_request direct3d; // if it has bytecode, only the stage counts besides
};

// Starts no process yet. `beside` is the path of any of Drawscope's private files, such as the
// replay worker. `cancel` may be NULL. A compiler is for one thread at a time.
struct source_compiler *source_compiler_create(const char *beside, const atomic_bool *cancel);
void source_compiler_destroy(struct source_compiler *compiler);

// Appends the module's words, or a translation. The first call takes a tenth of a second or so, and
// later ones a few milliseconds. With ERROR_UNSUPPORTED or ERROR_LIMIT, trying again is of no use.
bool source_compile(struct source_compiler *compiler, const struct source_request *request,
                    struct bytes *spirv, struct error *error);
