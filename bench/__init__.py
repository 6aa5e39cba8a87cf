"""Benchmarks beside other tools, and conformance runs over real programs."""
