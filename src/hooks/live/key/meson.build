key_sources = files('library.c', 'watch.c', 'wayland.c', 'x11.c')
