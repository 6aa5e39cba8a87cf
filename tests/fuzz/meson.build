fuzz_inputs = [custom_target(input: '../unit/dxbc/shaders.dxasm', output: 'shaders.c', kwargs: shader_assembly)]
# The second has its text and scopes as NonSemantic instructions.
foreach name, build : {
  'watched.comp': ['-g', files('watched.comp')],
  'described.comp': ['-gVS', files('../unit/machine/shaders/bodies.comp')],
}
  fuzz_inputs += custom_target(
    input: build[1],
    output: name + '.spv',
    command: [find_program('glslangValidator'), '--quiet', build[0], '--target-env', 'vulkan1.2', '-o', '@OUTPUT@', '@INPUT@'],
  )
endforeach

mocks = []
foreach name : [
  'document_open', 'family_descends', 'pthread_cond_clockwait', 'shading_choose', 'shading_close',
  'shading_compare', 'shading_locate', 'shading_machine', 'shading_module', 'shading_open',
  'shading_provenance', 'shading_subject_of', 'text_file_read',
]
  mocks += '-Wl,--wrap=' + name
endforeach

fuzz_dependency = declare_dependency(
  sources: [
    'capture_target.c', 'control_target.c', 'dap_target.c', 'forge.c', 'mutate.c', 'spirv_target.c',
    'stand.c', 'target.c', 'watch_target.c', fuzz_inputs, machine_shaders,
  ],
  compile_args: [
    '-DFUZZ_FOLDER="@0@"'.format(meson.current_source_dir()),
    '-DBUILT_FOLDER="@0@"'.format(meson.current_build_dir()),
  ],
  link_args: mocks,
  dependencies: [tool_dependency, dxbc_dependency, shader_dependency],
)

program = executable(
  'test-fuzz',
  'test_fuzz.c',
  include_directories: '../unit',
  dependencies: [fuzz_dependency, cmocka],
)
test('fuzz', program, suite: 'unit', timeout: 300)
unit_tests += program

# `make fuzz` builds it, with clang and with coverage in all that it links.
executable(
  'fuzzer',
  'fuzzer.c',
  link_args: compiler.get_id() == 'clang' ? '-fsanitize=fuzzer' : [],
  dependencies: fuzz_dependency,
  build_by_default: false,
)
