replay_gl_sources += files(
  'assembly.c', 'binary.c', 'drawing.c', 'lighting.c', 'mesh.c', 'stand_in.c', 'tap.c', 'walk.c',
  '../../mesh_builder.c', '../../feedback/interface.c', '../../feedback/patch.c',
)
replay_gl_needs += shader_dependency
