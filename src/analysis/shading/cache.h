// What `struct shading` keeps from one run to the next: compiled shaders, and the last few meshes.
#pragma once

#include "analysis/mesh/mesh.h"
#include "analysis/shading/description.h"
#include "analysis/shading/shading.h"
#include "shader/source/compile.h"

struct kept_mesh {
    struct mesh mesh;
    struct mesh_question question;
    uint64_t edits;
    uint32_t users;
};

struct shading {
    struct worker *worker;
    struct source_compiler *compiler;
    struct map compiled; // `struct compilation`, by a hash of what went in
    size_t compiled_bytes;
    VECTOR(struct kept_mesh *) meshes; // oldest first
};

// The compiler's result, which lasts until the next call. NULL on failure.
const struct bytes *cache_compile(struct shading *shading, const struct source_request *request,
                                  struct error *error);
// Decodes the stage's shader, which is compiled first if it is GLSL.
struct module *cache_module(struct shading *shading, const struct description *description,
                            enum edit_stage stage, struct error *error);

// NULL on failure. It lasts until it is given back, and that accepts NULL.
const struct mesh *cache_mesh(struct shading *shading, const struct mesh_question *question,
                              struct error *error);
void cache_give_back(struct shading *shading, const struct mesh *mesh);
