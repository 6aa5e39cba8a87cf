# How the parts that run under Wine are built. Meson has one C compiler for a build, so mingw's is
# run as a command. Without it these parts are left out, and all else works.
mingw = find_program('x86_64-w64-mingw32-gcc', required: get_option('direct3d'))
has_windows = mingw.found()
if not has_windows
  subdir_done()
endif

# Its folder holds Linux's headers too, so it cannot be on mingw's path.
configure_file(
  input: dependency('libxxhash').get_variable('includedir') / 'xxhash.h',
  output: 'xxhash.h',
  copy: true,
)

windows_includes = []
foreach folder : ['src', 'include']
  windows_includes += '-I' + meson.project_source_root() / folder
endforeach

windows_flags = [
  '-std=gnu11', '-O2', '-fno-strict-aliasing', '-ffunction-sections',
  '-Wall', '-Wextra', '-Wshadow', '-Wstrict-prototypes', '-Wvla',
  # It checks formats as Microsoft's printf takes them, and ours is mingw's own, which is C99's.
  '-D__USE_MINGW_ANSI_STDIO=1', '-Wno-format',
  get_option('werror') ? ['-Werror'] : [],
  '-D_GNU_SOURCE', '-DCOBJMACROS', '-DWIN32_LEAN_AND_MEAN', '-D_WIN32_WINNT=0x0a00',
  '-DXXH_INLINE_ALL=', '-DDRAWSCOPE_VERSION="@0@"'.format(meson.project_version()),
  windows_includes, '-I' + meson.project_build_root(), '-isystem', meson.current_build_dir(),
]
windows_files = ['-MD', '-MQ', '@OUTPUT@', '-MF', '@DEPFILE@', '-c', '@INPUT@', '-o', '@OUTPUT@']

# The compiler looks for the precompiled header beside the plain one.
prelude = custom_target(
  input: configure_file(input: 'prelude.h', output: 'prelude.h', copy: true),
  output: 'prelude.h.gch',
  command: [mingw, windows_flags, '@INPUT@', '-o', '@OUTPUT@'],
)

# `windows_compiler.process(FILES, kwargs: windows_paths)` gives objects. The files of one target
# need different names, since Meson puts all their lists of dependencies in one folder.
windows_compiler = generator(
  mingw,
  output: '@PLAINNAME@.obj',
  depfile: '@PLAINNAME@.d',
  depends: [windows_generated, prelude],
  arguments: [windows_flags, '@EXTRA_ARGS@', '-include', 'windows/prelude.h', windows_files],
)
windows_paths = {'preserve_path_from': meson.project_source_root()}
# For files that Windows's macros, such as `interface`, would break.
without_prelude = windows_paths + {'extra_args': ['-DWITHOUT_PRELUDE']}

# Commands for a custom target whose inputs are objects and archives. Libraries follow the first.
windows_link = [mingw, '-static', '-Wl,--gc-sections', '-o', '@OUTPUT@', '@INPUT@']
windows_archive = [find_program('x86_64-w64-mingw32-ar'), 'rcs', '@OUTPUT@', '@INPUT@']
windows_folder = private_folder / 'windows'

# A generator cannot take what another folder generates.
d3d_objects = {}
foreach name, source : d3d_generated_sources
  d3d_objects += {
    name: custom_target(
      input: source,
      output: 'd3d_' + name + '.obj',
      depfile: 'd3d_' + name + '.d',
      depends: prelude,
      # Hundreds of small functions: this halves the time to compile them.
      command: [
        mingw, windows_flags, '-O1', '-foptimize-sibling-calls', '-include', 'windows/prelude.h',
        windows_files,
      ],
    ),
  }
endforeach
