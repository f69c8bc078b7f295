"""`tpcf` with a second tensor, of codes that a small pretrained network gives."""
