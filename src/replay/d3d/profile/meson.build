replay_d3d_sources += files(
  '../../gauge.c', 'experiment.c', 'measure.c', 'stand_ins.c', 'survey.c', 'traits.c',
)
