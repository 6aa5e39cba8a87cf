replay_d3d_sources += files('../../shading.c', 'shading_raster.c', 'shading_slots.c', 'shading_stage.c')
