windows_counters = custom_target(
  input: [
    windows_compiler.process(
      counters_core, '../absentees.c', '../catalogue.c', kwargs: without_prelude,
    ),
    windows_compiler.process(
      'adapter.c', 'counts.c', 'driver.c', 'finisher.c', 'gpa_device.c', 'overlap.c', 'timestamps.c',
      kwargs: windows_paths,
    ),
  ],
  output: 'windows-counters.a',
  command: windows_archive,
)
# What a program that links that archive links after it.
windows_counters_needs = ['-ldxguid', '-lgdi32']

# The DLL, and then its import library.
counters_dll = custom_target(
  input: [windows_counters, windows_foundation],
  output: ['drawscope-counters.dll', 'libdrawscope-counters.dll.a'],
  command: [
    mingw, '-shared', '-static', '-Wl,--gc-sections', '-o', '@OUTPUT0@',
    '-Wl,--out-implib,@OUTPUT1@',
    '-Wl,--version-script=' + meson.current_source_dir() / '../exports.map',
    '-Wl,--whole-archive', '@INPUT0@', '-Wl,--no-whole-archive', '@INPUT1@', windows_counters_needs,
  ],
  depend_files: '../exports.map',
  install: true,
  install_dir: windows_folder,
)
