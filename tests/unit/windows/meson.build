# The counter library's suites, on its DLL. blackbox/test_d3d_library.py runs them under Wine.
windows_unit_flags = ['-I' + meson.current_source_dir()]
windows_unit_objects = [
  windows_compiler.process(
    'd3d_scene.c', 'test_d3d.c', '../counters/expect.c', '../counters/scene.c',
    '../counters/test_values.c', '../gpa/stage.c',
    kwargs: windows_paths + {'extra_args': windows_unit_flags},
  ),
  windows_compiler.process(
    custom_target(input: 'd3d_scene.dxasm', output: 'd3d_scene_shaders.c', kwargs: shader_assembly),
  ),
]
foreach name : ['catalogue', 'sessions']
  windows_unit_objects += windows_compiler.process(
    '../gpa/test_' + name + '.c',
    kwargs: windows_paths + {'extra_args': windows_unit_flags + ['-Dmain=run_gpa_' + name]},
  )
endforeach
custom_target(
  input: [windows_unit_objects, counters_dll[1]],
  output: 'test-counters.exe',
  command: [windows_link, '-ld3d11', '-ldxguid', '-lpthread'],
  build_by_default: true,
)
