gl_replay_dependency = declare_dependency(
  link_with: static_library(
    'gl-replay',
    'accumulation.c', 'arguments.c', 'backdrop.c', 'backend.c',
    'client.c', 'context.c', 'display.c', 'execute.c',
    'image.c', 'layout.c', 'names.c',
    'reset.c', 'resources.c', 'script.c', 'srgb.c',
    'target.c', 'timing.c', 'verify.c', 'window.c',
    dependencies: [gl_dependency, tables_dependency, math],
  ),
)
