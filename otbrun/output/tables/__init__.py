"""Scores as tables: for a terminal, Markdown, LaTeX, CSV and pandas."""
