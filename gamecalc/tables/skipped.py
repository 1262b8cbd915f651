"""The rows of a file that were not used, as a table and as a sentence."""

from collections import Counter
from collections.abc import Sequence

from gamecalc.formatting import Kind, plural
from gamecalc.report import Column, Table
from gamecalc.tables.sheet import Skipped


def skipped_table(skipped: Sequence[Skipped]) -> Table:
    columns = [Column("line", "Line", Kind.WHOLE), Column("reason", "Reason", Kind.TEXT)]
    return Table("Skipped rows", columns, skipped)


def skipped_note(skipped: Sequence[Skipped]) -> str:
    """With the commonest reason."""
    ((reason, _),) = Counter(row.reason for row in skipped).most_common(1)
    line = next(row.line for row in skipped if row.reason == reason)
    if len(skipped) == 1:
        return f"Skipped line {line}. {reason}"
    return f"Skipped {plural(len(skipped), 'row')}, such as line {line}. {reason}"
