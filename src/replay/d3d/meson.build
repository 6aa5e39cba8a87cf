# The folders below add to it. No two of these files may have the same name.
replay_d3d_sources = files(
  '../catalogue.c', '../choice.c', '../compare.c', '../ledger.c', '../measurement.c',
)

subdir('d3d10')
subdir('link')

custom_target(
  input: windows_compiler.process(replay_d3d_sources, kwargs: windows_paths),
  output: 'replay-d3d.a',
  command: windows_archive,
)
