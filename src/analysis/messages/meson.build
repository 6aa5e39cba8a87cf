tool_sources += files(
  '../../app/launch/portable.c', '../../app/launch/resolver.c', '../../app/launch/symbols.c',
  '../../app/queries/messages.c', '../../app/queries/stack.c', '../../replay/messages.c',
  'messages.c',
)
# The C++ runtime demangles names.
tool_needs += [dependency('libdw'), compiler.find_library('stdc++')]
