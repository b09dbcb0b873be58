"""Charts and pages. The statistics behind them are in `tcgkit.analysis`."""
