picture = declare_dependency(
  link_with: static_library(
    'picture', 'picture.c', 'picture_egl.c', 'picture_glx.c',
    dependencies: test_common,
    pic: true,
  ),
  dependencies: test_common,
)
test_dl = compiler.find_library('dl', required: false)
test_epoxy = dependency('epoxy')
linked_source = files('linked.c')

executable('linked_gl', linked_source, dependencies: [picture, test_gl])
executable(
  'linked_glvnd', linked_source,
  dependencies: [picture, dependency('opengl'), dependency('glx')],
)
executable(
  'linked_gles', linked_source,
  c_args: '-DWITH_EGL',
  dependencies: [picture, test_egl, dependency('glesv2')],
)
executable(
  'linked_gl_with_egl', linked_source,
  c_args: '-DWITH_EGL',
  dependencies: [picture, test_egl, dependency('opengl')],
)
executable(
  'clashing', linked_source, 'clashes.c',
  export_dynamic: true,
  dependencies: [picture, test_gl],
)

executable('epoxy_glx', linked_source, c_args: '-DWITH_EPOXY', dependencies: [picture, test_epoxy])
executable(
  'epoxy_egl', linked_source,
  c_args: ['-DWITH_EPOXY', '-DWITH_EGL'],
  dependencies: [picture, test_epoxy],
)
executable('waffle', 'waffle.c', dependencies: [picture, dependency('waffle-1')])
executable('sdl', 'sdl.c', dependencies: [picture, dependency('sdl2')])

executable('opened', 'opened.c', dependencies: [picture, test_dl])
executable('probe', 'probe.c', dependencies: [picture, test_dl])
executable(
  'next', 'next.c',
  link_with: shared_library('wrapper', 'wrapper.c', dependencies: [test_common, test_dl]),
  # It names no GL function, so the linker would otherwise drop libGL.
  link_args: '-Wl,--no-as-needed',
  dependencies: [picture, test_gl, test_dl],
)

subdir('plugins')
executable(
  'plugin_host', 'plugin_host.c',
  build_rpath: '$ORIGIN/plugins',
  link_args: '-Wl,--enable-new-dtags',
  dependencies: [test_common, test_dl],
)
executable('plugin_reloader', 'plugin_reloader.c', dependencies: [test_common, test_dl])
