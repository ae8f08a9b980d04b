"""What a workbook keeps from players, and why. Handouts and exports ask here; no cell function does."""

from hrxl.secrecy.book import SEED, BookSecrets
from hrxl.secrecy.bracket_secrets import BracketSecrets
from hrxl.secrecy.brackets import BookBrackets
from hrxl.secrecy.notes import notes_on
from hrxl.secrecy.own_tables import as_typed
from hrxl.secrecy.secrets import TableSecrets

__all__ = ["SEED", "BookBrackets", "BookSecrets", "BracketSecrets", "TableSecrets", "as_typed", "notes_on"]
