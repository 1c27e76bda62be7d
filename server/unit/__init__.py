"""The ready unit: its index, and worksheets to print."""
