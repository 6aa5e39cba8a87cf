# What the hooks and the replay both know about GL.
gl_headers = declare_dependency(
  sources: gl_api_header,
  include_directories: include_directories('../..'),
  dependencies: foundation_dependency,
)
gl_dependency = declare_dependency(
  link_with: [
    static_library(
      'gl',
      'array.c', 'block.c', 'buffer.c', 'draw.c', 'duplicate.c',
      'commands.c', 'feature.c', 'fetch.c', 'format.c', 'length.c', 'matrix.c', 'packing.c',
      'pane.c', 'picture.c', 'query.c', 'spread.c',
      'texels.c', 'transfer.c', 'uniform.c', 'words.c', 'written.c',
      dependencies: gl_headers,
      pic: true,
      gnu_symbol_visibility: 'hidden',
    ),
    static_library(
      'gl-commands',
      gl_commands_source,
      dependencies: gl_headers,
      override_options: ['optimization=1', 'debug=false'],
      pic: true,
      gnu_symbol_visibility: 'hidden',
    ),
    signatures,
  ],
  dependencies: gl_headers,
)
