machine_shaders = [custom_target(
  'assembled.spv',
  input: 'shaders/assembled.spvasm',
  output: 'assembled.spv',
  command: [find_program('spirv-as'), '-o', '@OUTPUT@', '@INPUT@'],
)]

# Optimised, a shader has phis and no calls, like those of other compilers.
foreach name, is_also_optimized : {
  'bodies.comp': false,
  'floats.comp': true,
  'flow.comp': true,
  'images.frag': false,
  'integers.comp': true,
  'layouts.comp': true,
  'mistakes.comp': false,
  'patch.tesc': false,
  'plain.vert': false,
  'quad.frag': true,
  'strips.geom': false,
  'subgroups.comp': true,
}
  compiled = custom_target(
    name + '.spv',
    input: 'shaders' / name,
    output: name + '.spv',
    depend_files: 'shaders/expect.glsl',
    command: [
      find_program('glslangValidator'), '--quiet', '-g', '-o', '@OUTPUT@', '@INPUT@',
      name == 'plain.vert' ? ['-G', '--auto-map-bindings'] : ['--target-env', 'vulkan1.2'],
    ],
  )
  machine_shaders += compiled
  if is_also_optimized
    machine_shaders += custom_target(
      name + '.optimized.spv',
      input: compiled,
      output: name + '.optimized.spv',
      command: [find_program('spirv-opt'), '-O', '--scalar-block-layout', '-o', '@OUTPUT@', '@INPUT@'],
    )
  endif
endforeach

machine_rig = static_library(
  'rig',
  'rig.c', machine_shaders,
  include_directories: '..',
  c_args: '-DSHADER_FOLDER="@0@"'.format(meson.current_build_dir()),
  dependencies: [tool_dependency, cmocka],
)

foreach name : ['control', 'findings', 'instructions', 'limits', 'modules', 'stages']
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
