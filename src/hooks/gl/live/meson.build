gl_live_sources = files(
  'attention.c', 'counters.c', 'native.c', 'overlay.c', 'present.c', 'preview.c', 'stain.c',
  'studio.c', 'window.c',
)
