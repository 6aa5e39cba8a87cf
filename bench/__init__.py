"""Benchmarks beside RenderDoc and apitrace, and conformance runs over real programs."""
