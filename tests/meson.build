subdir('programs')
subdir('unit')
subdir('fuzz')
alias_target('unit-tests', unit_tests)
