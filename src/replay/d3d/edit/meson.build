replay_d3d_sources += files(
  '../../member_edit.c', 'edit.c', 'edit_compiler.c', 'edit_constants.c', 'edit_shaders.c',
)
