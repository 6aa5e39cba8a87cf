/* Programs that only compute. Each step moves two particles, and prints them. */

#include "tour.h"

enum waiting {
    BY_READING,
    BY_EVENT,
};

static struct particle {
    float place;
    uint32_t age;
} particles[2] = {{1, 0}, {2, 10}};

static ID3D11Buffer *world;
static ID3D11Asynchronous *event;

static void set_up(void)
{
    world = tour_make_buffer(
        (D3D11_BUFFER_DESC){sizeof particles, D3D11_USAGE_DEFAULT, D3D11_BIND_UNORDERED_ACCESS, 0,
                            D3D11_RESOURCE_MISC_BUFFER_STRUCTURED, sizeof particles[0]},
        particles);
    make_name(world, "world");
    ID3D11UnorderedAccessView *view;
    CHECK(ID3D11Device_CreateUnorderedAccessView(device, (ID3D11Resource *)world, NULL, &view));
    ID3D11DeviceContext_CSSetUnorderedAccessViews(context, 0, 1, &view, NULL);
    ID3D11DeviceContext_CSSetShader(context, make_compute_shader(SHADER(world_compute)), NULL, 0);
    event = tour_make_query(D3D11_QUERY_EVENT);
}

static void step(int frame)
{
    ID3D11DeviceContext_Dispatch(context, 1, 1, 1);
    if (stage.scene->variant == BY_EVENT) {
        ID3D11DeviceContext_End(context, event);
        tour_wait(event, &(BOOL){0}, sizeof(BOOL));
        return;
    }
    draw_read_buffer(world, particles, sizeof particles);
    report_line("step %d: %g %u %g %u", frame, particles[0].place, particles[0].age,
                particles[1].place, particles[1].age);
}

const struct scene worlds_scenes[] = {
    {"world", API_D3D11, NULL, set_up, step, .windowless = true, .special = true},
    {"world_with_events", API_D3D11, NULL, set_up, step, .variant = BY_EVENT, .windowless = true,
     .special = true},
    {0},
};
