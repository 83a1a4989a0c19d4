"""`--watch`: running again on every save."""
