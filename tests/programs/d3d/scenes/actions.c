/* Frames whose every action is known, for the tests that read a capture. */

#include "scene.h"

enum {
    STRIPES = 7,
    STRIPE_WIDTH = 16,
    STRIPE_HEIGHT = 96,
    SLOW_STRIPE = 4,
    SLOW_ITERATIONS = 20000
};

struct stripe {
    float tint[4];
    int iterations, padding[3];
};

static ID3D11Resource *constants;
static ID3D11Asynchronous *disjoint, *timestamps[2];

static void set_up_stripes(void)
{
    ID3D11PixelShader *shader = make_pixel_shader(SHADER(stripe_pixel));
    make_name(shader, "stripes");
    ID3D11DeviceContext_VSSetShader(context, make_vertex_shader(SHADER(cover_vertex)), NULL, 0);
    ID3D11DeviceContext_PSSetShader(context, shader, NULL, 0);
    ID3D11DeviceContext_OMSetDepthStencilState(
        context, make_depth_stencil((D3D11_DEPTH_STENCIL_DESC){.DepthEnable = FALSE}), 0);

    static const uint16_t indices[] = {0, 1, 2};
    ID3D11DeviceContext_IASetIndexBuffer(
        context, make_buffer(D3D11_BIND_INDEX_BUFFER, sizeof indices, indices),
        DXGI_FORMAT_R16_UINT, 0);
    D3D11_BUFFER_DESC dynamic = {
        .ByteWidth = sizeof(struct stripe),
        .Usage = D3D11_USAGE_DYNAMIC,
        .BindFlags = D3D11_BIND_CONSTANT_BUFFER,
        .CPUAccessFlags = D3D11_CPU_ACCESS_WRITE,
    };
    CHECK(ID3D11Device_CreateBuffer(device, &dynamic, NULL, (ID3D11Buffer **)&constants));
    ID3D11DeviceContext_PSSetConstantBuffers(context, 0, 1, (ID3D11Buffer **)&constants);

    disjoint = make_query(D3D11_QUERY_TIMESTAMP_DISJOINT);
    for (int i = 0; i < COUNT(timestamps); i++)
        timestamps[i] = make_query(D3D11_QUERY_TIMESTAMP);
}

static void draw_stripe(int stripe, int frame)
{
    D3D11_MAPPED_SUBRESOURCE mapped;
    CHECK(ID3D11DeviceContext_Map(context, constants, 0, D3D11_MAP_WRITE_DISCARD, 0, &mapped));
    *(struct stripe *)mapped.pData = (struct stripe){
        .tint = {(stripe + 1) * 32 / 255.0f, frame % 8 * 16 / 255.0f, 1, 1},
        .iterations = stripe == SLOW_STRIPE ? SLOW_ITERATIONS : 1,
    };
    ID3D11DeviceContext_Unmap(context, constants, 0);
    /* Short of the top, so that an image upside down is a wrong image. */
    draw_select_rectangle(stripe * STRIPE_WIDTH, WINDOW_SIZE - STRIPE_HEIGHT, STRIPE_WIDTH,
                          STRIPE_HEIGHT);
    ID3D11DeviceContext_DrawIndexedInstanced(context, 3, 1, 0, 0, 0);
}

static uint64_t wait_for_time(ID3D11Asynchronous *query)
{
    uint64_t time;
    draw_read_query(query, &time, sizeof time);
    return time;
}

/*
 * blackbox/stripes.py computes this picture by arithmetic: change both together. No clear heeds a
 * scissor here, so the second is of the depth buffer, and the other APIs' yellow bar is missing.
 */
static void draw_stripes(int frame)
{
    static const float background[4] = {0.2f, 0.4f, 0.6f, 1};
    ID3D11DeviceContext_Begin(context, disjoint);
    ID3D11DeviceContext_End(context, timestamps[0]);
    ID3D11DeviceContext_ClearRenderTargetView(context, stage.target, background);

    stage_begin_marker("Scene");
    stage_begin_marker("Opaque");
    for (int stripe = 0; stripe < SLOW_STRIPE; stripe++)
        draw_stripe(stripe, frame);
    stage_end_marker();
    stage_begin_marker("Slow");
    draw_stripe(SLOW_STRIPE, frame);
    stage_end_marker();
    stage_end_marker();

    stage_begin_marker("Overlay");
    ID3D11DeviceContext_ClearDepthStencilView(context, stage.depth, D3D11_CLEAR_DEPTH, 1, 0);
    for (int stripe = SLOW_STRIPE + 1; stripe < STRIPES; stripe++)
        draw_stripe(stripe, frame);
    stage_end_marker();
    ID3D11DeviceContext_End(context, timestamps[1]);
    ID3D11DeviceContext_End(context, disjoint);
    REQUIRE(wait_for_time(timestamps[0]) < wait_for_time(timestamps[1]));
}

static void set_up_triangle(void)
{
    struct vertex triangle[3];
    draw_make_triangle(triangle, 1);
    draw_use_colored();
    draw_bind_vertices(make_buffer(D3D11_BIND_VERTEX_BUFFER, sizeof triangle, triangle),
                       sizeof *triangle);
}

static void draw_triangle(int frame)
{
    draw_background(frame);
    ID3D11DeviceContext_Draw(context, 3, 0);
}

static ID3D11Predicate *predicates[2];
static ID3D11BlendState *colorless;

/* One query passes and the other fails, and they change places in every frame. */
static void run_queries(int frame)
{
    ID3D11DeviceContext_OMSetBlendState(context, colorless, NULL, UINT32_MAX);
    for (int i = 0; i < COUNT(predicates); i++) {
        ID3D11DeviceContext_Begin(context, (void *)predicates[i]);
        if ((frame + i) % 2)
            draw_tile(0, 4);
        ID3D11DeviceContext_End(context, (void *)predicates[i]);
    }
    ID3D11DeviceContext_OMSetBlendState(context, NULL, NULL, UINT32_MAX);
}

static void set_up_conditional(void)
{
    draw_use_shaders(SHADER(cover_vertex), SHADER(uv_pixel));
    ID3D11DeviceContext_OMSetRenderTargets(context, 1, &stage.target, NULL);
    colorless = make_blend((D3D11_RENDER_TARGET_BLEND_DESC){0});
    D3D11_QUERY_DESC occlusion = {.Query = D3D11_QUERY_OCCLUSION_PREDICATE};
    for (int i = 0; i < COUNT(predicates); i++)
        CHECK(ID3D11Device_CreatePredicate(device, &occlusion, &predicates[i]));
    run_queries(0);
}

static void draw_conditional(int frame)
{
    draw_background(frame);
    for (int i = 0; i < 4; i++) {
        ID3D11DeviceContext_SetPredication(context, predicates[i % 2], i >= 2);
        draw_tile(i, 2);
    }
    ID3D11DeviceContext_SetPredication(context, NULL, FALSE);
    run_queries(frame);
}

const struct scene actions_scenes[] = {
    {"stripes", API_ALL, .set_up = set_up_stripes, .draw = draw_stripes, .special = true},
    {"triangle", API_ALL, .set_up = set_up_triangle, .draw = draw_triangle},
    {"conditional_render", API_ALL, .set_up = set_up_conditional, .draw = draw_conditional},
    {0},
};
