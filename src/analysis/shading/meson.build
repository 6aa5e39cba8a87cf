tool_sources += files(
  'assembly.c', 'bytecode.c', 'cache.c', 'check.c', 'colors.c', 'compare.c', 'compute.c', 'control.c', 'description.c',
  'effort.c', 'evaluation.c', 'fragment.c', 'geometry.c', 'host.c', 'intake.c', 'judge.c',
  'pixel.c', 'ports.c', 'rasterizer.c', 'recast.c', 'run.c', 'scan.c', 'shape.c', 'simulation.c', 'store.c', 'supplement.c',
  'tally.c', 'target.c', 'tessellator.c', 'varyings.c', 'vertex.c', 'writes.c',
)
