#include "replay/d3d/probe/variants.h"

#include <inttypes.h>

#include "base/hash.h"
#include "replay/d3d/bound.h"
#include "replay/d3d/probe/store.h"

static void know(struct known_shader *known, const struct object *shader)
{
    known->id = shader->id;
    known->code = shader->shader.code;
    known->declarations = shader->shader.declarations;
    dxbc_read_signature(&known->code, DXBC_INPUTS, &known->inputs);
    dxbc_read_signature(&known->code, DXBC_OUTPUTS, &known->outputs);
    for (uint32_t i = 0; i < known->outputs.count; i++)
        if (known->outputs.elements[i].system_value < 32)
            known->system_outputs |= 1U << known->outputs.elements[i].system_value;
    ARRAY_EACH(view, known->declarations->unordered_views)
        known->writes_views |= view->is_written || view->uses_counter;
}

bool variants_find_stages(struct replay *replay, struct drawing_stages *stages)
{
    for (uint32_t stage = 0; stage < EDIT_STAGE_COMPUTE; stage++) {
        const struct object *shader = bound_shader(replay, stage);
        if (shader && !shader->shader.code.data)
            return FAIL(replay->error, ERROR_BAD_SHADER,
                        "The bytecode of shader %" PRIu64 " cannot be read.", shader->id);
        if (!shader || !shader->shader.code.tokens ||
            (stage == EDIT_STAGE_GEOMETRY && shader->shader.code.stage != DXBC_GEOMETRY))
            continue;
        know(&stages->storage[stage], shader);
        stages->shaders[stage] = &stages->storage[stage];
        if (stage == EDIT_STAGE_TESS_EVALUATION || stage == EDIT_STAGE_GEOMETRY)
            stages->last = stage;
    }
    return true;
}

uint32_t variants_primitive(struct replay *replay, const struct drawing_stages *stages)
{
    const struct known_shader *hull = stages->shaders[EDIT_STAGE_TESS_CONTROL];
    if (stages->shaders[EDIT_STAGE_TESS_EVALUATION])
        return hull ? MINIMUM(hull->declarations->output_primitive, D3D_PRIMITIVE_TRIANGLE) : 0;
    D3D11_PRIMITIVE_TOPOLOGY topology;
    ID3D11DeviceContext_IAGetPrimitiveTopology(replay->context, &topology);
    switch (topology) {
    case D3D_PRIMITIVE_TOPOLOGY_POINTLIST:
        return D3D_PRIMITIVE_POINT;
    case D3D_PRIMITIVE_TOPOLOGY_LINELIST:
    case D3D_PRIMITIVE_TOPOLOGY_LINESTRIP:
        return D3D_PRIMITIVE_LINE;
    case D3D_PRIMITIVE_TOPOLOGY_TRIANGLELIST:
    case D3D_PRIMITIVE_TOPOLOGY_TRIANGLESTRIP:
        return D3D_PRIMITIVE_TRIANGLE;
    case D3D_PRIMITIVE_TOPOLOGY_LINELIST_ADJ:
    case D3D_PRIMITIVE_TOPOLOGY_LINESTRIP_ADJ:
        return D3D_PRIMITIVE_LINE_ADJ;
    case D3D_PRIMITIVE_TOPOLOGY_TRIANGLELIST_ADJ:
    case D3D_PRIMITIVE_TOPOLOGY_TRIANGLESTRIP_ADJ:
        return D3D_PRIMITIVE_TRIANGLE_ADJ;
    default:
        return 0;
    }
}

static HRESULT create(ID3D11Device *device, const struct dxbc *code, uint32_t stream, void *made)
{
    switch (code->stage) {
    case DXBC_VERTEX:
        return ID3D11Device_CreateVertexShader(device, code->data, code->size, NULL, made);
    case DXBC_DOMAIN:
        return ID3D11Device_CreateDomainShader(device, code->data, code->size, NULL, made);
    case DXBC_GEOMETRY:
        return stream
                   ? ID3D11Device_CreateGeometryShaderWithStreamOutput(
                         device, code->data, code->size, NULL, 0, NULL, 0, stream, NULL, made)
                   : ID3D11Device_CreateGeometryShader(device, code->data, code->size, NULL, made);
    default:
        return ID3D11Device_CreatePixelShader(device, code->data, code->size, NULL, made);
    }
}

static uint64_t key_of(const struct replay *replay, uint64_t source, uint64_t detail)
{
    const uint64_t parts[] = {(uintptr_t)replay->device, source, detail};
    return hash_bytes(parts, sizeof(parts));
}

static void *make_as(struct replay *replay, uint64_t key, const void *data, size_t size,
                     uint32_t stream)
{
    struct dxbc code;
    void *made = NULL;
    if (!dxbc_open(&code, data, size, replay->error) ||
        !replay_check(replay, create(replay->device, &code, stream, &made),
                      "making a variant of a shader"))
        return NULL;
    map_set(&store_of(replay)->shaders, key, made);
    return made;
}

void *variants_make(struct replay *replay, const void *code, size_t size, uint32_t stream)
{
    uint64_t key = key_of(replay, hash_bytes(code, size), stream);
    return map_get(&store_of(replay)->shaders, key) ?: make_as(replay, key, code, size, stream);
}

void *variants_make_pixel(struct replay *replay, const struct known_shader *shader,
                          struct pixel_wish wish)
{
    uint64_t key = key_of(replay, shader ? shader->id : 0, hash_bytes(&wish, sizeof(wish)));
    void *made = map_get(&store_of(replay)->shaders, key);
    if (made)
        return made;
    struct bytes code = {0};
    rewrite_pixel(&code, shader ? &shader->code : NULL, wish);
    made = make_as(replay, key, code.data, code.size, 0);
    bytes_release(&code);
    return made;
}
