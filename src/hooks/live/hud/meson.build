live_sources += files('font.c', 'gauges.c', 'hud.c', 'panel.c')

# The counter library again, under a name that no program links to.
shared_module(
  'drawscope-gauges',
  link_whole: counters_archive,
  dependencies: counters_needs,
  link_args: counters_link_arguments,
  install: true,
  install_dir: private_folder,
)
