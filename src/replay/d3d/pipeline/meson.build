replay_d3d_sources += files(
  '../../../calls/enums.c', '../../structure.c', '../../tree.c',
  'pipeline.c', 'pipeline_checks.c', 'pipeline_listing.c', 'pipeline_nodes.c',
  'pipeline_shaders.c', 'pipeline_summary.c', 'pipeline_switches.c',
)
windows_enum_names = custom_target(
  input: enum_names_source,
  output: 'enum_names.obj',
  depfile: 'enum_names.d',
  command: [mingw, windows_flags, windows_files],
)
