// What the files of this folder share. Each function that fails leaves a sentence in `problem`.
#pragma once

#include "base/vector.h"
#include "calls/call.h"
#include "d3d/dxbc.h"
#include "shader/source/compile.h"
#include "shader/spirv.h"

typedef VECTOR(uint32_t) word_list;

struct job {
    const struct translation_request *request;
    SpvExecutionModel stage;
    struct dxbc shader;
    struct dxbc_declarations declared;
    struct dxbc_signature signatures[3]; // by `dxbc_side`
    VECTOR(struct translation_port) ports;
    word_list module;
    struct bytes *problem;
};

// direct3d.c. Appends a translation, or else the problem.
bool direct3d_translate(const struct source_request *request, struct bytes *out);
// Returns false.
bool job_refuse(struct job *job, const char *format, ...) __attribute__((format(printf, 2, 3)));
// Of a primitive or a patch, or 0 in a stage that takes neither.
uint32_t job_input_vertices(const struct job *job);
// An element as one port, but for its variable and cell.
struct translation_port job_port(const struct job *job, enum dxbc_side side,
                                 const struct dxbc_element *element);

void words_append(word_list *words, const uint32_t *more, size_t count);
// One instruction. `text` follows its operands, unless it is NULL.
void words_put(word_list *words, SpvOp opcode, const uint32_t *operands, size_t count,
               const char *text);
#define WORDS_PUT_TEXT(words, opcode, text, ...)              \
    words_put(words, opcode, (const uint32_t[]){__VA_ARGS__}, \
              sizeof((const uint32_t[]){__VA_ARGS__}) / sizeof(uint32_t), text)
#define WORDS_PUT(words, opcode, ...) WORDS_PUT_TEXT(words, opcode, NULL, __VA_ARGS__)

// Each fills the job's ports and module.
bool vkd3d_translate(struct job *job);
bool hlsl_translate(struct job *job);
