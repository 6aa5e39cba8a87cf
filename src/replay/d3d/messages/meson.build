replay_d3d_sources += files('../../messages.c', 'messages_listener.c')
