# In a folder of its own, so that only the host's RUNPATH leads to it.
shared_module(
  'picture_plugin', linked_source,
  c_args: '-Dmain=plugin_main',
  dependencies: [picture, test_gl],
)
