tool_sources += files('anisotropy.c', 'cube.c', 'filter.c', 'sampling.c', 'texel.c')
