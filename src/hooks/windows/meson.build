# The program that goes in front of the user's, and the DLL that it puts inside.
windows_starting = windows_compiler.process('imports.c', 'inject.c', 'porch.c', kwargs: windows_paths)
custom_target(
  input: [
    windows_compiler.process('starter.c', '../../calls/door.c', kwargs: windows_paths),
    windows_starting,
  ],
  output: 'drawscope-start.exe',
  command: [windows_link, '-municode', '-lntdll'],
  install: true,
  install_dir: windows_folder,
)

custom_target(
  input: [
    windows_compiler.process(
      common_hooks_sources, d3d_hooks_sources, '../live/follower.c', '../request.c',
      'clocks.c', 'loader.c', 'lower.c', 'main.c', 'patch.c', 'peek.c', 'places.c', 'sibling.c',
      'tether.c',
      kwargs: windows_paths,
    ),
    windows_starting, d3d_hooks_objects, windows_d3d, windows_counters, windows_tables,
    windows_foundation,
  ],
  output: 'drawscope-d3d.dll',
  command: [windows_link, '-shared', '-lpthread', '-lntdll', '-luuid', windows_counters_needs],
  install: true,
  install_dir: windows_folder,
)
