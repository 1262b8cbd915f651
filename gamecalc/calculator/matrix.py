"""Tables with two axes. A workbook shows them as a grid with a color scale."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from gamecalc.formatting import Kind, show
from gamecalc.report import Column, Table


@dataclass(frozen=True)
class Matrix(Table):
    """One result, which is the title, in a grid. The first column names the rows."""

    down: str
    across: str
    even: float | None = None
    """The value that favors neither side, if there is one. The colors part there."""

    @classmethod
    def of(
        cls,
        result: Column,
        down: tuple[str, Iterable[str]],
        across: tuple[str, Iterable[str]],
        cells: Iterable[Sequence[float | None]],
        even: float | None = None,
    ) -> "Matrix":
        """Each axis is its label and the names along it. `cells` go row by row."""
        (down_label, row_names), (across_label, column_names) = down, across
        corner = f"{down_label} \\ {across_label}"
        columns = [Column(corner, corner, Kind.TEXT)]
        columns += [Column(name, name, result.kind) for name in column_names]
        rows = [[name, *row] for name, row in zip(row_names, cells, strict=True)]
        return cls(result.label, columns, rows, down_label, across_label, even)


@dataclass(frozen=True)
class Pairs(Table):
    """A row for each pair, named by the first two columns. Every other column is a result."""

    even: Mapping[str, float] = field(default_factory=dict)
    """`Matrix.even`, for the results that have one."""

    def matrices(self) -> Iterator[tuple[str, Matrix]]:
        """Each result's name and its grid. Both axes are in order of first appearance."""
        down, across, *results = self.columns
        downs = list(dict.fromkeys(self[down.name]))
        acrosses = list(dict.fromkeys(self[across.name]))
        if set(downs) == set(acrosses):  # all against all, where the diagonal may be left out
            acrosses = downs
        for result in results:
            found = {
                (row[0], row[1]): value
                for row, value in zip(self.rows, self[result.name], strict=True)
            }
            matrix = Matrix.of(
                result,
                (down.label, [show(each, down.kind) for each in downs]),
                (across.label, [show(each, across.kind) for each in acrosses]),
                ([found.get((row, column)) for column in acrosses] for row in downs),
                self.even.get(result.name),
            )
            yield result.name, matrix
