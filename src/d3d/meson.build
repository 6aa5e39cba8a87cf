# What the hooks and the replay both know of Direct3D.
if has_windows
  windows_d3d = custom_target(
    input: [
      windows_compiler.process(
        'context_state.c', 'dxgi_format.c', 'samples.c', 'subresource.c', 'transfer.c',
        kwargs: windows_paths,
      ),
    ],
    output: 'windows-d3d.a',
    command: windows_archive,
    build_by_default: true,
  )
endif
