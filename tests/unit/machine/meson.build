vulkan_shader = ['--target-env', 'vulkan1.2', '-g']
machine_shaders = []
foreach name, flags : {
  'floats.comp': vulkan_shader,
  'flow.comp': vulkan_shader,
  'integers.comp': vulkan_shader,
  'layouts.comp': vulkan_shader,
  'subgroups.comp': vulkan_shader,
}
  compiled = custom_target(
    name + '.spv',
    input: 'shaders' / name,
    output: name + '.spv',
    depend_files: 'shaders/expect.glsl',
    command: [find_program('glslangValidator'), '--quiet', flags, '-o', '@OUTPUT@', '@INPUT@'],
  )
  # With phis, and with no calls, it is like what other compilers give.
  machine_shaders += [compiled, custom_target(
    name + '.optimized.spv',
    input: compiled,
    output: name + '.optimized.spv',
    command: [find_program('spirv-opt'), '-O', '--scalar-block-layout', '-o', '@OUTPUT@', '@INPUT@'],
  )]
endforeach

machine_rig = static_library(
  'rig',
  'rig.c', machine_shaders,
  include_directories: '..',
  c_args: '-DSHADER_FOLDER="@0@"'.format(meson.current_build_dir()),
  dependencies: [tool_dependency, cmocka],
)

foreach name : ['instructions']
  program = executable(
    'test-' + name,
    'test_' + name + '.c',
    include_directories: '..',
    link_with: [machine_rig, fixture],
    dependencies: [tool_dependency, cmocka],
  )
  test('machine-' + name, program, suite: 'unit', timeout: 120)
  unit_tests += program
endforeach
