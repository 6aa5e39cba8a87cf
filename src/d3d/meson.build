# What the hooks and the replay both know of Direct3D.
# The reader of bytecode needs no header of Windows, and the tool has it too.
dxbc_sources = files('dxbc.c', 'dxbc_code.c', 'dxbc_reflection.c')
dxbc_dependency = declare_dependency(
  link_with: static_library('dxbc', dxbc_sources, dependencies: foundation_dependency, pic: true),
  dependencies: foundation_dependency,
)
if has_windows
  windows_d3d = custom_target(
    input: [
      windows_compiler.process(
        'adapter.c', 'context_state.c', 'dxgi_format.c', 'samples.c', 'subresource.c',
        'transfer.c', dxbc_sources,
        kwargs: windows_paths,
      ),
      windows_compiler.process(custom_target(
        input: 'samples_shaders.dxasm', output: 'samples_shaders.c', kwargs: shader_assembly,
      )),
    ],
    output: 'windows-d3d.a',
    command: windows_archive,
    build_by_default: true,
  )
endif
