"""How a policy is trained, and where trained ones are kept."""
