replay_d3d_sources += files('../../service.c', 'link_capture.c', 'link_main.c')
