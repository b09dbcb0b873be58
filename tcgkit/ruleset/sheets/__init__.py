"""Spreadsheets of cards."""
