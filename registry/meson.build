# Debian's Jinja2 belongs to the system's Python, which need not be the first on the PATH.
python = import('python').find_installation(get_option('python'), modules: ['jinja2'])

generated_names = [
  'gl_api.h', 'signatures.c', 'enum_names.c', 'gl_commands.c', 'gl_entries.c', 'gl_wrappers.c',
  'vulkan_api.h', 'vulkan_shapes.c', 'vulkan_commands.c', 'vulkan_wrappers.c',
  'd3d_api.h', 'd3d_methods.c', 'd3d_signatures.c', 'd3d_wrappers.c',
]
generator_inputs = files(
  'gl_annotations.py', 'gl_model.py', 'khronos.py',
  'khronos/egl.xml', 'khronos/gl.xml', 'khronos/glx.xml',
  'vulkan_annotations.py', 'vulkan_model.py', 'vulkan_registry.py', 'khronos/vk.xml',
  'd3d_additions.idl', 'd3d_annotations.py', 'd3d_idl.py', 'd3d_model.py',
  'templates/signature.jinja',
)
foreach name : [
  'd3d10', 'd3d10_1', 'd3d11', 'd3d11_1', 'd3d11_2', 'd3d11_3', 'd3d11_4', 'd3dcommon', 'dxgi',
  'dxgi1_2', 'dxgi1_3', 'dxgi1_4', 'dxgi1_5', 'dxgi1_6', 'dxgicommon', 'dxgiformat', 'dxgitype',
]
  generator_inputs += files('direct3d' / name + '.idl')
endforeach
foreach name : generated_names
  generator_inputs += files('templates' / name + '.jinja')
endforeach

generated = custom_target(
  'generated',
  input: 'generate.py',
  output: generated_names,
  depend_files: generator_inputs,
  command: [python, '-B', '@INPUT@', '@OUTPUT@'],
)
gl_api_header = generated[0]
signatures_source = generated[1]
enum_names_source = generated[2]
gl_commands_source = generated[3]
gl_entries_source = generated[4]
gl_wrappers_source = generated[5]
vulkan_api_header = generated[6]
vulkan_shapes_source = generated[7]
vulkan_commands_source = generated[8]
vulkan_wrappers_source = generated[9]
d3d_generated_sources = {
  'methods': generated[11], 'signatures': generated[12], 'wrappers': generated[13],
}

# The generated headers that code for Windows includes.
windows_generated = [generated]
