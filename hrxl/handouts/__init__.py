"""Handouts: a campaign's rules and tables as a PDF, web page, Word file, Homebrewery text or workbook."""

from hrxl.handouts.record import earlier_handout
from hrxl.handouts.write import can_write, render_handout, write_handout

__all__ = ["can_write", "earlier_handout", "render_handout", "write_handout"]
