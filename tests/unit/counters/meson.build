counters_expect = declare_dependency(
  link_with: static_library('expect', 'expect.c', dependencies: [counters_dependency, cmocka]),
  dependencies: [counters_dependency, cmocka],
)
counters_gl = [dependency('egl'), dependency('opengl')]
counters_gl += declare_dependency(
  link_with: static_library(
    'gl_scene', 'gl_scene.c', 'scene.c', dependencies: [counters_expect, counters_gl],
  ),
)
counters_shaders = []
foreach shader : ['idle.comp', 'quads.frag', 'quads.vert']
  counters_shaders += custom_target(
    shader + '.inc',
    input: 'shaders' / shader,
    output: shader + '.inc',
    command: [find_program('glslangValidator'), '--quiet', '-V', '-x', '-o', '@OUTPUT@', '@INPUT@'],
  )
endforeach

# Each has its sources, its dependencies, and the environments that it runs in. The tests of time
# count on there being one thread to rasterise.
counters_software = ['LIBGL_ALWAYS_SOFTWARE=1', 'LP_NUM_THREADS=1']
foreach name, needs : {
  'gl_manners': [[], counters_gl, {'': []}],
  'gl_values': [
    'test_values.c',
    counters_gl,
    {'': [], '-softpipe': 'GALLIUM_DRIVER=softpipe', '-zink': 'MESA_LOADER_DRIVER_OVERRIDE=zink'},
  ],
  'gl_versions': [
    [],
    counters_gl,
    {
      '': [],
      '-1.4': ['MESA_GL_VERSION_OVERRIDE=1.4', 'MESA_GLES_VERSION_OVERRIDE=2.0'],
      '-2.1': [
        'MESA_GL_VERSION_OVERRIDE=2.1',
        'MESA_EXTENSION_OVERRIDE=-GL_ARB_timer_query -GL_EXT_timer_query ' +
        '-GL_ARB_pipeline_statistics_query -GL_ARB_query_buffer_object',
      ],
      '-3.0-forward': 'MESA_GL_VERSION_OVERRIDE=3.0FC',
      '-3.1': 'MESA_GL_VERSION_OVERRIDE=3.1',
      '-3.3-core': 'MESA_GL_VERSION_OVERRIDE=3.3',
    },
  ],
  'scheduler': ['fake.c', [], {'': []}],
  'sessions': ['fake.c', [], {'': []}],
  'vulkan': [['vulkan_scene.c', counters_shaders], dependency('vulkan'), {'': []}],
}
  program = executable(
    'test-' + name,
    'test_' + name + '.c', needs[0],
    dependencies: [counters_expect, needs[1]],
  )
  foreach driver, variables : needs[2]
    test(
      'counters-' + name + driver,
      program,
      env: counters_software + variables,
      suite: 'unit',
      timeout: 300,
    )
  endforeach
  unit_tests += program
endforeach

test(
  'counters-page',
  counters_page,
  args: ['--check', meson.project_source_root() / 'docs/counters.md'],
  suite: 'unit',
)
unit_tests += counters_page
