"""One module for each sheet, and the parts that they share."""
