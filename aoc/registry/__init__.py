"""Which days exist, how they are imported, and what a day must look like."""
