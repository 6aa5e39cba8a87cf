d3d_hooks_sources += files(
  'bindings.c', 'chain.c', 'device.c', 'frame.c', 'sources.c', 'streams.c', 'watch.c',
)
