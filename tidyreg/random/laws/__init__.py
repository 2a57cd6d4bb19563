"""The formulas behind the d, p and q functions."""
