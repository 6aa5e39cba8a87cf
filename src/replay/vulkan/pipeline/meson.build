replay_vulkan_sources += files(
  '../parts.c', 'merged.c', 'outputs.c', 'pipeline.c', 'shaders.c', 'stage.c', 'structures.c', 'summary.c',
  'switches.c',
  '../../structure.c', '../../tree.c',
)
