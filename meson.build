project(
  'drawscope', 'c',
  version: '0.1.0',
  license: 'MIT',
  meson_version: '>= 1.0',
  default_options: ['c_std=gnu11', 'warning_level=2', 'buildtype=debugoptimized'],
)

compiler = meson.get_compiler('c')
add_project_arguments(
  '-D_GNU_SOURCE',
  '-DDRAWSCOPE_VERSION="@0@"'.format(meson.project_version()),
  '-fno-strict-aliasing',
  '-Wshadow', '-Wstrict-prototypes', '-Wvla',
  language: 'c',
)

# `drawscope` finds the hooks and the replay worker at ../lib/drawscope from its own folder, so an
# installed tree can be moved.
private_folder = 'lib/drawscope'
math = compiler.find_library('m')

public_headers = include_directories('include')
install_headers('include/drawscope/capture.h', subdir: 'drawscope')

subdir('registry')
subdir('windows/assembler')
subdir('windows')
subdir('web')
subdir('src')
subdir('examples')
subdir('manual')
if get_option('tests')
  subdir('tests')
endif
if get_option('bench')
  subdir('bench')
endif
