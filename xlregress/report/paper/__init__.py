"""Blocks, how they look, and where they land on a sheet and on a printed page."""
