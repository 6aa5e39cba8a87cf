# It is apart from the rest of the tool, so that the unit tests need no web client.
server_sources = files(
  'answered.c', 'browser.c', 'guard.c', 'jobs.c', 'page.c', 'question.c', 'render.c', 'request.c',
  'routes.c', 'server.c', 'shelf.c', 'strangers.c',
)
server_needs = [dependency('libmicrohttpd'), dependency('threads')]
