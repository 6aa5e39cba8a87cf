d3d_hooks_sources += files('overlay.c', 'preview.c', 'show.c')
