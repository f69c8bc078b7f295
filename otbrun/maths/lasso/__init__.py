"""Solvers of the non-negative lasso, which both papers use."""
