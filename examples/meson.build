shader_sources = custom_target(
  input: files(
    'observatory/shaders/bloom_down.frag',
    'observatory/shaders/bloom_up.frag',
    'observatory/shaders/common.glsl',
    'observatory/shaders/depth.frag',
    'observatory/shaders/lake.frag',
    'observatory/shaders/light_shafts.frag',
    'observatory/shaders/object.frag',
    'observatory/shaders/object.vert',
    'observatory/shaders/screen.vert',
    'observatory/shaders/sky.frag',
    'observatory/shaders/tone_map.frag',
  ),
  output: 'shader_sources.h',
  command: [python, files('embed_shaders.py'), '@OUTPUT@', '@INPUT@'],
)

observatory_needs = [dependency('gl'), dependency('x11'), math]
observatory_dependency = declare_dependency(
  link_with: static_library(
    'observatory',
    'observatory/matrix.c',
    'observatory/mesh.c',
    'observatory/program.c',
    'observatory/renderer.c',
    'observatory/scene.c',
    'observatory/target.c',
    'observatory/window.c',
    shader_sources,
    dependencies: observatory_needs,
  ),
  dependencies: observatory_needs,
)
executable('observatory', 'observatory/main.c', dependencies: observatory_dependency)

executable(
  'drawscope-example',
  'fireflies/main.c',
  custom_target(
    input: files(
      'fireflies/firefly.frag', 'fireflies/firefly.vert', 'fireflies/flight.comp',
      'fireflies/land.frag', 'fireflies/moon.frag', 'fireflies/quad.vert', 'fireflies/sky.frag',
    ),
    output: 'fireflies_shaders.h',
    command: [python, files('embed_shaders.py'), '@OUTPUT@', '@INPUT@'],
  ),
  dependencies: observatory_dependency,
  install: true,
)

executable(
  'dispatch-gl',
  'dispatch/gl.c',
  custom_target(
    input: 'dispatch/collatz.comp',
    output: 'collatz_source.h',
    command: [python, files('embed_shaders.py'), '@OUTPUT@', '@INPUT@'],
  ),
  dependencies: [dependency('gl'), dependency('egl')],
)

executable(
  'dispatch-vulkan',
  'dispatch/vulkan.c',
  # -g keeps the source and its lines in the SPIR-V.
  custom_target(
    input: 'dispatch/collatz.comp',
    output: 'collatz_spirv.h',
    command: [
      find_program('glslangValidator'), '--quiet', '-V', '-g', '--vn', 'collatz_spirv',
      '-o', '@OUTPUT@', '@INPUT@',
    ],
  ),
  dependencies: dependency('vulkan'),
)

subdir('counters')
