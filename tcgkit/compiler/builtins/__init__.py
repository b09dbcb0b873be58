"""The functions of the language. Each is one decorated function in this folder."""
