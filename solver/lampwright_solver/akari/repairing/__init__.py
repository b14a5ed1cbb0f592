"""Making a draft unique with few changes: to its numbers if they can do it, and else its walls."""
