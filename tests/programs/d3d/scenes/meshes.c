/* Draws whose vertices follow from arithmetic, for tests/blackbox/test_mesh.py. */

#include "mesh_data.h"
#include "scene.h"

#include <stddef.h>

#define AT(member) offsetof(struct mesh_data, member)

static ID3D11Buffer *indices, *arguments;
static ID3D11HullShader *hull;
static ID3D11DomainShader *domain;
static ID3D11GeometryShader *geometry;

static void bind_vertices(const struct mesh_data *data)
{
    static const D3D11_INPUT_ELEMENT_DESC elements[] = {
        {"place", .Format = DXGI_FORMAT_R32G32_FLOAT},
        {"color", .Format = DXGI_FORMAT_R8G8B8A8_UNORM, .AlignedByteOffset = AT(vertices[0].tint)},
        {"halves", .Format = DXGI_FORMAT_R16G16_FLOAT,
         .AlignedByteOffset = D3D11_APPEND_ALIGNED_ELEMENT},
        {"whole", .Format = DXGI_FORMAT_R16G16_SINT, .AlignedByteOffset = AT(vertices[0].whole)},
        {"shift", 0, DXGI_FORMAT_R32G32_FLOAT, 1, 0, D3D11_INPUT_PER_INSTANCE_DATA, 1},
        {"normal", .Format = DXGI_FORMAT_R32G32B32_FLOAT, .InputSlot = 2},
    };
    /* No format is signed and has 10 bits. */
    float normals[MESH_VERTICES][3];
    for (int i = 0; i < MESH_VERTICES; i++)
        memcpy(normals[i], (float[]){64 * i / 511.0f, -1, 1}, sizeof *normals);
    ID3D11Buffer *all =
        make_buffer(D3D11_BIND_VERTEX_BUFFER | D3D11_BIND_INDEX_BUFFER, sizeof *data, data);
    ID3D11Buffer *buffers[] = {all, all,
                               make_buffer(D3D11_BIND_VERTEX_BUFFER, sizeof normals, normals)};
    const UINT strides[] = {sizeof *data->vertices, sizeof *data->shifts, sizeof *normals};
    const UINT offsets[] = {0, AT(shifts), 0};
    ID3D11DeviceContext_IASetVertexBuffers(context, 0, COUNT(buffers), buffers, strides, offsets);
    indices = all;
    ID3D11DeviceContext_IASetInputLayout(
        context, make_layout(SHADER(mesh_vertex), elements, COUNT(elements)));
}

static void set_up_meshes(void)
{
    struct mesh_data data = mesh_data(false);
    bind_vertices(&data);
    draw_use_shaders(SHADER(mesh_vertex), SHADER(mesh_pixel));
    ID3D11Buffer *constants = make_buffer(D3D11_BIND_CONSTANT_BUFFER, 16, (float[4]){0.5f});
    ID3D11DeviceContext_VSSetConstantBuffers(context, 0, 1, &constants);
    ID3D11DeviceContext_RSSetState(context, make_rasterizer((D3D11_RASTERIZER_DESC){0}));
    geometry = make_geometry_shader(SHADER(mesh_geometry));
    if (stage.api != API_D3D11)
        return;
    hull = make_hull_shader(SHADER(mesh_hull));
    domain = make_domain_shader(SHADER(mesh_domain));
    data.commands[1][2] += AT(indices) / 2;
    D3D11_BUFFER_DESC indirect = {sizeof data.commands,
                                  .MiscFlags = D3D11_RESOURCE_MISC_DRAWINDIRECT_ARGS};
    CHECK(ID3D11Device_CreateBuffer(
        device, &indirect, &(D3D11_SUBRESOURCE_DATA){.pSysMem = data.commands}, &arguments));
}

static void tessellate(bool does)
{
    ID3D11DeviceContext_HSSetShader(context, does ? hull : NULL, NULL, 0);
    ID3D11DeviceContext_DSSetShader(context, does ? domain : NULL, NULL, 0);
    ID3D11DeviceContext_IASetPrimitiveTopology(
        context, does ? D3D11_PRIMITIVE_TOPOLOGY_3_CONTROL_POINT_PATCHLIST
                      : D3D11_PRIMITIVE_TOPOLOGY_TRIANGLELIST);
}

/* Below feature level 11_0, the third draw is direct and the fourth is not tessellated. */
static void draw_meshes(int frame)
{
    draw_background(frame);
    ID3D11DeviceContext_Draw(context, 3, 1);
    ID3D11DeviceContext_IASetIndexBuffer(context, indices, DXGI_FORMAT_R16_UINT, AT(indices));
    ID3D11DeviceContext_IASetPrimitiveTopology(context, D3D11_PRIMITIVE_TOPOLOGY_TRIANGLESTRIP);
    ID3D11DeviceContext_DrawIndexedInstanced(context, 8, 3, 0, 1, 0);
    ID3D11DeviceContext_IASetPrimitiveTopology(context, D3D11_PRIMITIVE_TOPOLOGY_TRIANGLELIST);
    /* Wine would leave an offset out of an indirect draw. */
    ID3D11DeviceContext_IASetIndexBuffer(context, indices, DXGI_FORMAT_R16_UINT, 0);
    if (arguments)
        ID3D11DeviceContext_DrawIndexedInstancedIndirect(context, arguments, 5 * sizeof(UINT));
    else
        ID3D11DeviceContext_DrawIndexedInstanced(context, 3, 2, AT(indices) / 2 + 5, 1, 1);
    if (hull)
        tessellate(true);
    ID3D11DeviceContext_GSSetShader(context, geometry, NULL, 0);
    ID3D11DeviceContext_DrawInstanced(context, 3, 2, 0, 0);
    ID3D11DeviceContext_GSSetShader(context, NULL, NULL, 0);
    if (hull)
        tessellate(false);
    ID3D11DeviceContext_Draw(context, 0, 0);
}

const struct scene meshes_scenes[] = {
    {"meshes", API_ALL, .set_up = set_up_meshes, .draw = draw_meshes, .special = true},
    {0},
};
