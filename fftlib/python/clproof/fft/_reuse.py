"""One plan for calls that differ only in their offsets, or in the length of dimension 0."""

from dataclasses import dataclass, replace

from ._library import Arguments, Format, Problem


@dataclass(frozen=True)
class _Side:
    extents: list[int]
    strides: list[int]
    offset: int
    item_size: int

    def least_offset(self) -> int:
        return sum(
            (extent - 1) * max(-stride, 0) for extent, stride in zip(self.extents, self.strides, strict=True)
        )

    def has_items_apart(self) -> bool:
        rest = zip(self.extents[1:], self.strides[1:], strict=True)
        return self.strides[0] > sum((extent - 1) * abs(stride) for extent, stride in rest)

    def item_starts(self) -> tuple[int, int]:
        """In bytes: the first item's lowest address, and the distance to the next."""
        return (self.offset - self.least_offset()) * self.item_size, self.strides[0] * self.item_size


def _side(problem: Problem, side: int, item_size: int) -> _Side:
    extents = [dimension[0] for dimension in problem.dimensions]
    if problem.formats[side] == Format.HERMITIAN:
        extents[problem.axes[-1]] = 1 + extents[problem.axes[-1]] // 2
    if side == 0 and problem.in_windows is not None:
        extents = [extent for extent, _ in problem.in_windows]
    strides = [dimension[1 + side] for dimension in problem.dimensions]
    return _Side(extents, strides, problem.offsets[side], item_size)


def _may_grow(source: _Side, target: _Side, in_place: bool) -> bool:
    if source.strides[0] < 0 or not target.has_items_apart():
        return False
    return not in_place or (source.has_items_apart() and source.item_starts() == target.item_starts())


def for_many_calls(
    problem: Problem, item_sizes: tuple[int, int], batch: int | None
) -> tuple[Problem, Arguments]:
    """The problem to plan, for `batch` items if that is given, and the arguments that make it this one."""
    source, target = _side(problem, 0, item_sizes[0]), _side(problem, 1, item_sizes[1])
    rest = (0, 0)
    if not problem.in_place:
        least = source.least_offset(), target.least_offset()
        rest = source.offset - least[0], target.offset - least[1]
        problem = replace(problem, offsets=least, any_offsets=any(rest))
    if batch is None or not _may_grow(source, target, problem.in_place):
        return problem, Arguments(offsets=rest)
    (length, *strides), *others = problem.dimensions
    windows = problem.in_windows and ((batch, 0), *problem.in_windows[1:])
    first = (batch, strides[0], strides[1])
    planned = replace(problem, dimensions=(first, *others), in_windows=windows, any_batch=True)
    return planned, Arguments(length, rest)
