"""YAML files: their text as trees, the trees as parts of the model, and their JSON Schema."""
