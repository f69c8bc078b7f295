"""The Python API: one function for each command, with the same options.

Bad input raises `InputError`, and messages go to the logger `otbrun`. Each function imports what it needs, so
that `import otbrun` and `otbrun --help` load no numerical library. Annotations are kept as text, so that
`inspect.signature` works without those libraries.
"""
