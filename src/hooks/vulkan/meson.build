# The Vulkan layer. It links to libc alone, and exports only the loader's way in. The loader finds
# its manifest because `drawscope` puts the private folder in the program's XDG_DATA_DIRS.
shared_library(
  'drawscope-layer',
  vulkan_wrappers_source, linux_hooks_sources,
  'address.c', 'barrier.c', 'batch.c', 'bystanders.c', 'capture.c', 'driver.c', 'filter.c',
  'frame.c', 'geometry.c', 'image.c', 'intercept.c', 'layer.c', 'memory.c', 'ownership.c',
  'present.c', 'proof.c', 'queue.c', 'recorder.c', 'residue.c',
  'submission.c', 'submit.c', 'surface.c',
  'tidy.c', 'track.c', 'tracked.c', 'usage.c',
  'live/errand.c', 'live/escort.c', 'live/meter.c', 'live/overlay.c', 'live/palette.c',
  'live/preview.c', 'live/pulse.c', 'live/rerecord.c', 'live/screen.c', 'live/session.c',
  'live/showing.c', 'live/stash.c',
  dependencies: vulkan_dependency,
  include_directories: public_headers,
  override_options: ['optimization=2'],
  gnu_symbol_visibility: 'hidden',
  link_args: ['-Wl,-Bsymbolic', '-Wl,-z,nodelete'],
  install: true,
  install_dir: private_folder,
)
install_data('layer.json', rename: 'drawscope.json',
             install_dir: private_folder / 'vulkan/implicit_layer.d')
