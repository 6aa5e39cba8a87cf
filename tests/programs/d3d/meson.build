d3d_test_paths = windows_paths + {
  'extra_args': [
    '-I' + meson.current_source_dir() / 'harness', '-I' + meson.current_source_dir() / '../common',
  ],
}
d3d_test_libraries = ['-ld3d11', '-ld3d10', '-ldxgi', '-ldxguid', '-luuid']

# All but `main`, for programs that have their own.
d3d_harness = custom_target(
  input: [
    windows_compiler.process(
      '../common/gallery.c', '../common/options.c', '../common/report.c',
      'harness/d3d10.c', 'harness/draw.c', 'harness/make.c', 'harness/stage.c',
      kwargs: d3d_test_paths,
    ),
    windows_compiler.process(
      custom_target(input: 'harness/common.dxasm', output: 'common.c', kwargs: shader_assembly),
    ),
  ],
  output: 'harness.a',
  command: windows_archive,
)

d3d_scenes = files(
  'scenes/states.c',
  'scenes/chains.c', 'scenes/tour.c', 'scenes/tour_lists.c', 'scenes/tour_maps.c',
  'scenes/tour_samples.c', 'scenes/tour_state.c', 'scenes/tour_streams.c',
  'scenes/tour_textures.c', 'scenes/tour_unordered.c', 'scenes/compute.c',
  'scenes/labels.c', 'scenes/render_targets.c',
  'scenes/actions.c',
  'scenes/debugged.c',
  'scenes/waste.c',
  'scenes/inspection.c', 'scenes/uses.c',
  'scenes/gallery.c', 'scenes/meshes.c', 'scenes/probes.c',
  'scenes/crowd.c',
  'scenes/secrets.c',
  'scenes/wrapping.c',
)
d3d_scene_shaders = files(
  'scenes/states.dxasm',
  'scenes/tour.dxasm',
  'scenes/compute.dxasm',
  'scenes/actions.dxasm',
  'scenes/waste.dxasm',
  'scenes/gallery.dxasm', 'scenes/meshes.dxasm', 'scenes/probes.dxasm',
  'scenes/debugged.dxasm',
  'scenes/uses.dxasm',
)
custom_target(
  input: [
    windows_compiler.process('harness/main.c', d3d_scenes, kwargs: d3d_test_paths),
    windows_compiler.process(
      custom_target(input: d3d_scene_shaders, output: 'shaders.c', kwargs: shader_assembly),
    ),
    d3d_harness,
  ],
  output: 'd3d_scenes.exe',
  command: [windows_link, d3d_test_libraries],
  build_by_default: true,
)
subdir('attach')
subdir('windowless')

shared_library(
  'GL', 'failing_driver.c',
  soversion: '1',
  link_args: ['-Wl,--no-as-needed', '-lOpenGL', '-lGLX'],
)
