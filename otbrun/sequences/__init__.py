"""Reading what a sequence is made of: boxes as text, images and video."""
