live_sources = files('live.c')
# For the preloaded hooks alone, since a process has one clock.
clock_sources = files('caller.c', 'clock.c', 'follower.c', 'waits.c')
subdir('hud')
