executable('shade_gl', 'steps.c', 'gl.c', dependencies: [test_common, test_gl, test_egl])
executable(
  'shade_vulkan', 'steps.c', 'vulkan.c', '../vulkan/harness/pass.c',
  dependencies: test_vulkan_objects,
)
