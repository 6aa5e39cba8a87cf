tool_sources += files(
  'await.c', 'commands.c', 'control.c', 'harvest.c', 'history.c', 'pace.c', 'process.c', 'quirk.c',
  'remote.c', 'report.c', 'session.c', 'summary.c',
)
tool_needs += dependency('threads')
