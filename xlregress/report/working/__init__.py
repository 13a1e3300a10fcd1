"""The mathematics of a report, as quantities. Nothing here is laid out."""
