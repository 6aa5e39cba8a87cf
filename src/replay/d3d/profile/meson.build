replay_d3d_sources += files(
  '../../catalogue.c', '../../gauge.c',
  'experiment.c', 'measure.c', 'stand_ins.c', 'survey.c', 'traits.c',
)
