"""What turns the core into fast machine code. Nothing here is needed to follow the mathematics."""
