# Names and lines stay in the SPIR-V, as in a program's debug build.
test_spirv = generator(
  find_program('glslangValidator'),
  output: '@PLAINNAME@.spv',
  depfile: '@PLAINNAME@.d',
  arguments: ['--quiet', '-V', '-g', '--depfile', '@DEPFILE@', '-o', '@OUTPUT@', '@INPUT@'],
).process(
  'shaders/colored.frag',
  'shaders/colored.vert',
  'shaders/computer.comp',
  'shaders/cover.vert',
  'shaders/palette.frag',
  'shaders/stripe.frag',
  'shaders/texture.frag',
)

test_vulkan = dependency('vulkan')
test_vulkan_objects = declare_dependency(
  link_with: static_library(
    'vulkan_objects',
    'harness/buffer.c',
    'harness/commands.c',
    'harness/descriptor.c',
    'harness/device.c',
    'harness/image.c',
    'harness/needs.c',
    'harness/pipeline.c',
    'harness/shader.c',
    'harness/sync.c',
    custom_target(
      input: test_spirv,
      output: 'shaders.c',
      command: [python, files('embed_spirv.py'), '@OUTPUT@', '@INPUT@'],
    ),
    include_directories: 'harness',
    dependencies: [test_common, test_vulkan],
  ),
  include_directories: 'harness',
  dependencies: [test_common, test_vulkan],
)

executable(
  'vulkan_scenes',
  '../harness/process.c',
  'harness/catalogue.c',
  'harness/draw.c',
  'harness/frame.c',
  'harness/main.c',
  'harness/pass.c',
  'harness/pattern.c',
  'harness/platform.c',
  'harness/window.c',
  'scenes/actions.c',
  'scenes/recording.c',
  dependencies: [
    test_vulkan_objects, dependency('threads'), dependency('wayland-client'), dependency('xcb'),
  ],
)

executable('vulkan_computer', 'computer.c', dependencies: test_vulkan_objects)
executable(
  'vulkan_computer_that_asks', 'computer.c',
  c_args: '-DWITH_HEADER',
  include_directories: public_headers,
  dependencies: test_vulkan_objects,
)
