"""What a web page's script needs to roll. It reads no notation: all that is random comes as exact odds."""

from hrxl.handouts.rolling.buttons import roll_data

__all__ = ["roll_data"]
