tool_sources += files('sampling.c')
