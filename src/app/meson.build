jansson = dependency('jansson')
spng = dependency('spng')
tinyexr = compiler.find_library('tinyexr', has_headers: 'tinyexr.h')

subdir('debug')
subdir('http')
subdir('launch')
subdir('live')

# All of the tool but its command line. It links no graphics library, so that a capture can be read
# on a machine that has none.
tool_dependencies = [measurement_dependency, tables_dependency, jansson, spng, tinyexr, tool_needs]
tool_library = static_library(
  'tool',
  '../base/text.c', '../calls/print.c', '../replay/messages.c', '../replay/protocol.c',
  '../replay/recollection.c', '../replay/shreds.c', '../replay/supervisor.c', '../replay/worker.c',
  'counter_set.c', 'csv.c', 'document.c', 'edits.c', 'installation.c', 'json.c', 'options.c',
  'output.c', 'query.c', 'signals.c', 'suggestion.c', 'table.c', 'terminal.c', 'text_file.c',
  'launch/portable.c', 'launch/resolver.c', 'launch/symbols.c',
  'queries/analyze.c', 'queries/buffer.c', 'queries/counters.c', 'queries/diff.c',
  'queries/doctor.c', 'queries/events.c', 'queries/history.c', 'queries/image.c', 'queries/info.c',
  'queries/mesh.c', 'queries/messages.c', 'queries/picture_request.c', 'queries/profile/csv.c',
  'queries/profile/json.c', 'queries/profile/perfetto.c', 'queries/profile/query.c',
  'queries/profile/text.c', 'queries/resources.c', 'queries/stack.c', 'queries/state.c',
  'queries/state/show_json.c', 'queries/state/show_text.c', 'queries/texels.c', 'queries/trace.c',
  'queries/usage.c', 'queries/verify.c', 'queries/why.c',
  tool_sources,
  c_args: '-DPRIVATE_FOLDER="@0@"'.format(private_folder),
  dependencies: tool_dependencies,
)
tool_dependency = declare_dependency(link_with: tool_library, dependencies: tool_dependencies)

tool = executable(
  'drawscope',
  'cli/arguments.c', 'cli/batch_command.c', 'cli/capture_command.c', 'cli/command.c', 'cli/help.c',
  'cli/live_command.c', 'cli/main.c', 'cli/open_command.c', 'cli/progress.c', 'cli/query_command.c',
  'cli/run_command.c', 'cli/status.c',
  server_sources, page_source,
  dependencies: [tool_dependency, server_needs],
  install: true,
)
