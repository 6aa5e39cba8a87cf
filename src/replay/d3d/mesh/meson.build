replay_d3d_sources += files('mesh.c', 'tap.c', '../../mesh_builder.c')
