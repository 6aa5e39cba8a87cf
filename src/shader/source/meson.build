subdir('compiler')

tool_sources += files('compile.c', 'request.c', 'tokens.c')
