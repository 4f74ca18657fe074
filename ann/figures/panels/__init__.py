"""The stage's pictures. Each is a function of a `Scene` and a size."""
