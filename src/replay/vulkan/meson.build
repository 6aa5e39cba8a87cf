replay_vulkan_sources = []
replay_vulkan_needs = [backend_dependency, vulkan_dependency, dependency('vulkan')]
subdir('edit')
subdir('mesh')
subdir('messages')
subdir('pipeline')
subdir('probe')
subdir('shading')
subdir('texels')

shared_module(
  'replay-vulkan',
  'attachments.c', 'blueprint.c', 'invent.c',
  'backend.c', 'barriers.c', 'buffer.c', 'contents.c', 'device.c', 'execute.c', 'experiment.c',
  'feedback.c', 'image.c', 'make.c', 'mapped.c', 'measure.c', 'memory.c', 'needs.c', 'pictures.c',
  'pins.c', 'queries.c', 'rendering.c', 'resources.c', 'scope.c', 'script.c', 'settings.c',
  'limits.c', 'slabs.c', 'survey.c', 'system.c', 'target.c', 'tiny.c', 'traits.c', 'verify.c',
  custom_target(
    input: 'plain.frag',
    output: 'plain.inc',
    command: [glslang, '--quiet', '-V', '-g0', '-x', '-o', '@OUTPUT@', '@INPUT@'],
  ),
  replay_vulkan_sources,
  dependencies: replay_vulkan_needs,
  kwargs: backend_options,
)
