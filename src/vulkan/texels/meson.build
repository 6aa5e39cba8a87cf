glslang = find_program('glslangValidator')

texels_generated = [
  custom_target(
    'vulkan-formats',
    input: '../../../registry/vulkan_formats.py',
    output: 'vulkan_formats.c',
    depend_files: files(
      '../../../registry/khronos/vk.xml', '../../../registry/templates/vulkan_formats.c.jinja',
    ),
    command: [python, '-B', '@INPUT@', '@OUTPUT@'],
  ),
]
foreach name, shader : {
  'cover': ['cover.vert', []],
  'fetch_integer': ['fetch.comp', []],
  'fetch_depth': ['fetch.comp', '-DASPECT_DEPTH'],
  'refine': ['refine.frag', []],
  'store_colour': ['store.frag', '-DASPECT_COLOR'],
  'store_depth': ['store.frag', '-DASPECT_DEPTH'],
  'store_stencil': ['store.frag', '-DASPECT_STENCIL'],
}
  texels_generated += custom_target(
    name + '.inc',
    input: 'shaders' / shader[0],
    output: name + '.inc',
    depend_files: 'shaders/tile.glsl',
    command: [glslang, '--quiet', '-V', '-g0', '-x', shader[1], '-o', '@OUTPUT@', '@INPUT@'],
  )
endforeach

# It is linked into the layer, so it takes Vulkan's headers and not its library.
texels_needs = [
  foundation_dependency,
  dependency('vulkan').partial_dependency(compile_args: true, includes: true),
]
texels_dependency = declare_dependency(
  link_with: static_library(
    'texels',
    'batch.c', 'copy.c', 'format.c', 'format_decode.c', 'multisample.c', 'pipelines.c', 'scratch.c',
    'subresource.c', 'tile.c', 'transfer.c', texels_generated,
    c_args: '-DVK_NO_PROTOTYPES',
    dependencies: texels_needs,
    pic: true,
    gnu_symbol_visibility: 'hidden',
  ),
  dependencies: texels_needs,
)
