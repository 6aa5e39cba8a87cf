squares_spirv = []
foreach shader : ['squares.vert', 'squares.frag']
  squares_spirv += custom_target(
    input: shader,
    output: shader.underscorify() + '.h',
    command: [
      find_program('glslangValidator'), '--quiet', '-V', '--vn', shader.underscorify(),
      '-o', '@OUTPUT@', '@INPUT@',
    ],
  )
endforeach
squares_sources = custom_target(
  input: ['squares.vert', 'squares.frag'],
  output: 'squares_sources.h',
  command: [python, files('../embed_shaders.py'), '@OUTPUT@', '@INPUT@'],
)

gl_engine = declare_dependency(
  sources: [files('engine_gl.c', 'report.c'), squares_sources],
  dependencies: [counters_shared_dependency, dependency('gl'), dependency('egl')],
)
executable('counters-gl', 'counters.c', dependencies: gl_engine)
executable('counters-gpa', 'gpa.c', dependencies: gl_engine)
executable(
  'counters-vulkan', 'counters.c', 'engine_vulkan.c', 'report.c', squares_spirv,
  dependencies: [counters_shared_dependency, dependency('vulkan')],
)

if has_windows
  d3d11_engine = custom_target(
    input: windows_compiler.process('engine_d3d11.c', 'report.c', kwargs: windows_paths),
    output: 'engine-d3d11.a',
    command: windows_archive,
  )
  # Windows looks for a DLL beside the program.
  counters_dll_beside = custom_target(
    input: counters_dll[0],
    output: 'drawscope-counters.dll',
    command: ['cp', '@INPUT@', '@OUTPUT@'],
  )
  foreach name, source : {'counters-d3d11.exe': 'counters.c', 'counters-gpa-d3d11.exe': 'gpa.c'}
    custom_target(
      input: [windows_compiler.process(source, kwargs: windows_paths), d3d11_engine, counters_dll[1]],
      output: name,
      command: [windows_link, '-ld3d11', '-ld3dcompiler'],
      depends: counters_dll_beside,
      build_by_default: true,
    )
  endforeach
endif
