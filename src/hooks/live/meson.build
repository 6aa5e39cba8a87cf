live_sources = files()
