"""Grids to tables: which sheet, which heading, which columns, and which rows are data."""
