replay_vulkan_sources += files(
  'attributes.c', 'command.c', 'mesh.c', 'tap.c',
  '../../mesh_builder.c', '../../feedback/interface.c', '../../feedback/patch.c',
)
