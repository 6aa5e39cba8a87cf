computer_shaders = windows_compiler.process(
  custom_target(input: 'computer.dxasm', output: 'computer_shaders.c', kwargs: shader_assembly),
)
asking_paths = d3d_test_paths + {'extra_args': d3d_test_paths['extra_args'] + ['-DWITH_HEADER']}
foreach name, objects : {
  'computer': [windows_compiler.process('computer.c', kwargs: d3d_test_paths), computer_shaders],
  'computer_that_asks': [
    windows_compiler.process('computer.c', kwargs: asking_paths), computer_shaders,
  ],
  'shading': windows_compiler.process('shading.c', '../../shading/steps.c', kwargs: d3d_test_paths),
  'stepping': windows_compiler.process(
    'stepping.c', '../../stepping/file.c', kwargs: d3d_test_paths,
  ),
}
  custom_target(
    input: [objects, d3d_harness],
    output: name + '.exe',
    command: [windows_link, d3d_test_libraries],
    build_by_default: true,
  )
endforeach
