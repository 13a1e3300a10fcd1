"""One expression, three renderings: a formula, its value, and its text."""
