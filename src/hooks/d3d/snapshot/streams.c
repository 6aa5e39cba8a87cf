// A buffer is *unplaced* until the program gives it an offset. The first draw that streams to one
// finds it filled with a marker, and the first word that changes is the position. The words that it
// leaves are then put back.
#include "hooks/d3d/snapshot/streams.h"

#include "hooks/d3d/contents/contents.h"
#include "hooks/d3d/snapshot/device.h"
#include "hooks/d3d/snapshot/shadow.h"
#include "hooks/stream.h"

// As a float, it is a NaN that no arithmetic gives.
#define MARKER UINT32_C(0xffa5d3c7)

static struct marked {
    struct object *buffer;
    uint32_t *before, *now;
    size_t words;
    uint32_t gap; // bytes that are skipped at the start of each vertex
} marked[CONTEXT_STREAM_SLOTS];

static ID3D11Query *auto_query;
static unsigned any_unplaced_in;

static bool is_unplaced(const struct object *buffer)
{
    return buffer && shadow_peek(buffer)->unplaced_in == capture_epoch();
}

void streams_describe(struct object *buffer)
{
    if (OBJECT_REAL(buffer, ID3D11Resource) && buffer->shape.bind_flags & D3D11_BIND_STREAM_OUTPUT)
        any_unplaced_in = shadow_of(buffer)->unplaced_in = capture_epoch();
}

// To bind a buffer for output unbinds it as an input, so all the state is sent again.
static void send_position(struct object *buffer, UINT position)
{
    struct bindings *first = device_first_bindings(buffer->device);
    EMIT(CALL_PROLOGUE, ID3D11DeviceContext_SOSetTargets, LINKED(first->context), 1,
         &(ID3D11Buffer *){LINKED(buffer)}, &position);
    for (unsigned i = 0; i < CONTEXT_STREAM_SLOTS; i++)
        if (OBJECT(first->state.streams[i]) == buffer)
            first->stream_offsets[i] = position;
    bindings_send(first, BINDINGS_PROLOGUE);
}

static uint32_t leading_gap(const struct object *shader, unsigned slot)
{
    const struct ID3D11Device_CreateGeometryShaderWithStreamOutput *made = shader->definition;
    uint32_t gap = 0;
    if (shader->defined_by != METHOD_ID3D11Device_CreateGeometryShaderWithStreamOutput)
        return 0;
    for (UINT i = 0; made->pSODeclaration && i < made->NumEntries; i++) {
        const D3D11_SO_DECLARATION_ENTRY *entry = &made->pSODeclaration[i];
        if (entry->OutputSlot == slot && entry->SemanticName)
            break;
        gap += entry->OutputSlot == slot ? entry->ComponentCount * sizeof(uint32_t) : 0;
    }
    return gap;
}

static void unmark(struct marked *mark)
{
    free(mark->before);
    free(mark->now);
    *mark = (struct marked){0};
}

static void mark_buffer(struct marked *mark, struct object *buffer, uint32_t gap)
{
    size_t words = buffer->shape.width / sizeof(uint32_t), size = words * sizeof(uint32_t);
    *mark = (struct marked){buffer, memory_try_large(size), memory_try_large(size), words, gap};
    for (size_t i = 0; mark->now && i < words; i++)
        mark->now[i] = MARKER;
    struct transfer *transfer = contents_open(buffer->device);
    ID3D11Buffer *real = OBJECT_REAL(buffer, ID3D11Buffer);
    struct error error = {ERROR_LIMIT, "there is no memory to find it with"};
    if (!mark->before || !mark->now ||
        !transfer_read_buffer(transfer, real, 0, size, mark->before, &error) ||
        !transfer_write_buffer(transfer, real, 0, size, mark->now, &error)) {
        stream_incomplete("the position of stream output: %s", error.message);
        shadow_of(buffer)->unplaced_in = 0;
        unmark(mark);
    }
    transfer_destroy(transfer);
}

static void read_mark(struct marked *mark)
{
    struct transfer *transfer = contents_open(mark->buffer->device);
    ID3D11Buffer *real = OBJECT_REAL(mark->buffer, ID3D11Buffer);
    size_t size = mark->words * sizeof(uint32_t), first = mark->words;
    struct error error;
    if (!transfer_read_buffer(transfer, real, 0, size, mark->now, &error))
        stream_incomplete("the position of stream output: %s", error.message);
    for (size_t i = mark->words; i--;) {
        if (mark->now[i] != MARKER) {
            mark->before[i] = mark->now[i];
            first = i;
        }
    }
    transfer_write_buffer(transfer, real, 0, size, mark->before, &error);
    transfer_destroy(transfer);
    // Until something is written it may be full, and a replay must write nothing either.
    if (first < mark->words)
        shadow_of(mark->buffer)->unplaced_in = 0;
    send_position(mark->buffer,
                  (UINT)(first < mark->words ? first * sizeof(uint32_t) - mark->gap : size));
    unmark(mark);
}

// The runtime's reference is given up.
static struct object *object_of_bound(void *real)
{
    struct object *object = object_find(real);
    if (real)
        IUnknown_Release((IUnknown *)real);
    return object;
}

static void mark_targets(ID3D11DeviceContext *context)
{
    ID3D11GeometryShader *real;
    ID3D11DeviceContext_GSGetShader(context, &real, NULL, NULL);
    const struct object *shader = object_of_bound(real);
    if (!shader ||
        (shader->defined_by != METHOD_ID3D11Device_CreateGeometryShaderWithStreamOutput &&
         shader->defined_by != METHOD_ID3D10Device_CreateGeometryShaderWithStreamOutput))
        return;
    ID3D11Buffer *targets[CONTEXT_STREAM_SLOTS];
    ID3D11DeviceContext_SOGetTargets(context, CONTEXT_STREAM_SLOTS, targets);
    for (unsigned i = 0; i < CONTEXT_STREAM_SLOTS; i++) {
        struct object *buffer = object_of_bound(targets[i]);
        if (is_unplaced(buffer))
            mark_buffer(&marked[i], buffer, leading_gap(shader, i));
    }
}

static void begin_counting(struct object *device)
{
    ID3D11DeviceContext *context = device_context(device);
    ID3D11Buffer *source;
    UINT stride, offset; // Wine needs somewhere to put them
    ID3D11DeviceContext_IAGetVertexBuffers(context, 0, 1, &source, &stride, &offset);
    if (!is_unplaced(object_of_bound(source)))
        return;
    // Under Wine, two queries of one kind cannot be open at once.
    D3D11_QUERY_DESC description = {D3D11_QUERY_PIPELINE_STATISTICS, 0};
    if (!device_gathers_statistics(device) &&
        SUCCEEDED(
            ID3D11Device_CreateQuery(OBJECT_REAL(device, ID3D11Device), &description, &auto_query)))
        ID3D11DeviceContext_Begin(context, (ID3D11Asynchronous *)auto_query);
    else
        stream_incomplete("how many vertices a DrawAuto drew, within a query, from a buffer that "
                          "was filled before the capture");
}

static void end_counting(ID3D11DeviceContext *context)
{
    ID3D11Asynchronous *query = (ID3D11Asynchronous *)auto_query;
    D3D11_QUERY_DATA_PIPELINE_STATISTICS counts = {0};
    ID3D11DeviceContext_End(context, query);
    while (ID3D11DeviceContext_GetData(context, query, &counts, sizeof(counts), 0) == S_FALSE)
        Sleep(0);
    EMIT(CALL_HIDDEN, dsD3DStreamed, (UINT)counts.IAVertices);
    ID3D11Asynchronous_Release(query);
    auto_query = NULL;
}

static bool is_auto(enum method_id id)
{
    return id == METHOD_ID3D11DeviceContext_DrawAuto || id == METHOD_ID3D10Device_DrawAuto;
}

void streams_before_draw(struct object *device, enum method_id id)
{
    if (any_unplaced_in != capture_epoch())
        return;
    mark_targets(device_context(device));
    if (is_auto(id))
        begin_counting(device);
}

void streams_after_draw(struct object *device)
{
    if (auto_query)
        end_counting(device_context(device));
    ARRAY_EACH(mark, marked)
        if (mark->buffer)
            read_mark(mark);
}

void streams_sent(enum method_id id, const void *arguments)
{
    // That of the list which is being sent.
    static bool reads_unplaced;
    const struct ID3D11DeviceContext_SOSetTargets *targets = arguments;
    const struct ID3D11DeviceContext_IASetVertexBuffers *sources = arguments;
    if (any_unplaced_in != capture_epoch())
        return;
    bool is_listed = OBJECT(targets->This)->is_deferred;
    if (is_listed && id == METHOD_ID3D11DeviceContext_IASetVertexBuffers && !sources->StartSlot &&
        sources->NumBuffers && sources->ppVertexBuffers)
        reads_unplaced = is_unplaced(OBJECT(sources->ppVertexBuffers[0]));
    if (is_listed && is_auto(id) && reads_unplaced)
        stream_incomplete("how many vertices a command list's DrawAuto drew from a buffer that was "
                          "filled before the capture");
    if ((id != METHOD_ID3D11DeviceContext_SOSetTargets && id != METHOD_ID3D10Device_SOSetTargets) ||
        !targets->ppSOTargets)
        return;
    for (UINT i = 0; i < MINIMUM(targets->NumBuffers, CONTEXT_STREAM_SLOTS); i++) {
        struct object *buffer = OBJECT(targets->ppSOTargets[i]);
        if (is_unplaced(buffer) && (!targets->pOffsets || targets->pOffsets[i] != UINT_MAX))
            shadow_of(buffer)->unplaced_in = 0;
        else if (is_unplaced(buffer) && is_listed)
            stream_incomplete("where a command list appended stream output to a buffer that was "
                              "filled before the capture");
    }
}
