# The man pages and the shells' completions, from what the tool says of itself.
manual = custom_target(
  'manual',
  input: 'write_pages.py',
  output: ['man1', 'drawscope', '_drawscope'],
  depend_files: files(
    'bash.jinja', 'command.1.jinja', 'drawscope-example.1.jinja', 'drawscope.1.jinja', 'zsh.jinja',
  ),
  command: [python, '-B', '@INPUT@', tool, '@OUTPUT@'],
  install: true,
  install_dir: ['share/man', 'share/bash-completion/completions', 'share/zsh/site-functions'],
)

documents_folder = 'share/doc/drawscope'
install_data('../README.md', '../CHANGELOG.md', '../LICENSE', install_dir: documents_folder)
install_subdir('../docs', install_dir: documents_folder)
install_subdir(
  '../examples',
  exclude_files: ['meson.build', 'counters/meson.build'],
  install_dir: documents_folder,
)
