"""A day from its name to its star: the workspace, inputs, examples, running and submitting."""
