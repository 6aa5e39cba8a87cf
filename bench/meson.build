window = files('../examples/observatory/window.c')

foreach name : ['call_loop', 'object_churn']
  executable(
    name, 'native' / name + '.c', 'native/meter.c', 'native/textured_program.c', window,
    include_directories: include_directories('../examples'),
    dependencies: [dependency('gl'), dependency('x11')],
  )
endforeach

foreach name : ['frame_clock', 'piglit_present', 'swap_counter']
  shared_module(name, 'native' / name + '.c', dependencies: dependency('dl'))
endforeach

# painter.vert becomes the array painter_vert, in painter_vert.h.
bench_spirv = {}
load_shaders = ['chase.frag', 'flat.frag', 'orbit.comp', 'orbit.frag', 'swarm.vert', 'triangle.vert']
foreach folder, shaders : {'vulkan': ['painter.vert', 'painter.frag'], 'loads/shaders': load_shaders}
  headers = []
  foreach shader : shaders
    headers += custom_target(
      input: 'native' / folder / shader,
      output: shader.underscorify() + '.h',
      command: [
        find_program('glslangValidator'), '--quiet', '-V', '--vn', shader.underscorify(),
        '-o', '@OUTPUT@', '@INPUT@',
      ],
    )
  endforeach
  bench_spirv += {folder: headers}
endforeach

bench_vulkan_libraries = [dependency('vulkan'), dependency('x11'), dependency('dl')]
bench_vulkan = static_library(
  'bench_vulkan',
  'native/meter.c', 'native/vulkan/gpu.c', 'native/vulkan/painter.c', 'native/vulkan/pipeline.c',
  'native/vulkan/screen.c', 'native/vulkan/texture.c',
  bench_spirv['vulkan'],
  dependencies: bench_vulkan_libraries,
)
foreach name : ['call_loop', 'mapped_memory', 'object_churn']
  executable(
    'vulkan_' + name, 'native/vulkan' / name + '.c',
    link_with: bench_vulkan,
    dependencies: bench_vulkan_libraries,
  )
endforeach

throng = files('native/endurance/throng.c')
executable(
  'throng', throng, 'native/endurance/throng_gl.c', 'native/textured_program.c', window,
  include_directories: include_directories('../examples'),
  dependencies: [dependency('gl'), dependency('x11'), dependency('threads')],
)
executable(
  'vulkan_throng', throng, 'native/endurance/throng_vulkan.c',
  link_with: bench_vulkan,
  dependencies: [bench_vulkan_libraries, dependency('threads')],
)

load_shader_files = []
foreach shader : load_shaders
  load_shader_files += files('native/loads/shaders' / shader)
endforeach
load_sources = custom_target(
  input: load_shader_files,
  output: 'load_sources.h',
  command: [python, files('../examples/embed_shaders.py'), '@OUTPUT@', '@INPUT@'],
)
foreach name, shared : {'loads': [], 'scale': ['native/scale/size.c']}
  executable(
    name, 'native' / name / 'gl.c', shared, 'native/loads/load.c', 'native/meter.c', window,
    load_sources,
    include_directories: include_directories('../examples'),
    dependencies: [dependency('gl'), dependency('x11')],
  )
  executable(
    'vulkan_' + name, 'native' / name / 'vulkan.c', shared, 'native/loads/load.c',
    bench_spirv['loads/shaders'],
    link_with: bench_vulkan,
    dependencies: bench_vulkan_libraries,
  )
endforeach

executable(
  'sample_loop',
  'native/counters/sample_loop.c', 'native/counters/queries_gl.c', 'native/meter.c', window,
  include_directories: include_directories('../examples'),
  dependencies: [counters_shared_dependency, dependency('gl'), dependency('x11')],
)
executable(
  'vulkan_sample_loop', 'native/counters/sample_loop.c', 'native/counters/queries_vulkan.c',
  link_with: bench_vulkan,
  dependencies: [counters_shared_dependency, bench_vulkan_libraries],
)
executable(
  'live_frames', 'native/counters/live_frames.c', 'native/meter.c',
  include_directories: include_directories('../examples'),
  link_args: ['-Wl,--wrap=glPushDebugGroup', '-Wl,--wrap=glPopDebugGroup'],
  dependencies: [counters_shared_dependency, observatory_dependency],
)

if has_windows
  subdir('native/d3d')
endif
