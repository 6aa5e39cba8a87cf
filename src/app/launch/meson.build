tool_sources += files(
  'connection.c', 'family.c', 'host.c', 'launch.c', 'lobby.c', 'local.c',
  'program.c', 'recording.c',
  'settings.c', 'shortfall.c',
)
