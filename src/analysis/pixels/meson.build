tool_sources += files(
  'fragments.c', 'history.c', 'overlay.c', 'probing.c', 'texel.c', 'verdict.c', 'why.c',
  'lasting.c', 'why_buffers.c', 'why_geometry.c', 'why_output.c', 'why_rejected.c',
  '../../app/queries/history.c', '../../app/queries/why.c',
)
