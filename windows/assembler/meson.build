# `custom_target(input: DXASM_FILES, output: C_FILE, kwargs: shader_assembly)` suits either compiler.
# assemble.py has the syntax.
shader_assembly = {
  'command': [python, '-B', files('assemble.py'), '@OUTPUT@', '@INPUT@'],
  'depend_files': files(
    'container.py', 'instructions.py', 'reflection.py', '../../src/d3d/dxbc_tokens.h',
  ),
}
