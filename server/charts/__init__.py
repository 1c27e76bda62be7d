"""Charts as SVG and as tables."""
