tool_sources += files(
  'gltf.c', 'mesh.c', 'positions.c',
)
