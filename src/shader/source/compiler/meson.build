# Debian's are static C++ libraries that name one another in no fixed order.
compiler_libraries = []
foreach name : [
  'glslang', 'SPIRV', 'MachineIndependent', 'GenericCodeGen', 'OSDependent', 'OGLCompiler',
  'glslang-default-resource-limits', 'SPIRV-Tools-opt', 'SPIRV-Tools', 'stdc++',
]
  compiler_libraries += compiler.find_library(name, required: name != 'OGLCompiler')
endforeach

shader_compiler_library = shared_library(
  'shader-compiler',
  'for_opengl.c', 'for_vulkan.c',
  dependencies: [foundation_dependency, compiler_libraries, math, dependency('threads')],
  name_prefix: '',
  gnu_symbol_visibility: 'hidden',
  link_args: ['-Wl,--exclude-libs,ALL'],
  install: true,
  install_dir: private_folder,
)

executable(
  'drawscope-compile',
  'arrays.c', 'dialect.c', 'directives.c', 'fetch.c', 'finish.c', 'main.c', 'subroutines.c', 'unit.c',
  '../request.c', '../tokens.c',
  link_with: shader_compiler_library,
  dependencies: shader_dependency,
  install: true,
  install_dir: private_folder,
  install_rpath: '$ORIGIN',
)
