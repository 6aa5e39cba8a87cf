/* Hands Direct3D data that lies among secrets. See common/secret.h. */

#include "scene.h"
#include "secret.h"

enum {
    MARGIN = 64,
    SIDE = 4,
    PITCH = 32
};

static ID3D11Query *query;

static void set_up_secrets(void)
{
    secret_litter();
    const struct vertex triangle[] = {
        {{-1, -1}, {255, 0, 0, 255}}, {{-1, 2}, {0, 255, 0, 255}}, {{2, -1}, {0, 0, 255, 255}}};
    draw_use_colored();
    draw_bind_vertices(make_buffer(D3D11_BIND_VERTEX_BUFFER, sizeof triangle, triangle),
                       sizeof *triangle);
    make_buffer(D3D11_BIND_VERTEX_BUFFER, 4096, NULL);
    CHECK(ID3D11Device_CreateQuery(device, &(D3D11_QUERY_DESC){.Query = D3D11_QUERY_TIMESTAMP},
                                   &query));
}

static void upload_texels(void)
{
    uint8_t texels[SIDE * PITCH];
    PLANT(texels, SECRET_BETWEEN_ROWS);
    secret_fill_pieces(texels, SIDE, 4 * SIDE, PITCH);
    ID3D11Texture2D *texture = make_texture(
        (D3D11_TEXTURE2D_DESC){SIDE, SIDE, .BindFlags = D3D11_BIND_SHADER_RESOURCE}, texels, PITCH);
    ID3D11DeviceContext_UpdateSubresource(context, (ID3D11Resource *)texture, 0, NULL, texels,
                                          PITCH, 0);
    char name[MARGIN];
    PLANT(name, SECRET_AFTER_TEXT);
    memcpy(name, "secrets", sizeof "secrets");
    make_name(texture, name);

    D3D11_SHADER_RESOURCE_VIEW_DESC description;
    PLANT(description, SECRET_UNUSED);
    description.Format = DXGI_FORMAT_R8G8B8A8_UNORM;
    description.ViewDimension = D3D11_SRV_DIMENSION_TEXTURE2D;
    description.Texture2D = (D3D11_TEX2D_SRV){0, 1};
    ID3D11ShaderResourceView *view;
    CHECK(ID3D11Device_CreateShaderResourceView(device, (ID3D11Resource *)texture, &description,
                                                &view));
    RELEASE(view);
    RELEASE(texture);
}

/* Only its start is ever written. */
static void map_buffer(void)
{
    D3D11_BUFFER_DESC description = {8192, D3D11_USAGE_DYNAMIC, D3D11_BIND_VERTEX_BUFFER,
                                     .CPUAccessFlags = D3D11_CPU_ACCESS_WRITE};
    ID3D11Resource *buffer;
    D3D11_MAPPED_SUBRESOURCE mapped;
    PLANT(mapped, SECRET_IN_OUTPUT);
    CHECK(ID3D11Device_CreateBuffer(device, &description, NULL, (ID3D11Buffer **)&buffer));
    CHECK(ID3D11DeviceContext_Map(context, buffer, 0, D3D11_MAP_WRITE_DISCARD, 0, &mapped));
    secret_fill_pieces(mapped.pData, 1, MARGIN, 0);
    ID3D11DeviceContext_Unmap(context, buffer, 0);
    RELEASE(buffer);
}

static void ask(void)
{
    D3D11_VIEWPORT viewports[4];
    PLANT(viewports, SECRET_IN_OUTPUT);
    ID3D11DeviceContext_RSGetViewports(context, &(UINT){COUNT(viewports)}, viewports);
    uint64_t time;
    PLANT(time, SECRET_IN_OUTPUT);
    ID3D11DeviceContext_End(context, (ID3D11Asynchronous *)query);
    ID3D11DeviceContext_GetData(context, (ID3D11Asynchronous *)query, &time, sizeof time,
                                D3D11_ASYNC_GETDATA_DONOTFLUSH);
}

static void draw_secrets(int frame)
{
    void (*const steps[])(void) = {upload_texels, map_buffer, ask};
    draw_background(frame);
    ID3D11DeviceContext_Draw(context, 3, 0);
    for (int i = 0; i < COUNT(steps); i++) {
        secret_litter();
        steps[i]();
    }
    secret_litter();
}

const struct scene secrets_scenes[] = {
    {"secrets", API_D3D11, .set_up = set_up_secrets, .draw = draw_secrets, .special = true},
    {0},
};
