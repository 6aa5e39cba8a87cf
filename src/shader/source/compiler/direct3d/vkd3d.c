// Bytecode through libvkd3d-shader.
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>
#include <vkd3d_shader.h>

#include "shader/source/compiler/direct3d/plain.h"

// It goes on past what it cannot translate, and says so only on standard error.
struct listener {
    int file, saved;
};

static struct listener listen_to_errors(void)
{
    setenv("VKD3D_SHADER_DEBUG", "fixme", true);
    unsetenv("VKD3D_SHADER_DUMP_PATH");
    struct listener listener = {memfd_create("vkd3d", 0), dup(STDERR_FILENO)};
    dup2(listener.file, STDERR_FILENO);
    return listener;
}

// Gives the first complaint, or "". Each is like "fixme:function: Text.".
static const char *stop_listening(struct listener listener, char *text, size_t room)
{
    ssize_t size = pread(listener.file, text, room - 1, 0);
    text[MAXIMUM(size, 0)] = 0;
    text[strcspn(text, "\n")] = 0;
    dup2(listener.saved, STDERR_FILENO);
    close(listener.saved);
    close(listener.file);
    const char *sentence = strstr(text, ": ");
    return sentence ? sentence + 2 : text;
}

static bool compile(struct job *job, const struct plain *plain, struct vkd3d_shader_code *spirv)
{
    const enum vkd3d_shader_spirv_extension demotion =
        VKD3D_SHADER_SPIRV_EXTENSION_EXT_DEMOTE_TO_HELPER_INVOCATION;
    const struct vkd3d_shader_parameter samples = {
        VKD3D_SHADER_PARAMETER_NAME_RASTERIZER_SAMPLE_COUNT,
        VKD3D_SHADER_PARAMETER_TYPE_SPECIALIZATION_CONSTANT,
        VKD3D_SHADER_PARAMETER_DATA_TYPE_UINT32,
        .u.specialization_constant.id = TRANSLATION_SAMPLES_ID};
    const struct vkd3d_shader_spirv_target_info target = {
        VKD3D_SHADER_STRUCTURE_TYPE_SPIRV_TARGET_INFO,
        .environment = VKD3D_SHADER_SPIRV_ENVIRONMENT_VULKAN_1_0,
        .extensions = &demotion,
        .extension_count = 1,
        .parameters = &samples,
        .parameter_count = 1};
    const struct vkd3d_shader_compile_option blocks = {
        VKD3D_SHADER_COMPILE_OPTION_BUFFER_UAV,
        VKD3D_SHADER_COMPILE_OPTION_BUFFER_UAV_STORAGE_BUFFER};
    const struct vkd3d_shader_compile_info info = {VKD3D_SHADER_STRUCTURE_TYPE_COMPILE_INFO,
                                                   &target,
                                                   {plain->container.data, plain->container.size},
                                                   VKD3D_SHADER_SOURCE_DXBC_TPF,
                                                   VKD3D_SHADER_TARGET_SPIRV_BINARY,
                                                   .options = &blocks,
                                                   .option_count = 1};
    char text[200];
    struct listener listener = listen_to_errors();
    int result = vkd3d_shader_compile(&info, spirv, NULL);
    const char *complaint = stop_listening(listener, text, sizeof(text));
    return (result >= 0 && !*complaint) ||
           job_refuse(job,
                      "The driver took this shader, but libvkd3d-shader does not translate "
                      "it%s%s",
                      *complaint ? ": " : ".", complaint);
}

bool vkd3d_translate(struct job *job)
{
    struct plain plain = {0};
    struct vkd3d_shader_code code = {0};
    struct spirv module;
    bool worked = plain_make(job, &plain) && compile(job, &plain, &code) &&
                  (spirv_init(&module, code.code, code.size / sizeof(uint32_t)) ||
                   job_refuse(job, "libvkd3d-shader makes malformed SPIR-V of this shader."));
    if (worked) {
        worked = restore_module(job, &plain, &module);
        spirv_release(&module);
    }
    vkd3d_shader_free_shader_code(&code);
    bytes_release(&plain.container);
    VECTOR_RELEASE(&plain.marks);
    return worked;
}
