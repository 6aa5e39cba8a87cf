foreach name : ['filters', 'texels']
  program = executable(
    'test-' + name,
    'test_' + name + '.c', 'ramp.c',
    include_directories: '..',
    link_with: fixture,
    dependencies: [tool_dependency, cmocka],
  )
  test('sampling-' + name, program, suite: 'unit', timeout: 120)
  unit_tests += program
endforeach
