"""Ways to watch a run. Each slows the solution, and so is loaded only when it is asked for."""
