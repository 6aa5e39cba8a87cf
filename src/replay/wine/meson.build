# It is built without mingw too, and then says what is missing.
shared_module(
  'replay-wine',
  '../protocol.c', 'backend.c', 'chatter.c', 'display.c', 'keeper.c', 'quarters.c', 'shipment.c',
  dependencies: [capture_dependency, catalogue_dependency, dependency('threads')],
  kwargs: backend_options,
)
