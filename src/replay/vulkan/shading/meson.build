replay_vulkan_sources += files('raster.c', 'shading.c', 'views.c')
