"""Collaborative voting (Liu, Li, Ji and Wang): the candidates are the dictionary, and the templates vote."""
