# d3d11.dll is loaded at the first call into it.
delayed_d3d11 = custom_target(
  input: 'd3d11.def',
  output: 'delayed-d3d11.a',
  command: [find_program('x86_64-w64-mingw32-dlltool'), '-d', '@INPUT@', '-y', '@OUTPUT@'],
)
attach_paths = d3d_test_paths + {
  'extra_args': d3d_test_paths['extra_args'] + ['-g', '-DWITHOUT_PRELUDE'],
}
engine = custom_target(
  input: windows_compiler.process('engine.c', kwargs: attach_paths),
  output: 'engine.dll',
  command: [windows_link, '-shared'],
)
custom_target(
  input: [
    windows_compiler.process('metronome.c', 'painters.c', kwargs: attach_paths), delayed_d3d11,
    engine,
  ],
  output: 'metronome.exe',
  command: [windows_link, '-lwinmm', '-lgdi32', '-lpthread'],
  build_by_default: true,
)
custom_target(
  input: windows_compiler.process('launcher.c', kwargs: attach_paths),
  output: 'launcher.exe',
  command: [windows_link, '-municode'],
  build_by_default: true,
)
custom_target(
  input: windows_compiler.process('lodger.c', kwargs: attach_paths),
  output: 'lodger.exe',
  command: [windows_link, '-ld3d11'],
  build_by_default: true,
)
