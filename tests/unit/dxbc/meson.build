program = executable(
  'test-dxbc',
  'test_dxbc.c', custom_target(input: 'shaders.dxasm', output: 'shaders.c', kwargs: shader_assembly),
  include_directories: '..',
  link_with: fixture,
  dependencies: [tool_dependency, dxbc_dependency, cmocka],
)
test('dxbc', program, suite: 'unit', timeout: 120)
unit_tests += program
