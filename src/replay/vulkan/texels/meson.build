replay_vulkan_sources += files(
  '../../choice.c', '../../ledger.c',
  'aim.c', 'census.c', 'pass_uses.c', 'shader_uses.c', 'unresolved.c', 'usage.c',
)
