# The folders below add to both. No two of the sources may have the same name.
replay_d3d_sources = files(
  '../choice.c', '../compare.c', '../inquiry.c', '../ledger.c', '../measurement.c',
  'backend.c', 'bound.c', 'buffer.c', 'contents.c', 'definitions.c', 'devices.c', 'execute.c',
  'issue.c', 'lifetimes.c', 'objects.c', 'predicates.c', 'resources.c', 'script.c', 'state.c',
  'step.c', 'uses.c', 'verify.c', 'views.c',
)
replay_d3d_shaders = []

subdir('d3d10')
subdir('edit')
subdir('link')
subdir('mesh')
subdir('probe')
subdir('messages')
subdir('pipeline')
subdir('shading')
subdir('profile')
subdir('texels')

custom_target(
  input: [
    windows_compiler.process(replay_d3d_sources, kwargs: windows_paths),
    windows_compiler.process(custom_target(
      input: replay_d3d_shaders, output: 'replay_shaders.c', kwargs: shader_assembly,
    )),
    windows_enum_names, windows_d3d, windows_counters, windows_tables, windows_foundation,
  ],
  output: 'drawscope-replay.exe',
  command: windows_link + ['-mwindows', '-ld3d11', '-luuid'] + windows_counters_needs,
  install: true,
  install_dir: windows_folder,
)
