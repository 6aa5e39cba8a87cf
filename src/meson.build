source_folder = include_directories('.')

# `base`, `calls` and the tables are also linked into the hooks, so they use libc alone.
foundation = static_library(
  'foundation',
  'base/arena.c', 'base/bytes.c', 'base/error.c', 'base/map.c', 'base/memory.c',
  'calls/call.c', 'calls/codec.c',
  pic: true,
  gnu_symbol_visibility: 'hidden',
)
foundation_dependency = declare_dependency(link_with: foundation, include_directories: source_folder)
