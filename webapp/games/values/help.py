from enum import StrEnum
from typing import NamedTuple


class Aid(StrEnum):
    HINT = "hint"
    DANGERS = "dangers"
    VALUES = "values"


class Help(NamedTuple):
    """The help that is on in a game, and whether any, or an undo, was ever used."""

    dangers: bool = False
    values: bool = False
    hinted_version: int | None = None
    used: bool = False
    undone: bool = False

    def switched(self, aid: Aid, version: int, *, on: bool) -> "Help":
        """A hint lasts for one version; the others stay until they are switched off."""
        marked = self._replace(used=self.used or on)
        match aid:
            case Aid.HINT:
                return marked._replace(hinted_version=version if on else None)
            case Aid.DANGERS:
                return marked._replace(dangers=on)
            case Aid.VALUES:
                return marked._replace(values=on)

    def carried_over(self) -> "Help":
        return Help(self.dangers, self.values, used=self.dangers or self.values)
