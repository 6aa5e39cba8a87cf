subdir('programs')
subdir('unit')
