add_languages('cpp', native: false)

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
  'for_direct3d.cpp', 'for_opengl.c', 'for_vulkan.c',
  dependencies: [foundation_dependency, compiler_libraries, math, dependency('threads')],
  name_prefix: '',
  # glslang's headers take long to compile with optimisation, and it has no run-time types.
  cpp_args: ['-O0', '-g0', '-fno-rtti'],
  gnu_symbol_visibility: 'hidden',
  link_args: ['-Wl,--exclude-libs,ALL'],
  install: true,
  install_dir: private_folder,
)

executable(
  'drawscope-compile',
  'arrays.c', 'dialect.c', 'directives.c', 'fetch.c', 'finish.c', 'main.c', 'subroutines.c', 'unit.c',
  'direct3d/direct3d.c', 'direct3d/functions.c', 'direct3d/hlsl.c', 'direct3d/packing.c',
  'direct3d/plain.c', 'direct3d/respell.c', 'direct3d/restore.c', 'direct3d/slots.c',
  'direct3d/vkd3d.c', 'direct3d/writer.c',
  '../request.c', '../tokens.c',
  link_with: shader_compiler_library,
  dependencies: [shader_dependency, dxbc_dependency, dependency('libvkd3d-shader')],
  install: true,
  install_dir: private_folder,
  install_rpath: '$ORIGIN',
)
