# The folders below add to it. No two files of the DLL may have the same name.
d3d_hooks_sources = files(
  'arguments.c', 'capture.c', 'entry.c', 'facet.c', 'intercept.c', 'list.c', 'object.c',
  'packing.c', 'quick.c',
  'references.c', 'track.c', 'wrap.c',
)
d3d_hooks_objects = [d3d_objects['wrappers']]
subdir('contents')
subdir('snapshot')
subdir('live')
