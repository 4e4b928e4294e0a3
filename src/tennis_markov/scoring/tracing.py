"""Run plain arithmetic on two chances once with symbols, and replay it on large arrays.

NumPy would pass over a whole array for each of a chain's thousands of operations. The replay does
them all on a few hundred pairs at a time, in the processor's cache.
"""

from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from functools import lru_cache
from typing import NamedTuple, cast

import numpy as np

from tennis_markov.cache.kernels import cached_kernel
from tennis_markov.core.arrays import Chance, Floats, Integers

# Numbers in a cache line, and in a register. Registers of 256 would contend for the same lines.
_LINE, _BLOCK = 8, 272
# The third operand of a division; any other step is x * y + z.
_DIVIDE = -1


class _Symbol:
    """The result of one step. Steps are numbered by their place on the tape."""

    def __init__(self, tape: list[_Symbol], *operands: _Term) -> None:
        self.tape, self.operands = tape, operands
        tape.append(self)

    def __mul__(self, other: _Term) -> _Term:
        return 0.0 if other == 0 else self if other == 1 else _Symbol(self.tape, self, other, 0.0)

    def __add__(self, other: _Term) -> _Term:
        return self if other == 0 else _Symbol(self.tape, self, 1.0, other)

    def __rsub__(self, other: _Term) -> _Term:
        return _Symbol(self.tape, self, -1.0, other)

    def __truediv__(self, other: _Term) -> _Term:
        return _Symbol(self.tape, self, other)

    __rmul__, __radd__ = __mul__, __add__


_Term = _Symbol | float


class _Program(NamedTuple):
    # The first registers' values; 0 and 1 take the two chances.
    start: Floats
    # A row of registers for each step: its result's, then its operands'.
    steps: Integers
    results: Integers


def replay(
    function: Callable[..., Sequence[Chance]], p_a: Floats, p_b: Floats, *arguments: Hashable
) -> Floats:
    """A row of `function(p_a, p_b, *arguments)` for each pair of two flat arrays."""
    program = _compiled(function, arguments)
    out = np.empty((len(p_a), len(program.results)))
    # Registers that start on a cache line are read faster.
    room = np.empty(len(program.start) * _BLOCK + _LINE)
    skipped = -(room.ctypes.data // room.itemsize) % _LINE
    registers = room[skipped : skipped - _LINE].reshape(-1, _BLOCK)
    registers[:] = program.start[:, None]
    _run(*program[1:], registers, p_a, p_b, out)
    return out


@lru_cache(maxsize=64)
def _compiled(
    function: Callable[..., Sequence[Chance]], arguments: tuple[Hashable, ...]
) -> _Program:
    tape: list[_Symbol] = []
    inputs = _Symbol(tape), _Symbol(tape)
    results = cast(Sequence[_Term], function(*inputs, *arguments))
    uses = Counter[_Term](results)
    for step in reversed(tape):
        uses.update(step.operands if uses[step] else ())
    for step in tape[2:]:
        _fuse(step, uses)

    constants = {x for step in tape for x in step.operands if not isinstance(x, _Symbol)}
    fixed: list[_Term] = [*inputs, *constants.union(x for x in results if type(x) is float)]
    register, size = {term: i for i, term in enumerate(fixed)}, len(fixed)
    free: list[int] = []
    steps = []
    for step in (x for x in tape[2:] if uses[x]):
        register[step], size = (free.pop(), size) if free else (size, size + 1)
        steps.append([*(register[x] for x in (step, *step.operands)), _DIVIDE][:4])
        for operand in step.operands:
            uses[operand] -= 1
            if not uses[operand] and register[operand] >= len(fixed):
                free.append(register[operand])
    return _Program(
        np.r_[0, 0, cast(list[float], fixed[2:]), np.zeros(size - len(fixed))],
        np.array(steps, np.int64).reshape(-1, 4),
        np.array([register[x] for x in results]),
    )


def _fuse(step: _Symbol, uses: Counter[_Term]) -> None:
    """Make one step of a sum and a product that nothing else needs."""
    if uses[step] and len(step.operands) == 3 and step.operands[1] == 1:
        x, _, z = step.operands
        for product, other in ((z, x), (x, z)):
            if isinstance(product, _Symbol) and product.operands[2:] == (0,) and uses[product] == 1:
                step.operands, uses[product] = (*product.operands[:2], other), 0
                return


@cached_kernel(error_model="numpy")
def _run(
    steps: Integers, results: Integers, registers: Floats, p_a: Floats, p_b: Floats, out: Floats
) -> None:
    for first in range(0, len(out), _BLOCK):
        count = min(_BLOCK, len(out) - first)
        for i in range(count):
            registers[0, i], registers[1, i] = p_a[first + i], p_b[first + i]
        for step in range(len(steps)):
            d, x = np.uint64(steps[step, 0]), np.uint64(steps[step, 1])
            y, z = np.uint64(steps[step, 2]), np.uint64(steps[step, 3])
            if steps[step, 3] == _DIVIDE:
                for i in range(count):
                    registers[d, i] = registers[x, i] / registers[y, i]
            else:
                for i in range(count):
                    registers[d, i] = registers[x, i] * registers[y, i] + registers[z, i]
        for i in range(count):
            for column in range(len(results)):
                out[first + i, column] = registers[np.uint64(results[column]), i]
