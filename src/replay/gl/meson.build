replay_gl_sources = []
replay_gl_needs = [backend_dependency, gl_dependency]
subdir('edit')
subdir('mesh')
subdir('messages')
subdir('pipeline')
subdir('probe')
subdir('shading')
subdir('texels')

shared_module(
  'replay-gl',
  'accumulation.c', 'arguments.c', 'backdrop.c', 'backend.c', 'client.c', 'context.c', 'display.c',
  'execute.c', 'experiment.c', 'front.c', 'image.c', 'layout.c', 'mapped.c', 'measure.c',
  'names.c', 'observer.c', 'pins.c', 'plain.c', 'reset.c', 'resources.c', 'sampling.c', 'script.c',
  'seek.c', 'srgb.c', 'stopwatch.c', 'survey.c', 'tally.c', 'target.c', 'traits.c',
  'glsl.c', 'includes.c', 'linkage.c', 'lists.c', 'overrides.c', 'primitives.c', 'stroke.c',
  'refill.c', 'reflection.c', 'verify.c', 'views.c', 'window.c',
  replay_gl_sources,
  dependencies: replay_gl_needs,
  kwargs: backend_options,
)
