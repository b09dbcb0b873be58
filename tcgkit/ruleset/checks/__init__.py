"""What must hold of a whole model, however it was read."""
