subdir('compiler')

tool_sources += files(
  'choices.c', 'compile.c', 'conditionals.c', 'files.c', 'listing.c', 'outline.c', 'request.c',
  'source_map.c', 'stops.c', 'tokens.c', 'variables.c',
)
