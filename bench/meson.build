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

painter_spirv = []
foreach stage : ['vert', 'frag']
  painter_spirv += custom_target(
    input: 'native/vulkan/painter.' + stage,
    output: 'painter_' + stage + '.h',
    command: [
      find_program('glslangValidator'), '--quiet', '-V', '--vn', 'painter_' + stage,
      '-o', '@OUTPUT@', '@INPUT@',
    ],
  )
endforeach

bench_vulkan_libraries = [dependency('vulkan'), dependency('x11'), dependency('dl')]
bench_vulkan = static_library(
  'bench_vulkan',
  'native/meter.c', 'native/vulkan/gpu.c', 'native/vulkan/painter.c', 'native/vulkan/screen.c',
  painter_spirv,
  dependencies: bench_vulkan_libraries,
)
foreach name : ['call_loop', 'mapped_memory', 'object_churn']
  executable(
    'vulkan_' + name, 'native/vulkan' / name + '.c',
    link_with: bench_vulkan,
    dependencies: bench_vulkan_libraries,
  )
endforeach
