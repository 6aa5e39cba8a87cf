bench_d3d = custom_target(
  input: [
    windows_compiler.process('screen.c', '../loads/load.c', kwargs: windows_paths),
    windows_compiler.process(
      custom_target(input: 'shaders.dxasm', output: 'shaders.c', kwargs: shader_assembly),
    ),
  ],
  output: 'bench-d3d.a',
  command: windows_archive,
)
foreach name : ['call_loop', 'holdings', 'loads']
  custom_target(
    input: [windows_compiler.process(name + '.c', kwargs: windows_paths), bench_d3d],
    output: name + '.exe',
    command: [windows_link, '-ld3d11', '-ldxguid', '-luuid'],
    build_by_default: true,
  )
endforeach
