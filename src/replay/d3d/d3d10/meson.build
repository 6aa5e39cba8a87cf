replay_d3d_sources += files('d3d10.c')
