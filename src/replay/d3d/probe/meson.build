replay_d3d_sources += files(
  'probe.c', 'rehearsal.c', 'rewrite.c', 'store.c', 'touches.c', 'variants.c',
)
replay_d3d_shaders += files('probe.dxasm')
