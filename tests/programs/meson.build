test_gl = dependency('gl')
test_egl = dependency('egl')
test_x11 = dependency('x11')

test_common = declare_dependency(
  link_with: static_library(
    'common', 'common/gallery.c', 'common/options.c', 'common/report.c', 'common/x11_window.c',
    dependencies: test_x11,
    pic: true,
  ),
  include_directories: 'common',
  dependencies: test_x11,
)

executable(
  'scenes',
  'harness/catalogue.c',
  'harness/draw.c',
  'harness/layers.c',
  'harness/main.c',
  'harness/object.c',
  'harness/pattern.c',
  'harness/platform_egl.c',
  'harness/platform_glx.c',
  'harness/process.c',
  'harness/shader.c',
  'scenes/actions.c',
  'scenes/buffers.c',
  'scenes/client_arrays.c',
  'scenes/compute.c',
  'scenes/contexts.c',
  'scenes/corners.c',
  'scenes/deleted_objects.c',
  'scenes/display_lists.c',
  'scenes/errors.c',
  'scenes/feedback.c',
  'scenes/fixed_function.c',
  'scenes/foreign.c',
  'scenes/formats.c',
  'scenes/framebuffers.c',
  'scenes/hud.c',
  'scenes/labels.c',
  'scenes/multisample.c',
  'scenes/pipeline_state.c',
  'scenes/pixel_paths.c',
  'scenes/programs.c',
  'scenes/query_buffers.c',
  'scenes/render_targets.c',
  'scenes/secrets.c',
  'scenes/stacks.c',
  'scenes/surfaces.c',
  'scenes/texture_targets.c',
  'scenes/textures.c',
  'scenes/threads.c',
  'scenes/uniforms.c',
  'scenes/waste.c',
  'scenes/gallery.c',
  'scenes/inspection.c',
  'scenes/listed.c',
  'scenes/meshes.c',
  'scenes/messages.c',
  'scenes/probes.c',
  'scenes/states.c',
  'scenes/window.c',
  include_directories: 'harness',
  dependencies: [
    test_common, test_gl, test_egl, math,
    dependency('threads'), dependency('wayland-client'), dependency('wayland-egl'),
  ],
)

executable('forger', 'forger.c', dependencies: [test_common, capture_dependency])
executable('listener', 'listener.c', dependencies: [test_common, test_gl])
executable('computer', 'computer.c', dependencies: [test_common, test_gl, test_egl])
executable(
  'computer_that_asks', 'computer.c',
  c_args: '-DWITH_HEADER',
  include_directories: public_headers,
  dependencies: [test_common, test_gl, test_egl],
)
executable(
  'sharer', 'sharer/main.c', 'sharer/gl.c',
  dependencies: [test_common, test_gl, test_egl, dependency('threads')],
)

subdir('loaders')
subdir('vulkan')
subdir('posed')
subdir('live')
subdir('shading')
subdir('stepping')
if has_windows
  subdir('d3d')
endif

# The tests build this themselves, against the installed tree. It is here for the linter.
executable(
  'installed_engine', 'installed/engine.c',
  dependencies: [counters_shared_dependency, dependency('gl'), dependency('x11'), dependency('dl')],
  build_by_default: false,
)
