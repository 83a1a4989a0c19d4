"""What every command speaks of: a solution, a job for it, its result, and an answer."""
