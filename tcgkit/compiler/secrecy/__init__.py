"""The code that keeps what each player knows right: see docs/secrecy.md."""
