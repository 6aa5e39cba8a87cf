cmocka = dependency('cmocka')

fixture = static_library('fixture', 'fixture.c', dependencies: [tool_dependency, cmocka])
fake_worker = executable('fake-worker', 'fake_worker.c', dependencies: server_dependency)

unit_tests = [fake_worker]
foreach name : [
  'analysis', 'base', 'codec', 'file', 'output', 'patch', 'print', 'profile', 'ranges',
  'recording', 'rendering', 'worker',
]
  program = executable(
    'test-' + name,
    'test_' + name + '.c',
    link_with: fixture,
    dependencies: [tool_dependency, cmocka],
  )
  test(name, program, args: name == 'worker' ? [fake_worker] : [], suite: 'unit', timeout: 120)
  unit_tests += program
endforeach
subdir('gpa')
subdir('counters_hardware')
subdir('counters')
if has_windows
  subdir('windows')
endif
subdir('vulkan')
subdir('machine')
subdir('sampling')
subdir('dxbc')
