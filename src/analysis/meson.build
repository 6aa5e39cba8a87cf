tool_sources += files(
  'advice.c', 'bottlenecks.c', 'fields.c', 'grade.c', 'groups.c', 'markers.c', 'naming.c',
  'overview.c', 'picture.c', 'presented.c', 'profile.c', 'profiler.c', 'regression.c', 'series.c',
  'shares.c', 'timeline.c',
)

subdir('mesh')
subdir('messages')
subdir('pixels')
subdir('shading')
subdir('state')
subdir('texels')
