compiler.has_header('spirv/unified1/spirv.h', required: true)

# It is linked into the Vulkan layer, so it uses libc alone.
shader_dependency = declare_dependency(
  link_with: static_library(
    'shader',
    'descriptor.c', 'reflect_bindings.c', 'reflect_fields.c', 'reflect_interface.c', 'spirv.c',
    dependencies: foundation_dependency,
    pic: true,
    gnu_symbol_visibility: 'hidden',
  ),
  dependencies: foundation_dependency,
)

subdir('sampling')
subdir('machine')
subdir('source')
subdir('debugger')
