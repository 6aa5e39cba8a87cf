tool_sources += files(
  'fragments.c', 'history.c', 'lasting.c', 'overlay.c', 'probing.c', 'texel.c', 'verdict.c',
  'why.c', 'why_buffers.c', 'why_geometry.c', 'why_output.c', 'why_rejected.c',
)
