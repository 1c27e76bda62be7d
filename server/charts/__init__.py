"""Charts as SVG and as CSV."""
