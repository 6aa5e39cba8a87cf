window = files('../examples/observatory/window.c')

foreach name : ['call_loop', 'object_churn']
  executable(
    name, 'native' / name + '.c', 'native/textured_program.c', window,
    include_directories: include_directories('../examples'),
    dependencies: [dependency('gl'), dependency('x11')],
  )
endforeach

foreach name : ['frame_clock', 'piglit_present', 'swap_counter']
  shared_module(name, 'native' / name + '.c', dependencies: dependency('dl'))
endforeach
