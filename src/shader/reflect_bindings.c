// Which descriptors a module may write. Pointers and image handles are traced from their variable,
// and every use of one counts as a write unless it is known to be a read.
#include "shader/reflect.h"

#include "shader/descriptor.h"

// What is known of one id.
struct trace {
    uint32_t item; // 1 + the index of the writable binding that it leads to, or 0
    bool is_handle;
    bool is_examined, has_writable_member; // of a struct
};

struct tracer {
    struct spirv module;
    struct trace *traces; // by id
    reflect_bindings *out;
};

static struct trace trace_of(const struct tracer *tracer, uint32_t id)
{
    return id < tracer->module.bound ? tracer->traces[id] : (struct trace){0};
}

static bool has_writable_member(struct tracer *tracer, struct spirv_instruction type)
{
    uint32_t id = spirv_word(type, 1);
    struct trace *trace = &tracer->traces[id];
    for (uint32_t member = 0; !trace->is_examined && member + 2 < type.count; member++)
        if (!spirv_is_decorated(&tracer->module, id, member, SpvDecorationNonWritable))
            trace->has_writable_member = true;
    trace->is_examined = true;
    return trace->has_writable_member;
}

static void add_descriptor(struct tracer *tracer, const struct descriptor *descriptor)
{
    VECTOR_PUSH(tracer->out, (struct reflect_binding){descriptor->set, descriptor->binding, false});
    bool is_handle = descriptor->kind == DESCRIPTOR_STORAGE_HANDLE;
    if ((!is_handle && descriptor->kind != DESCRIPTOR_STORAGE_BLOCK) ||
        spirv_is_decorated(&tracer->module, descriptor->id, SPIRV_WHOLE,
                           SpvDecorationNonWritable) ||
        (descriptor->type.opcode == SpvOpTypeStruct &&
         !has_writable_member(tracer, descriptor->type)))
        return;
    tracer->traces[descriptor->id] =
        (struct trace){.item = (uint32_t)tracer->out->count, .is_handle = is_handle};
}

// A binding on a kind of variable that is newer than our headers cannot be traced.
static void add_if_unknown(struct tracer *tracer, struct spirv_instruction decoration)
{
    uint32_t id = spirv_word(decoration, 1);
    if (spirv_word(decoration, 2) != SpvDecorationBinding ||
        spirv_definition(&tracer->module, id).count)
        return;
    uint32_t set = spirv_decoration(&tracer->module, id, SPIRV_WHOLE, SpvDecorationDescriptorSet);
    VECTOR_PUSH(tracer->out, (struct reflect_binding){set, spirv_word(decoration, 3), true});
}

// Whether its result may lead to what its word 3 does.
static bool derives(SpvOp opcode)
{
    switch (opcode) {
    case SpvOpAccessChain:
    case SpvOpInBoundsAccessChain:
    case SpvOpPtrAccessChain:
    case SpvOpInBoundsPtrAccessChain:
    case SpvOpCopyObject:
    case SpvOpImageTexelPointer:
    case SpvOpLoad:
        return true;
    default:
        return false;
    }
}

// One pass is enough: a definition comes before its uses, but for an OpPhi, which counts as a
// write.
static void trace_all(struct tracer *tracer)
{
    for (struct spirv_instruction each = {0}; spirv_next(&tracer->module, &each);) {
        struct descriptor descriptor;
        if (descriptor_read(&tracer->module, each, &descriptor)) {
            add_descriptor(tracer, &descriptor);
        } else if (each.opcode == SpvOpDecorate) {
            add_if_unknown(tracer, each);
        } else if (derives(each.opcode)) {
            struct trace source = trace_of(tracer, spirv_word(each, 3));
            if (source.item && (each.opcode != SpvOpLoad || source.is_handle))
                tracer->traces[spirv_word(each, 2)] = source;
        }
    }
}

struct word_range {
    uint32_t first, end;
};

// The words that may write through an id or pass it on. A literal among them that happens to equal
// a traced id errs on the safe side, so only the common literals are left out.
static struct word_range suspect_words(struct spirv_instruction instruction)
{
    if (derives(instruction.opcode))
        return (struct word_range){0, 0};
    switch (instruction.opcode) {
    case SpvOpArrayLength:
    case SpvOpAtomicLoad:
    case SpvOpImageSampleImplicitLod ... SpvOpImageRead:
    case SpvOpImageQueryFormat ... SpvOpImageQuerySamples:
    case SpvOpImageSparseRead:
    case SpvOpBranchConditional:
    case SpvOpFunction:
    case SpvOpLine:
    case SpvOpLoopMerge:
    case SpvOpSelectionMerge:
    case SpvOpSwitch:
    case SpvOpVectorShuffle:
        return (struct word_range){0, 0};
    case SpvOpCopyMemory:
    case SpvOpImageWrite:
        return (struct word_range){1, 2};
    case SpvOpStore:
        return (struct word_range){1, 3};
    case SpvOpCompositeExtract:
        return (struct word_range){3, 4};
    case SpvOpCompositeInsert:
        return (struct word_range){3, 5};
    case SpvOpVariable:
        return (struct word_range){4, 5};
    case SpvOpExtInst:
        return (struct word_range){5, instruction.count};
    default:
        return (struct word_range){1, instruction.count};
    }
}

static void find_writes(struct tracer *tracer)
{
    bool is_code = false;
    for (struct spirv_instruction each = {0}; spirv_next(&tracer->module, &each);) {
        is_code |= each.opcode == SpvOpFunction;
        if (!is_code && each.opcode != SpvOpVariable)
            continue;
        struct word_range range = suspect_words(each);
        for (uint32_t i = range.first; i < range.end; i++) {
            uint32_t item = trace_of(tracer, spirv_word(each, i)).item;
            if (item)
                tracer->out->items[item - 1].is_written = true;
        }
    }
}

bool reflect_list_bindings(const uint32_t *words, size_t count, reflect_bindings *out)
{
    struct tracer tracer = {.out = out};
    if (!spirv_init(&tracer.module, words, count))
        return false;
    tracer.traces = calloc(tracer.module.bound, sizeof(*tracer.traces));
    bool has_memory = tracer.traces;
    if (has_memory) {
        trace_all(&tracer);
        find_writes(&tracer);
    }
    free(tracer.traces);
    spirv_release(&tracer.module);
    return has_memory;
}
