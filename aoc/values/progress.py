"""How lower layers say what is going on without printing. This one says nothing."""


class Progress:
    def note(self, message: str) -> None:
        """Something worth a line of its own."""

    def running(self, label: str, seconds: float) -> None:
        """Called several times a second while a solution runs."""

    def stopped(self) -> None:
        """The solution has ended, or has handed the terminal to a debugger."""

    def waiting(self, label: str, seconds_left: float) -> None:
        """Called several times a second during a countdown."""

    def advanced(self, label: str, fraction: float) -> None:
        """A long task is this far along."""

    def clear(self) -> None:
        """The countdown or the long task is over."""
