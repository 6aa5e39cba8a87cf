grammar = dependency('SPIRV-Headers').get_variable('includedir') / 'spirv/unified1/spirv.core.grammar.json'
opcode_names = custom_target(
  'opcode_names.inc',
  input: 'opcode_names.py',
  output: 'opcode_names.inc',
  command: [python, '-B', '@INPUT@', grammar, '@OUTPUT@'],
)

tool_needs += declare_dependency(
  link_with: static_library(
    'machine',
    'inspect.c', 'leaves.c', 'machine.c', 'module.c', 'numbers.c', 'path.c',
    'decode/blocks.c', 'decode/constants.c', 'decode/decoder.c', 'decode/functions.c',
    'decode/layout.c', 'decode/lower.c', 'decode/types.c', 'decode/variables.c',
    'instructions/arithmetic.c', 'instructions/atomic.c', 'instructions/buffer.c',
    'instructions/composite.c', 'instructions/flow.c', 'instructions/geometry.c',
    'instructions/image.c', 'instructions/linear.c', 'instructions/memory.c',
    'instructions/packing.c', 'instructions/pointer.c', 'instructions/quad.c',
    'instructions/subgroup.c', 'instructions/texels.c',
    'run/bindings.c', 'run/built_ins.c', 'run/findings.c', 'run/history.c', 'run/jitter.c',
    'run/races.c', 'run/run.c', 'run/schedule.c', 'run/taint.c',
    opcode_names,
    # A product is rounded before it is added to, on every processor.
    c_args: ['-ffp-contract=off', '-fno-math-errno'],
    dependencies: foundation_dependency,
  ),
  dependencies: [shader_dependency, math],
)
