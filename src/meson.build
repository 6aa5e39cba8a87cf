source_folder = include_directories('.')

# `base`, `calls` and the tables are also linked into the hooks, so they use libc alone.
foundation_sources = files(
  'base/arena.c', 'base/bytes.c', 'base/error.c', 'base/image.c', 'base/map.c', 'base/memory.c',
  'base/hash.c', 'base/ranges.c',
  'calls/call.c', 'calls/codec.c', 'calls/patch.c',
)
foundation = static_library(
  'foundation',
  foundation_sources,
  dependencies: dependency('libxxhash').partial_dependency(compile_args: true),
  pic: true,
  gnu_symbol_visibility: 'hidden',
)
foundation_dependency = declare_dependency(link_with: foundation, include_directories: source_folder)
if has_windows
  windows_foundation = custom_target(
    input: windows_compiler.process(
      foundation_sources, 'base/clock_windows.c', 'base/statistics.c', 'base/text.c',
      'calls/record.c', 'calls/shape.c',
      kwargs: windows_paths,
    ),
    output: 'windows-foundation.a',
    command: windows_archive,
    build_by_default: true,
  )
  # What src/d3d/methods.h declares, and `channel_signatures`. It comes before the foundation.
  windows_tables = custom_target(
    input: [d3d_objects['methods'], d3d_objects['signatures']],
    output: 'windows-tables.a',
    command: windows_archive,
    build_by_default: true,
  )
endif

# Every call's signature. The hooks take these and leave out the enumerants' names.
signatures = static_library(
  'signatures',
  signatures_source,
  dependencies: foundation_dependency,
  pic: true,
  gnu_symbol_visibility: 'hidden',
)
vulkan_headers = declare_dependency(
  sources: vulkan_api_header,
  include_directories: include_directories('..'),
  dependencies: [
    foundation_dependency, dependency('vulkan').partial_dependency(compile_args: true),
  ],
)
# The structures that calls take, and how to copy and encode them.
shapes = static_library(
  'shapes',
  'calls/record.c', 'calls/shape.c', vulkan_shapes_source,
  dependencies: vulkan_headers,
  pic: true,
  gnu_symbol_visibility: 'hidden',
)
tables_dependency = declare_dependency(
  link_with: [
    signatures,
    shapes,
    static_library('enums', 'calls/enums.c', enum_names_source, dependencies: foundation_dependency),
  ],
  dependencies: foundation_dependency,
)

# What `drawscope` itself is built from. The folders below add to both.
tool_sources = []
tool_needs = []

subdir('d3d')
subdir('counters')
subdir('shader')
subdir('gl')
subdir('vulkan')
subdir('hooks')
subdir('capture')
subdir('replay')
subdir('analysis')
subdir('app')
