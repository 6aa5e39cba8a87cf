gpa_needs = [counters_shared_dependency, cmocka, dependency('gl'), dependency('egl')]
gpa_stage = static_library('stage', 'stage.c', 'gl_stage.c', dependencies: gpa_needs)

foreach name, variables : {
  'catalogue': {},
  'gl': {},
  'sessions': {},
  'passes': {'__EGL_VENDOR_LIBRARY_FILENAMES': posed_folder / 'gl/vendor.json', 'POSED_GL': 'amd'},
}
  program = executable(
    'test-' + name, 'test_' + name + '.c', link_with: gpa_stage, dependencies: gpa_needs,
  )
  test(
    'gpa-' + name, program,
    env: variables + {'LIBGL_ALWAYS_SOFTWARE': '1'},
    depends: posed_gl,
    suite: 'unit',
    timeout: 120,
  )
  unit_tests += program
endforeach
unit_tests += posed_gl
