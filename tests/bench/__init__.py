"""`make bench`: ratios measured in one run. docs/measurements.md has the method."""
