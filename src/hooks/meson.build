subdir('live')
subdir('live/key')
subdir('gl/live')

# What the hooks of every API have a copy of, on any system.
common_hooks_sources = live_sources + files(
  '../calls/door.c', 'boundary.c', 'gap.c', 'stack.c', 'stream.c',
)
linux_hooks_sources = common_hooks_sources + key_sources + files(
  'live/hud/sibling.c', 'live/keeper.c', 'places.c', 'tether.c', 'threads.c', 'wine.c',
)

# What is preloaded into the user's program. It links to libc alone, and exports only the entry points
# and dlsym. It needs optimisation in any build, for its tail calls.
shared_library(
  'drawscope-hooks',
  gl_entries_source, gl_live_sources, linux_hooks_sources, clock_sources,
  'peek.c', 'request.c', 'usher.c',
  'gl/ati.c', 'gl/capture.c',
  'gl/client.c', 'gl/context.c', 'gl/dispatch.c', 'gl/egl.c', 'gl/emit.c',
  'gl/extensions.c', 'gl/filter.c', 'gl/frame.c',
  'gl/glx.c', 'gl/glyph.c', 'gl/helper.c', 'gl/intercept.c',
  'gl/list.c', 'gl/loader.c', 'gl/loan.c',
  'gl/mapping.c', 'gl/measure.c', 'gl/object.c', 'gl/platform.c',
  'gl/program.c', 'gl/proof.c',
  'gl/reach.c', 'gl/record.c', 'gl/residue.c',
  'gl/surface.c', 'gl/tenancy.c', 'gl/track.c', 'gl/upload.c', 'gl/vertex_array.c',
  'gl/snapshot/bindings.c', 'gl/snapshot/buffers.c', 'gl/snapshot/framebuffers.c',
  'gl/snapshot/legacy.c', 'gl/snapshot/programs.c', 'gl/snapshot/samplers.c',
  'gl/snapshot/snapshot.c', 'gl/snapshot/stacks.c', 'gl/snapshot/state.c',
  'gl/snapshot/textures.c', 'gl/snapshot/uniforms.c', 'gl/snapshot/vertex_arrays.c',
  dependencies: [gl_dependency, dependency('x11').partial_dependency(compile_args: true)],
  link_whole: static_library(
    'wrappers',
    gl_wrappers_source,
    dependencies: gl_headers,
    # Thousands of small functions: this halves the time to compile them.
    override_options: ['optimization=1', 'debug=false'],
    pic: true,
    gnu_symbol_visibility: 'hidden',
  ),
  include_directories: public_headers,
  override_options: ['optimization=2'],
  gnu_symbol_visibility: 'hidden',
  link_args: ['-Wl,-Bsymbolic', '-Wl,-z,nodelete'],
  install: true,
  install_dir: private_folder,
)

subdir('vulkan')
if has_windows
  subdir('d3d')
  subdir('windows')
endif
