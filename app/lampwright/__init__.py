"""The Lampwright service and its commands. The Python API is `lampwright_solver`."""
