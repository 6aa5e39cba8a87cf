measurement_needs = [capture_dependency, catalogue_dependency, math]
measurement_dependency = declare_dependency(
  link_with: static_library(
    'measurement', 'catalogue.c', 'inquiry.c', 'measurement.c', '../base/statistics.c',
    dependencies: measurement_needs,
    gnu_symbol_visibility: 'hidden',
  ),
  dependencies: measurement_needs,
)

# A replay worker, less its back ends.
server_dependency = declare_dependency(
  link_with: static_library(
    'server', 'protocol.c', 'server.c', 'service.c',
    dependencies: measurement_dependency,
  ),
  dependencies: [measurement_dependency, dependency('threads')],
)

worker = executable(
  'drawscope-replay',
  'main.c',
  dependencies: server_dependency,
  install: true,
  install_dir: private_folder,
  install_rpath: '$ORIGIN',
)

backend_dependency = declare_dependency(
  link_with: static_library(
    'backend', 'compare.c', 'doubt.c', 'gauge.c', 'shading.c',
    dependencies: measurement_dependency,
    gnu_symbol_visibility: 'hidden',
  ),
  dependencies: [measurement_dependency, counters_dependency, tables_dependency],
)
backend_options = {
  'name_prefix': '',
  'gnu_symbol_visibility': 'hidden',
  'link_args': ['-Wl,--no-undefined'],
  'install': true,
  'install_dir': private_folder,
}
subdir('gl')
subdir('vulkan')
if has_windows
  subdir('d3d')
endif
subdir('wine')
