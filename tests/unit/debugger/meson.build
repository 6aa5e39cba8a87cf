program = executable(
  'test-debugger',
  'test_debugger.c',
  include_directories: ['..', '../machine'],
  link_with: [machine_rig, fixture],
  dependencies: [tool_dependency, cmocka],
)
test('debugger', program, suite: 'unit', timeout: 120)
unit_tests += program
