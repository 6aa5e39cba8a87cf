tool_sources += files(
  'connection.c', 'family.c', 'launch.c', 'program.c', 'recording.c', 'shortfall.c',
)
