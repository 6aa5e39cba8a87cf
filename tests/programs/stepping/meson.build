executable('stepping_gl', 'gl.c', 'file.c', dependencies: [test_common, test_gl, test_egl])
executable('stepping_vulkan', 'vulkan.c', 'file.c', dependencies: test_vulkan_objects)
