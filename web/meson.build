# The web client, as a C file. The first build also fetches the packages in package-lock.json.
page_source = custom_target(
  'page',
  input: 'build.mjs',
  output: 'page_files.c',
  depfile: 'page_files.d',
  command: [find_program('node'), '@INPUT@', '@OUTPUT@', '@DEPFILE@'],
)
