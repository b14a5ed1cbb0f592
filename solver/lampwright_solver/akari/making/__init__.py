"""Making a puzzle: choose walls, plant bulbs, thin the numbers, and test the result."""
