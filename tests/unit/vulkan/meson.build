vulkan_device = declare_dependency(
  link_with: static_library(
    'device',
    'device.c',
    include_directories: '..',
    dependencies: [texels_dependency, dependency('vulkan'), cmocka],
  ),
  dependencies: [texels_dependency, dependency('vulkan')],
)

# Before Vulkan 1.1, a storage block is declared in another way.
test_shaders = []
foreach name, shader : {
  'access_1_0': ['access.frag', 'vulkan1.0', []],
  'access_1_3': ['access.frag', 'vulkan1.3', '-g'],
  'blocks_1_0': ['blocks.comp', 'vulkan1.0', []],
  'blocks_1_3': ['blocks.comp', 'vulkan1.3', []],
  'blocks_stripped': ['blocks.comp', 'vulkan1.3', '-g0'],
}
  test_shaders += custom_target(
    name + '.inc',
    input: 'shaders' / shader[0],
    output: name + '.inc',
    command: [
      find_program('glslangValidator'), '--quiet', '--target-env', shader[1], shader[2], '-x',
      '-o', '@OUTPUT@', '@INPUT@',
    ],
  )
endforeach

foreach name, needs : {
  'descriptors': vulkan_dependency,
  'format': [texels_dependency, math],
  'multisample': vulkan_device,
  'palette': declare_dependency(
    sources: files('../../../src/hooks/vulkan/live/palette.c'),
    dependencies: [texels_dependency, math],
  ),
  'record': [tool_dependency, vulkan_dependency],
  'reflect': declare_dependency(dependencies: shader_dependency, sources: test_shaders),
  'transfer': vulkan_device,
}
  program = executable(
    'test-' + name,
    'test_' + name + '.c',
    include_directories: '..',
    link_with: fixture,
    dependencies: [needs, cmocka],
  )
  test('vulkan-' + name, program, suite: 'unit', timeout: 300)
  unit_tests += program
endforeach
