test_shaders = []
subdir('shaders/gallery')
subdir('shaders/inspection')
subdir('shaders/meshes')
subdir('shaders/messages')
subdir('shaders/probes')
subdir('shaders/states')

# Names and lines stay in the SPIR-V, as in a program's debug build.
test_spirv = generator(
  find_program('glslangValidator'),
  output: '@PLAINNAME@.spv',
  depfile: '@PLAINNAME@.d',
  arguments: ['--quiet', '-V', '-g', '--depfile', '@DEPFILE@', '-o', '@OUTPUT@', '@INPUT@'],
).process(
  'shaders/accumulate.comp',
  'shaders/address.frag',
  'shaders/arguments.comp',
  'shaders/bindings.frag',
  'shaders/colored.frag',
  'shaders/colored.vert',
  'shaders/computer.comp',
  'shaders/cover.vert',
  'shaders/cube.frag',
  'shaders/depth.comp',
  'shaders/feedback.vert',
  'shaders/indexed.frag',
  'shaders/layers.frag',
  'shaders/levels.frag',
  'shaders/lighting.frag',
  'shaders/mixed.frag',
  'shaders/paint.comp',
  'shaders/palette.frag',
  'shaders/samplers.frag',
  'shaders/sharer.comp',
  'shaders/sharer_image.comp',
  'shaders/signed.frag',
  'shaders/specialized.frag',
  'shaders/stamp.comp',
  'shaders/stripe.frag',
  'shaders/surface.frag',
  'shaders/texel_buffers.frag',
  'shaders/texture.frag',
  'shaders/tint.frag',
  'shaders/two_palettes.frag',
  'shaders/unsigned.frag',
  'shaders/views.frag',
  'shaders/volume.frag',
  test_shaders,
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
  'harness/canvas.c',
  'harness/catalogue.c',
  'harness/draw.c',
  'harness/frame.c',
  'harness/main.c',
  'harness/painter.c',
  'harness/pass.c',
  'harness/pattern.c',
  'harness/platform.c',
  'harness/window.c',
  'scenes/actions.c',
  'scenes/addresses.c',
  'scenes/aliasing.c',
  'scenes/compute.c',
  'scenes/descriptor_indexing.c',
  'scenes/descriptor_lifetimes.c',
  'scenes/descriptor_types.c',
  'scenes/descriptor_writes.c',
  'scenes/feedback.c',
  'scenes/geometry.c',
  'scenes/ignored_pointers.c',
  'scenes/indirect.c',
  'scenes/labels.c',
  'scenes/lifetimes.c',
  'scenes/mapped_memory.c',
  'scenes/mistakes.c',
  'scenes/ownership.c',
  'scenes/passes.c',
  'scenes/pipelines.c',
  'scenes/queries.c',
  'scenes/recording.c',
  'scenes/render_targets.c',
  'scenes/secrets.c',
  'scenes/signals.c',
  'scenes/subpasses.c',
  'scenes/textures.c',
  'scenes/threads.c',
  'scenes/timelines.c',
  'scenes/waste.c',
  'scenes/gallery.c',
  'scenes/inspection.c',
  'scenes/meshes.c',
  'scenes/messages.c',
  'scenes/probes.c',
  'scenes/states.c',
  dependencies: [
    test_vulkan_objects, dependency('threads'), dependency('wayland-client'), dependency('xcb'),
  ],
)

executable('vulkan_chores', 'chores.c', dependencies: [test_vulkan_objects, dependency('threads')])
executable('vulkan_computer', 'computer.c', dependencies: test_vulkan_objects)
executable(
  'vulkan_computer_that_asks', 'computer.c',
  c_args: '-DWITH_HEADER',
  include_directories: public_headers,
  dependencies: test_vulkan_objects,
)
executable('vulkan_hoarder', 'hoarder.c', dependencies: test_vulkan_objects)
executable('vulkan_slate', 'slate.c', dependencies: test_vulkan_objects)
executable(
  'vulkan_sharer', '../sharer/main.c', '../sharer/vulkan.c',
  dependencies: [test_vulkan_objects, dependency('threads')],
)

subdir('odd_device')
