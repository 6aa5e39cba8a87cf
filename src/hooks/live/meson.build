live_sources = files('../tether.c', 'live.c')
# For the preloaded hooks alone, since a process has one clock.
clock_sources = files()
subdir('hud')
