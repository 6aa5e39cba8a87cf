tool_sources += files(
  'breakpoints.c', 'built_ins.c', 'datum.c', 'datum_text.c', 'debugger.c', 'operators.c', 'parse.c',
  'scope.c', 'watch.c',
)
