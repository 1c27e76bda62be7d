"""What every problem set shares on its way to the page: taking a step, and the problem in hand."""
