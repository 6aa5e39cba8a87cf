replay_d3d_sources += files('aim.c', 'blocks.c', 'decode.c', 'picture.c', 'usage.c')
replay_d3d_shaders += files('blocks.dxasm')
