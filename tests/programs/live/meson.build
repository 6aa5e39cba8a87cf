executable(
  'metronome', 'metronome.c', 'clocks.c', 'waits.c', 'window_gl.c', 'window_vulkan.c',
  dependencies: [test_vulkan_objects, test_gl, dependency('threads'), dependency('dl')],
  link_with: shared_library('VkLayer_stopwatch', 'stopwatch.c'),
)
