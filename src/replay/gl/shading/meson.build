replay_gl_sources += files('legacy.c', 'limits.c', 'program.c', 'raster.c', 'shading.c', 'views.c')
