"""A table whose rows are steps that run in order, as on My rules. None of them is a total or a remark."""

from hrxl.tables.body import Body, Lead
from hrxl.tables.lookup_table import LookupTable


class StepsTable(LookupTable):
    def _lead(self, body: Body) -> Lead:
        return Lead.STEPS
