catalogue_dependency = declare_dependency(
  link_with: static_library(
    'catalogue',
    'absentees.c', 'catalogue.c',
    include_directories: [source_folder, public_headers],
    pic: true,
    gnu_symbol_visibility: 'hidden',
  ),
  include_directories: [source_folder, public_headers],
)
counters_page = executable('counters-page', 'page.c', dependencies: catalogue_dependency)

counters_core = files(
  'context.c', 'finish.c', 'inventory.c', 'kit.c', 'live.c', 'pass.c', 'plan.c', 'results.c',
  'roster.c', 'sample.c', 'session.c', 'status.c', 'hardware/interface.c',
  'gpa_choice.c', 'gpa_context.c', 'gpa_counters.c', 'gpa_log.c', 'gpa_names.c', 'gpa_results.c',
  'gpa_session.c',
)
counters_sources = counters_core + files(
  'sources.c',
  'gl/counts.c', 'gl/driver.c', 'gl/gpa_device.c', 'gl/names.c', 'gl/timestamps.c',
  'vulkan/counts.c', 'vulkan/driver.c', 'vulkan/mailbox.c', 'vulkan/pool.c', 'vulkan/timestamps.c',
)
subdir('hardware')
# Headers alone: every function of a graphics library is looked up at run time.
counters_needs = [
  catalogue_dependency,
  foundation_dependency,
  dependency('threads'),
  dependency('gl').partial_dependency(compile_args: true),
  dependency('vulkan').partial_dependency(compile_args: true),
  compiler.find_library('dl', required: false),
  math,
]
counters_archive = static_library(
  'counters',
  counters_sources,
  c_args: '-fno-semantic-interposition',
  dependencies: counters_needs,
  pic: true,
)
counters_dependency = declare_dependency(link_with: counters_archive, dependencies: counters_needs)

counters_link_arguments = [
  '-Wl,--no-undefined', '-Wl,-Bsymbolic',
  '-Wl,--version-script=' + meson.current_source_dir() / 'exports.map',
]
counters_library = shared_library(
  'drawscope-counters',
  link_whole: counters_archive,
  dependencies: counters_needs,
  link_args: counters_link_arguments,
  link_depends: 'exports.map',
  version: meson.project_version(),
  install: true,
  install_dir: 'lib',
)
# For programs that use the library as it is installed.
counters_shared_dependency = declare_dependency(
  link_with: counters_library,
  include_directories: public_headers,
)

install_headers(
  '../../include/drawscope/counters.h', '../../include/drawscope/gpa.h',
  subdir: 'drawscope',
)
configure_file(
  input: 'drawscope-counters.pc.in',
  output: 'drawscope-counters.pc',
  configuration: {'version': meson.project_version(), 'includedir': get_option('includedir')},
  install_dir: 'lib/pkgconfig',
)
if has_windows
  subdir('d3d')
endif
