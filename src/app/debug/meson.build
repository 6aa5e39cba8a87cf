tool_sources += files(
  'check_query.c', 'console.c', 'console_look.c', 'console_move.c', 'debug_query.c', 'heat_query.c', 'hlsl.c',
  'invocations_query.c',
  'report.c', 'selection.c', 'session.c', 'shown.c', 'step_query.c', 'values_query.c',
  'dap/command.c', 'dap/inspect.c', 'dap/launch.c', 'dap/wire.c', '../picture_file.c',
)
tool_needs += dependency('libedit')
