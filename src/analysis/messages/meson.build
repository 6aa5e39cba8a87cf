tool_sources += files(
  'messages.c',
)
# The C++ runtime demangles names.
tool_needs += [dependency('libdw'), compiler.find_library('stdc++')]
