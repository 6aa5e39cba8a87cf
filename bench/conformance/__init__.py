"""Runs that put other people's programs through Drawscope and grade each capture."""
