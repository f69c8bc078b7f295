"""Solvers of the non-negative lasso, which both papers use. All reach the optimum that SPAMS finds.

`active_set` solves any one problem. `batch`, with `support`, is for many signals on a few atoms, and `coding`
wraps it and SPAMS. `wide`, with `panels` and `shortlist`, is for a few signals on many atoms.
"""
