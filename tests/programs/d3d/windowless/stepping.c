/* The twin of ../../stepping/vulkan.c. Usage: stepping.exe d3d11 FILE.cso */

#include "../../stepping/file.h"
#include "scene.h"

int main(int count, char **arguments)
{
    REQUIRE(count >= 3);
    stage_open_windowless();
    float results[RESULT_FLOATS];
    results_fill(results);
    ID3D11Buffer *buffer = make_structures(RESULT_FLOATS, sizeof *results, results);
    ID3D11UnorderedAccessView *view = make_unordered_view(buffer);
    uint32_t *code = file_read(arguments[2], &(size_t){0});
    ID3D11DeviceContext_CSSetShader(context, make_compute_shader(code), NULL, 0);
    free(code);
    ID3D11DeviceContext_CSSetUnorderedAccessViews(context, 0, 1, &view, NULL);
    ID3D11DeviceContext_Dispatch(context, 2, 1, 1);
    draw_read_buffer(buffer, results, sizeof results);
    results_print(results);
    return 0;
}
