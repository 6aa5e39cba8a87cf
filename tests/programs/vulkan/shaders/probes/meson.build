test_shaders += files(
  'probe_clipped.vert', 'probe_counting.frag', 'probe_counting.vert', 'probe_eyes.vert',
  'probe_integers.frag', 'probe_layer.geom', 'probe_lights.frag', 'probe_stack.frag',
  'probe_stack.vert', 'probe_patch.tesc', 'probe_patch.tese', 'probe_twice.geom',
)
