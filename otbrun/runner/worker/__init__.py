"""What runs in a tracker's process.

Under `--python` that is any Python from 3.8 on, with nothing but NumPy. So these modules, and those that
they import at their top, keep to that; pyproject.toml lists them.
"""
