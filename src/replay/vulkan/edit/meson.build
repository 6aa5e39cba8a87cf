replay_vulkan_sources += files(
  'additions.c', 'edit.c', 'fit.c', 'overrides.c', 'plan.c', 'shaders.c', 'stages.c', 'twins.c',
  'uniforms.c', '../../member_edit.c',
)
