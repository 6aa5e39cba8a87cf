#include "replay/d3d/profile/stand_ins.h"

enum kind {
    KIND_SHADER,
    KIND_TEXTURE,
    KIND_SAMPLER,
    KIND_BITS = 2,
    VARIANT_BITS = 16,
};

enum {
    TARGET_COUNT = D3D11_SIMULTANEOUS_RENDER_TARGET_COUNT,
    // Tokens of shader model 4.
    PIXEL_SHADER_4_0 = 0x40,
    LENGTH_SHIFT = 24,
    WHOLE_OUTPUT = 0x001020f2,
    FOUR_IMMEDIATES = 0x00004002,
    FLOAT_ONE = 0x3f800000,
};

static const D3D11_SRV_DIMENSION view_dimensions[] = {
    [DXBC_TEXTURE_1D] = D3D11_SRV_DIMENSION_TEXTURE1D,
    [DXBC_TEXTURE_1D_ARRAY] = D3D11_SRV_DIMENSION_TEXTURE1DARRAY,
    [DXBC_TEXTURE_2D] = D3D11_SRV_DIMENSION_TEXTURE2D,
    [DXBC_TEXTURE_2D_ARRAY] = D3D11_SRV_DIMENSION_TEXTURE2DARRAY,
    [DXBC_TEXTURE_3D] = D3D11_SRV_DIMENSION_TEXTURE3D,
    [DXBC_TEXTURE_CUBE] = D3D11_SRV_DIMENSION_TEXTURECUBE,
    [DXBC_TEXTURE_CUBE_ARRAY] = D3D11_SRV_DIMENSION_TEXTURECUBEARRAY,
};

static void release_all(void *data)
{
    MAP_EACH(entry, (struct map *)data)
        RELEASE(entry->value);
    map_release(data);
}

typedef HRESULT maker(ID3D11Device *device, uint32_t variant, void **made);

static void *find_or_make(struct replay *replay, enum kind kind, uint32_t variant, maker *make)
{
    struct map *all = replay_annex(replay, ANNEX_PROFILE, sizeof(*all), release_all);
    uint64_t key = (replay->current_device->id << KIND_BITS | kind) << VARIANT_BITS | variant;
    void *found = map_get(all, key);
    if (!found && replay_check(replay, make(replay->device, variant, &found),
                               "making what an experiment draws with"))
        map_set(all, key, found);
    return found;
}

// A shader's variant has two bits for each target: its place here.
static const uint32_t target_types[] = {0, VALUE_F32, VALUE_I32, VALUE_U32};

static HRESULT make_shader(ID3D11Device *device, uint32_t variant, void **made)
{
    struct dxbc_signature signature = {0};
    struct bytes inputs = {0}, outputs = {0}, code = {0}, whole = {0};
    dxbc_write_signature(&inputs, &signature, false);
    for (uint32_t target = 0; target < TARGET_COUNT; target++)
        if (variant >> 2 * target & 3)
            signature.elements[signature.count++] = (struct dxbc_element){
                "SV_Target",     target,     DXBC_TARGET, target_types[variant >> 2 * target & 3],
                .place = target, .mask = 15, .used = 15};
    dxbc_write_signature(&outputs, &signature, true);

    const uint32_t head[] = {PIXEL_SHADER_4_0, 3 + 11 * signature.count};
    const uint32_t tail = DXBC_OP_RET | 1 << LENGTH_SHIFT;
    bytes_append(&code, head, sizeof(head));
    for (uint32_t i = 0; i < signature.count; i++) {
        const uint32_t declaration[] = {DXBC_OP_DCL_OUTPUT | 3 << LENGTH_SHIFT, WHOLE_OUTPUT,
                                        signature.elements[i].place};
        bytes_append(&code, declaration, sizeof(declaration));
    }
    for (uint32_t i = 0; i < signature.count; i++) {
        uint32_t one = signature.elements[i].type == VALUE_F32 ? FLOAT_ONE : 1;
        const uint32_t move[] = {DXBC_OP_MOV | 8 << LENGTH_SHIFT,
                                 WHOLE_OUTPUT,
                                 signature.elements[i].place,
                                 FOUR_IMMEDIATES,
                                 one,
                                 one,
                                 one,
                                 one};
        bytes_append(&code, move, sizeof(move));
    }
    bytes_append(&code, &tail, sizeof(tail));

    const struct dxbc_chunk chunks[] = {{"ISGN", inputs.data, (uint32_t)inputs.size},
                                        {"OSGN", outputs.data, (uint32_t)outputs.size},
                                        {"SHDR", code.data, (uint32_t)code.size}};
    dxbc_write(&whole, chunks, ARRAY_COUNT(chunks));
    HRESULT result = ID3D11Device_CreatePixelShader(device, whole.data, whole.size, NULL,
                                                    (ID3D11PixelShader **)made);
    bytes_release(&inputs);
    bytes_release(&outputs);
    bytes_release(&code);
    bytes_release(&whole);
    return result;
}

ID3D11PixelShader *stand_ins_shader(struct replay *replay, const struct dxbc *original)
{
    struct dxbc_signature outputs;
    dxbc_read_signature(original, DXBC_OUTPUTS, &outputs);
    uint32_t variant = 0;
    for (uint32_t i = 0; i < outputs.count; i++)
        for (uint32_t type = 1; type < ARRAY_COUNT(target_types); type++)
            if (outputs.elements[i].place < TARGET_COUNT &&
                outputs.elements[i].type == target_types[type])
                variant |= type << 2 * outputs.elements[i].place;
    return find_or_make(replay, KIND_SHADER, variant, make_shader);
}

bool stand_ins_has_texture(const struct dxbc_slot *declared)
{
    return declared->is_declared && declared->type == VALUE_F32 &&
           declared->dimension < ARRAY_COUNT(view_dimensions) &&
           view_dimensions[declared->dimension];
}

static HRESULT make_storage(ID3D11Device *device, enum dxbc_dimension dimension, DXGI_FORMAT format,
                            void **made)
{
    static const uint32_t white = UINT32_MAX;
    static const D3D11_SUBRESOURCE_DATA faces[] = {[0 ... 5] = {&white, 4, 4}};
    const UINT bind = D3D11_BIND_SHADER_RESOURCE;
    if (dimension == DXBC_TEXTURE_1D || dimension == DXBC_TEXTURE_1D_ARRAY) {
        D3D11_TEXTURE1D_DESC line = {1, 1, 1, format, .BindFlags = bind};
        return ID3D11Device_CreateTexture1D(device, &line, faces, (ID3D11Texture1D **)made);
    }
    if (dimension == DXBC_TEXTURE_3D) {
        D3D11_TEXTURE3D_DESC volume = {1, 1, 1, 1, format, .BindFlags = bind};
        return ID3D11Device_CreateTexture3D(device, &volume, faces, (ID3D11Texture3D **)made);
    }
    D3D11_TEXTURE2D_DESC plane = {1, 1, 1, 1, format, {1, 0}, .BindFlags = bind};
    if (dimension == DXBC_TEXTURE_CUBE || dimension == DXBC_TEXTURE_CUBE_ARRAY) {
        plane.ArraySize = ARRAY_COUNT(faces);
        plane.MiscFlags = D3D11_RESOURCE_MISC_TEXTURECUBE;
    }
    return ID3D11Device_CreateTexture2D(device, &plane, faces, (ID3D11Texture2D **)made);
}

// Its variant is twice its dimension, and one more if it is compared with.
static HRESULT make_texture(ID3D11Device *device, uint32_t variant, void **made)
{
    // Every dimension has its levels first, and then any layers.
    D3D11_SHADER_RESOURCE_VIEW_DESC description = {
        variant % 2 ? DXGI_FORMAT_R16_UNORM : DXGI_FORMAT_R8G8B8A8_UNORM,
        view_dimensions[variant / 2], .Texture2DArray = {.MipLevels = 1, .ArraySize = 1}};
    void *storage = NULL;
    HRESULT result = make_storage(device, variant / 2, description.Format, &storage);
    if (SUCCEEDED(result))
        result = ID3D11Device_CreateShaderResourceView(device, storage, &description,
                                                       (ID3D11ShaderResourceView **)made);
    RELEASE(storage);
    return result;
}

ID3D11ShaderResourceView *stand_ins_texture(struct replay *replay, const struct dxbc_slot *declared,
                                            bool compares)
{
    return find_or_make(replay, KIND_TEXTURE, 2 * declared->dimension + compares, make_texture);
}

static HRESULT make_sampler(ID3D11Device *device, uint32_t compares, void **made)
{
    D3D11_SAMPLER_DESC description = {
        .Filter =
            compares ? D3D11_FILTER_COMPARISON_MIN_MAG_MIP_POINT : D3D11_FILTER_MIN_MAG_MIP_POINT,
        .AddressU = D3D11_TEXTURE_ADDRESS_WRAP,
        .AddressV = D3D11_TEXTURE_ADDRESS_WRAP,
        .AddressW = D3D11_TEXTURE_ADDRESS_WRAP,
        .ComparisonFunc = D3D11_COMPARISON_LESS_EQUAL,
    };
    return ID3D11Device_CreateSamplerState(device, &description, (ID3D11SamplerState **)made);
}

ID3D11SamplerState *stand_ins_sampler(struct replay *replay, bool compares)
{
    return find_or_make(replay, KIND_SAMPLER, compares, make_sampler);
}
