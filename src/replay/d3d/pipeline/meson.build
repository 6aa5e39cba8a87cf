replay_d3d_sources += files(
  '../../tree.c', 'pipeline.c', 'pipeline_checks.c', 'pipeline_listing.c', 'pipeline_nodes.c',
  'pipeline_shaders.c', 'pipeline_summary.c', 'pipeline_switches.c',
)
