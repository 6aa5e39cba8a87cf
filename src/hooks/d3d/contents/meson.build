d3d_hooks_sources += files('contents.c', 'mapping.c', 'proofs.c', 'uploads.c')
