tool_sources += files(
  'alignment.c', 'changes.c', 'contrast.c', 'difference.c', 'difference_pictures.c', 'frame.c',
  'listing.c', 'nodes.c', 'summary.c',
)
tool_needs += [
  shader_dependency,
  dependency('threads'),
  dependency('spirv-cross-c-shared', include_type: 'system'),
  compiler.find_library('SPIRV-Tools', has_headers: 'spirv-tools/libspirv.h'),
  compiler.find_library('stdc++'),
]
