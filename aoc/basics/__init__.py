"""What every layer needs: errors, the calendar, text, and reading and writing files safely."""
