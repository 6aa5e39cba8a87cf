source_folder = include_directories('.')

# `base`, `calls` and the tables are also linked into the hooks, so they use libc alone.
foundation = static_library(
  'foundation',
  'base/arena.c', 'base/bytes.c', 'base/error.c', 'base/image.c', 'base/map.c', 'base/memory.c',
  'calls/call.c', 'calls/codec.c',
  pic: true,
  gnu_symbol_visibility: 'hidden',
)
foundation_dependency = declare_dependency(link_with: foundation, include_directories: source_folder)

# Every call's signature. The hooks take these and leave out the enumerants' names.
signatures = static_library(
  'signatures',
  signatures_source,
  dependencies: foundation_dependency,
  pic: true,
  gnu_symbol_visibility: 'hidden',
)
tables_dependency = declare_dependency(
  link_with: [
    signatures,
    static_library('enums', 'calls/enums.c', enum_names_source, dependencies: foundation_dependency),
  ],
  dependencies: foundation_dependency,
)

subdir('gl')
subdir('hooks')
subdir('replay/gl')
subdir('app')
