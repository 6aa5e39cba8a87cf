# In a folder of its own, for VK_LAYER_PATH to name.
configure_file(
  input: 'layer.json',
  output: 'layer.json',
  configuration: {
    'library': shared_module(
      'odd_device', 'images.c', 'layer.c', 'limits.c', 'memory.c', 'queues.c',
      gnu_symbol_visibility: 'hidden',
      include_directories: '../../common',
      dependencies: [dependency('threads'), test_vulkan.partial_dependency(compile_args: true)],
    ).full_path(),
  },
)
