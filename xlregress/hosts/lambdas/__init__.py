"""The five headline functions as named LAMBDAs, for an Excel 365 or 2024 with no Python."""
