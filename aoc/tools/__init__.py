"""What is built on top of running a day. Each tool has a folder, with its own rendering."""
