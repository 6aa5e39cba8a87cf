tool_sources += files(
  'read.c', 'spread.c', 'uses.c',
)
