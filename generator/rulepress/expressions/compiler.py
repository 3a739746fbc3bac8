"""Checks expressions, and compiles them to a program.

Each throw becomes an instruction, guarded by the conditions under which it is reached. A pool is never kept as
faces if that can be helped: its throw takes the readings that later expressions turn out to need.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from itertools import count, pairwise
from typing import NamedTuple

from rulepress import dice
from rulepress.dice.readings import Kind
from rulepress.expressions.notations import as_notation, is_one_die, is_pool, trial_text
from rulepress.expressions.parser import KEYWORDS, parse
from rulepress.expressions.program import EACH, Compute, Instruction, Placed, Program, Read, Run, Throw, ThrowPool
from rulepress.expressions.scope import ANY, FLAG, NUMBER, SUBJECT, Scope, Shape, Source
from rulepress.expressions.tree import Arithmetic, Call, Comparison, Constant, Field, Name, Node, Notation, OtherRoll
from rulepress.problems import AlreadyReported, RulepressError, suggest
from rulepress.rules.parameters import spelling, titled

_READINGS: dict[str, Kind] = {"sum": "sum", "highest": "highest", "lowest": "lowest", "matches": "matches"}
# The fewest and most values that each function takes, and how it is written.
_USAGE = {
    "if": (3, 3, "if(hit, d8, 0)"),
    "min": (2, 1000, "min(a, b), or lowest(roll) for a pool's lowest die"),
    "max": (2, 1000, "max(a, b), or highest(roll) for a pool's highest die"),
    "abs": (1, 1, "abs(a - b)"),
    "sum": (1, 1, "sum(roll), or a + b"),
    "highest": (1, 2, "highest(roll), or highest(roll, 2) for the sum of two dice"),
    "lowest": (1, 2, "lowest(roll), or lowest(roll, 2) for the sum of two dice"),
    "count": (1, 1, "count(roll >= 5)"),
    "matches": (1, 1, "matches(roll)"),
}
_KIND_WORDS = {"number": "a number", "flag": "true or false", "text": "a text", "record": "a record"}


class Typed(NamedTuple):
    """A compiled tree, which throws no dice, and the shape of its value."""

    node: Node
    shape: Shape


class _Pool(NamedTuple):
    throw: ThrowPool
    # How many instructions come before it. Only their slots can shape a reading.
    place: int
    is_one_die: bool


class Compiler:
    """Give it expressions in order. A name in `scope` is a slot that has its value at the start, unless `fixed`."""

    def __init__(self, scope: Scope, fixed: Mapping[str, str] | None = None) -> None:
        self.scope = scope
        self._values = {name: Typed(Name(name), shape) for name, shape in scope.names.items()}
        for name, text in (fixed or {}).items():
            shape = scope.names[name]
            self._values[name] = Typed(Constant(text == "on" if shape.kind == "flag" else text), shape)
        if scope.subject:
            self._values[SUBJECT] = Typed(Name(SUBJECT), scope.subject)
        self._parameters = tuple(name for name in self._values if name not in (fixed or {}))
        self._pools: dict[str, _Pool] = {}
        # What follows from the parameters alone goes first, so that any pool's readings may use it.
        self._prologue: list[Instruction] = []
        self._known_at_start = set(self._parameters)
        self._instructions: list[Instruction] = []
        self._numbers = count(1)
        self._source = Source("")
        self._label = ""
        self._guard: Node | None = None
        # The pool whose throws a count's condition is looking at.
        self._counted = ""
        self.used: set[str] = set()

    def step(self, name: str, source: Source) -> None:
        """Add a named step. If it is faulty, later uses of its name raise AlreadyReported."""
        try:
            node = self._parsed(source, titled(name))
            if isinstance(node, Name) and node.name in self._pools:
                self._pools[name] = self._pools[node.name]
            elif is_pool(node):
                self._pools[name] = self._throw_pool(node)
            else:
                self._values[name] = self._named(self._compile(node))
        except RulepressError:
            self.scope.names[name] = ANY
            raise
        self.scope.names[name] = NUMBER if name in self._pools else self._values[name].shape

    def value(self, source: Source, label: str = "") -> Typed:
        """Any expression. `label` names its throws in the trace."""
        typed = self._compile(self._parsed(source, label))
        return Typed(self._placed(typed.node), typed.shape)

    def number(self, source: Source) -> Node:
        """An expression that throws no dice, and gives a number."""
        return self._placed(self._number(self._without_dice(source)))

    def condition(self, source: Source) -> Node:
        """An expression that throws no dice, and gives true or false."""
        return self._placed(self._flag(self._without_dice(source)))

    def program(self, result: Typed) -> Program:
        """All that has been added, ending in `result`."""
        if not self._instructions:
            self._instructions.append(Compute(slot="#0", value=result.node, source=self._source))
            result = Typed(Name("#0"), result.shape)
        slot = self._stored(result).node
        assert isinstance(slot, Name)
        instructions = (*self._prologue, *map(_simplified, self._instructions))
        return Program(self._parameters, instructions, slot.name, result.shape)

    def _parsed(self, source: Source, label: str) -> Node:
        self._source = source
        self._label = label
        node = parse(source, self.scope)
        self.used |= node.names
        return node

    def _without_dice(self, source: Source) -> Node:
        node = self._parsed(source, "")
        for part in node.walk():
            if isinstance(part, Notation | OtherRoll):
                remedy = "Roll them in a step of their own, and use its name."
                raise self._fault(part, "Dice can't be rolled here.", remedy)
        return node

    def _placed(self, node: Node) -> Node:
        return node if isinstance(node, Name) else Placed(node, self._source)

    def _fault(self, node: Node, cause: str, remedy: str) -> RulepressError:
        return self._source.fault(node.at, cause, remedy)

    # Slots and instructions.

    def _new_slot(self) -> str:
        return f"#{next(self._numbers)}"

    def _stored(self, typed: Typed) -> Typed:
        """Once a value is in a slot, the odds can forget whatever it was made from."""
        if isinstance(typed.node, Name):
            return typed
        slot = self._new_slot()
        self._instructions.append(Compute(slot=slot, value=typed.node, source=self._source, guard=self._guard))
        return Typed(Name(slot), typed.shape)

    def _named(self, typed: Typed) -> Typed:
        """A step's value, which the trace shows unless its throw has just done so."""
        last = self._instructions[-1] if self._instructions else None
        if last and last.source is self._source and (typed.node,) == tuple(map(Name, last.slots)):
            if isinstance(last, Compute | Run):
                self._instructions[-1] = replace(last, label=self._label)
            if not isinstance(last, ThrowPool):
                return typed
        slot = self._new_slot()
        compute = Compute(slot=slot, value=typed.node, source=self._source, label=self._label)
        if compute.inputs <= self._known_at_start:
            self._prologue.append(compute)
            self._known_at_start.add(slot)
        else:
            self._instructions.append(compute)
        return Typed(Name(slot), typed.shape)

    @contextmanager
    def _only_if(self, condition: Node | None) -> Iterator[None]:
        outer = self._guard
        if condition:
            self._guard = Call("and", (outer, condition)) if outer else condition
        try:
            yield
        finally:
            self._guard = outer

    # Kinds of value.

    def _number(self, node: Node) -> Node:
        return self._as_number(self._compile(node), node)

    def _as_number(self, typed: Typed, node: Node) -> Node:
        shape = typed.shape
        if shape.kind == "number":
            return typed.node
        if shape.kind == "flag":
            return Call("int", (typed.node,))
        if shape.kind == "any":
            return Call("number", (typed.node,), at=node.at)
        if shape.meaning and re.fullmatch(r"\s*[-+−]?[0-9]{1,15}\s*", shape.meaning):
            return Constant(int(shape.meaning.replace("−", "-")))
        if shape.kind == "record":
            remedy = f"Name one of its fields, as in .{next(iter(shape.fields), 'name')}."
        elif shape.meaning and isinstance(node, Name) and dice.looks_like_notation(shape.meaning):
            remedy = f"To roll the dice that it stands for, write {{{node.name}}}."
        else:
            remedy = f"Compare it, as in if(… = '{next(iter(shape.texts), 'Hit')}', 1, 0)."
        raise self._fault(node, f"This is {_KIND_WORDS[shape.kind]}, where a number is needed.", remedy)

    def _flag(self, node: Node) -> Node:
        if self.scope.subject and not node.names and not (isinstance(node, Call) and node.function in KEYWORDS):
            node = Comparison((Name(SUBJECT, at=node.at), node), ("=",), at=node.at)
        typed = self._compile(node)
        if typed.shape.kind == "flag":
            return typed.node
        # An outcome's field, and whatever comes from Python, counts when it isn't 0 or empty.
        if typed.shape.kind == "any" or self.scope.subject:
            return Call("not", (Call("not", (typed.node,)),))
        example = "> 0" if typed.shape.kind == "number" else f"= '{next(iter(typed.shape.texts), 'Hit')}'"
        cause = f"This is {_KIND_WORDS[typed.shape.kind]}, where true or false is needed."
        raise self._fault(node, cause, f"Compare it, as in … {example}.")

    # Expressions.

    def _compile(self, node: Node) -> Typed:
        if not node.rolls:
            return self._by_kind(node)
        if self._counted:
            raise self._fault(node, "A count can't roll more dice.", "Roll them in an earlier step, and use its name.")
        if (notation := as_notation(node)) is None:
            return self._stored(self._by_kind(node))
        filled = self._notation(notation)
        slot = self._new_slot()
        throw = Throw(slot=slot, notation=filled, source=self._source, label=self._label, guard=self._guard)
        self._instructions.append(throw)
        return Typed(Name(slot), NUMBER)

    def _by_kind(self, node: Node) -> Typed:
        match node:
            case Constant(value):
                return Typed(node, Shape.of([value], is_closed=True))
            case Name(name):
                return self._name(name)
            case Field(holder, name):
                typed = self._compile(holder)
                return Typed(replace(node, record=typed.node), typed.shape.fields.get(name, ANY))
            case Arithmetic():
                return self._arithmetic(node)
            case Comparison():
                return self._comparison(node)
            case OtherRoll():
                return self._other_roll(node)
        assert isinstance(node, Call)
        return self._call(node)

    def _name(self, name: str) -> Typed:
        if name == self._counted:
            return Typed(Name(EACH), NUMBER)
        if name in self._pools:
            return self._read(self._pools[name], Read("sum"))
        if name not in self._values:
            raise AlreadyReported
        return self._values[name]

    def _arithmetic(self, node: Arithmetic) -> Typed:
        total = Arithmetic((self._number(node.operands[0]),), (), at=node.at)
        for sign, operand in zip(node.signs, node.operands[1:], strict=True):
            if operand.rolls and total.signs:
                total = Arithmetic((self._stored(Typed(total, NUMBER)).node,), (), at=node.at)
            total = Arithmetic((*total.operands, self._number(operand)), (*total.signs, sign), at=node.at)
        return Typed(total, NUMBER)

    def _comparison(self, node: Comparison) -> Typed:
        sides = [(operand, self._compile(operand)) for operand in node.operands]
        if len(sides) > 2 and not self._counted:
            # A middle operand is read twice, so nesting would double the work each time.
            sides = [(operand, self._stored(typed)) for operand, typed in sides]
        elif any(isinstance(part, Comparison) for operand in node.operands[1:-1] for part in operand.walk()):
            raise self._fault(node, "This compares one comparison with two others.", "Join them with 'and'.")
        tests = tuple(self._compared(sign, *pair) for sign, pair in zip(node.signs, pairwise(sides), strict=True))
        return Typed(Call("and", tests) if len(tests) > 1 else tests[0], FLAG)

    def _compared(self, sign: str, left: tuple[Node, Typed], right: tuple[Node, Typed]) -> Node:
        kinds = {typed.shape.kind for _, typed in (left, right)}
        if kinds == {"text"}:
            if sign not in ("=", "!=") and not self.scope.subject:
                raise self._fault(left[0], f"Texts can't be compared with {sign}.", "Use = or !=.")
            self._check_text(right[0], left[1].shape, is_result=left[0] == Name(SUBJECT))
            if not isinstance(left[0], Constant) or not isinstance(right[0], Constant):
                self._check_text(left[0], right[1].shape)
        elif "any" not in kinds:
            if self.scope.subject and (kinds - {"number", "flag"} or _is_flag_for_number(left[1], right[1])):
                remedy = 'Write it like ">= 8" or "damage >= 3".'
                raise self._fault(left[0], "This can't be tested against these outcomes.", remedy)
            return Comparison(tuple(self._as_number(typed, node) for node, typed in (left, right)), (sign,))
        return Call("compare", (Constant(sign), left[1].node, right[1].node), at=left[0].at)

    def _check_text(self, node: Node, shape: Shape, *, is_result: bool = False) -> None:
        """Refuse a typed text that a value of this shape can never be."""
        if (
            isinstance(node, Constant)
            and shape.is_closed
            and spelling(str(node.value)) not in map(spelling, shape.texts)
        ):
            cause = f"There is no {'result' if is_result else 'choice or result'} '{node.value}'."
            raise self._fault(node, cause, suggest(str(node.value), shape.texts))

    def _other_roll(self, node: OtherRoll) -> Typed:
        callee = self.scope.rules[node.rule]
        parameters = {each.name: each for each in callee.parameters}
        arguments: dict[str, Node] = {}
        for name, argument in zip(node.parameters, node.arguments, strict=True):
            if parameters[name].kind == "number":
                arguments[name] = self._number(argument)
            else:
                self._check_text(argument, Shape.of_parameter(parameters[name]))
                arguments[name] = self._compile(argument).node
        slot = self._new_slot()
        run = Run(slot=slot, rule=node.rule, arguments=arguments, source=self._source, guard=self._guard)
        self._instructions.append(run)
        return Typed(Name(slot), callee.outcome())

    def _call(self, node: Call) -> Typed:
        function = node.function
        if function in _USAGE:
            fewest, most, usage = _USAGE[function]
            if not fewest <= len(node.arguments) <= most:
                values = f"{len(node.arguments)} value{'s' * (len(node.arguments) != 1)}"
                raise self._fault(node, f"{function} can't take {values}.", f"Write it like {usage}.")
        if function == "if":
            return self._choice(node)
        if function in ("and", "or"):
            return self._joined(node)
        if function == "not":
            return Typed(Call("not", (self._flag(node.arguments[0]),)), FLAG)
        if function == "count":
            return self._count(node)
        if function in _READINGS:
            return self._reading(node)
        return Typed(Call(function, tuple(map(self._number, node.arguments))), NUMBER)

    def _choice(self, node: Call) -> Typed:
        test, *branches = node.arguments
        condition = self._flag(test)
        if not self._counted:
            condition = self._stored(Typed(condition, FLAG)).node if node.rolls or _counts(node) else condition
        chosen = []
        for branch, guard in zip(branches, (condition, Call("not", (condition,))), strict=True):
            with self._only_if(None if self._counted else guard):
                chosen.append(self._compile(branch))
        first, second = (typed.shape for typed in chosen)
        nodes = [typed.node for typed in chosen]
        if first.kind == second.kind == "text" and not (first.meaning and second.meaning):
            shape = Shape(
                "text", tuple(dict.fromkeys((*first.texts, *second.texts))), first.is_closed and second.is_closed
            )
        elif "any" in (first.kind, second.kind):
            shape = ANY
        elif first.kind == second.kind != "text" and first.fields.keys() == second.fields.keys():
            shape = first if first == second else replace(first, fields=dict.fromkeys(first.fields, ANY))
        else:
            shape = NUMBER
            nodes = [self._as_number(typed, branch) for typed, branch in zip(chosen, branches, strict=True)]
        return Typed(Call("if", (condition, *nodes)), shape)

    def _joined(self, node: Call) -> Typed:
        """A later operand's dice are thrown only if the answer is still open."""
        tests = [self._flag(node.arguments[0])]
        for operand in node.arguments[1:]:
            guard = None
            if (operand.rolls or _counts(operand)) and not self._counted:
                tests = [self._stored(Typed(Call(node.function, tuple(tests)), FLAG)).node]
                guard = tests[0] if node.function == "and" else Call("not", (tests[0],))
            with self._only_if(guard):
                tests.append(self._flag(operand))
        return Typed(Call(node.function, tuple(tests)), FLAG)

    # Dice and pools.

    def _notation(self, node: Node) -> Node:
        """A tree whose value is the text of some dice."""
        if isinstance(node, Call):
            test, *branches = node.arguments
            return Call("if", (self._flag(test), *map(self._notation, branches)))
        assert isinstance(node, Notation)
        try:
            dice.parse(trial_text(node))
        except RulepressError as error:
            raise self._fault(node, *error.problems[0][:2]) from None
        pieces: list[str | Node] = []
        for piece in node.pieces:
            if isinstance(piece, Call) and piece.function == "not-negative":
                pieces.append(replace(piece, arguments=(self._number(piece.arguments[0]),)))
            else:
                pieces.append(piece if isinstance(piece, str) else self._number(piece))
        return replace(node, pieces=tuple(pieces))

    def _throw_pool(self, node: Node) -> _Pool:
        notation = self._notation(_pool_notation(node))
        throw = ThrowPool(notation=notation, source=self._source, label=self._label, guard=self._guard)
        self._instructions.append(throw)
        return _Pool(throw, len(self._instructions) - 1, is_one_die(node))

    def _pool(self, node: Node, function: str) -> _Pool:
        if isinstance(node, Name) and node.name in self._pools:
            return self._pools[node.name]
        if is_pool(node) and not self._counted:
            return self._throw_pool(node)
        if isinstance(node, Name):
            self._name(node.name)
        remedy = "Give it like dice with nothing added, such as 5d6, or the name of a step that is just that."
        raise self._fault(node, f"{function} needs a pool of dice, and this is a single value.", remedy)

    def _read(self, pool: _Pool, read: Read) -> Typed:
        if read not in pool.throw.reads:
            pool.throw.reads[read] = self._new_slot()
        return Typed(Name(pool.throw.reads[read]), NUMBER)

    def _reading(self, node: Call) -> Typed:
        argument = None
        for number in node.arguments[1:]:
            if not number.rolls:
                argument = self._placed(Call("not-negative", (self._number(number),), at=number.at))
            if argument is None or not argument.names <= self._known_at_start:
                better = "max" if node.function == "highest" else "min"
                cause = f"The second value in {node.function} is how many dice to add up, and can't be rolled."
                raise self._fault(number, cause, f"To choose between two values, write {better}(a, b).")
        return self._read(self._pool(node.arguments[0], node.function), Read(_READINGS[node.function], argument))

    def _count(self, node: Call) -> Typed:
        (condition,) = node.arguments
        if is_pool(condition) or (isinstance(condition, Name) and condition.name in self._pools):
            return self._read(self._pool(condition, "count"), Read("size"))
        subject = self._counted_pool(condition)
        pool = self._pool(subject, "count")
        name = subject.name if isinstance(subject, Name) else EACH
        outer = self._counted
        self._counted = name
        try:
            test = self._flag(condition if isinstance(subject, Name) else _with(condition, subject, Name(name)))
        finally:
            self._counted = outer
        earlier = {slot for instruction in self._instructions[: pool.place] for slot in instruction.slots}
        if test.names - {EACH} <= earlier | self._known_at_start:
            return self._read(pool, Read("count", self._placed(test)))
        return self._stored(Typed(Call("count", (self._read(pool, Read("throws")).node, test)), NUMBER))

    def _counted_pool(self, condition: Node) -> Node:
        """The pool that a count goes through. A single die beside it is just a number."""
        found = list(_bare_pools(condition, self._pools))
        pools = [node for place, node in enumerate(found) if isinstance(node, Notation) or node not in found[:place]]
        several = [
            node
            for node in pools
            if not (self._pools[node.name].is_one_die if isinstance(node, Name) else is_one_die(node))
        ]
        if len(several) > 1:
            remedy = "Say what is meant of the other, as in count(mine > highest(theirs)) or sum(theirs)."
            raise self._fault(several[1], "count can go through only one pool, and this is a second.", remedy)
        if not pools:
            self._compile(condition)
            remedy = "Write it like count(roll >= 5), where the step roll is like dice with nothing added, such as 5d6."
            raise self._fault(condition, "count needs a pool of dice, and there is none here.", remedy)
        return (several or pools)[0]


def _is_flag_for_number(left: Typed, right: Typed) -> bool:
    return left.shape.kind == "number" and isinstance(right.node, Constant) and right.shape.kind == "flag"


def _counts(node: Node) -> bool:
    """Whether compiling it may add an instruction, though it throws no dice."""
    return any(
        (isinstance(part, Call) and part.function == "count") or (isinstance(part, Comparison) and len(part.signs) > 1)
        for part in node.walk()
    )


def _pool_notation(node: Node) -> Node:
    if isinstance(node, Call):
        return replace(node, arguments=(node.arguments[0], *map(_pool_notation, node.arguments[1:])))
    return as_notation(node) or node


def _bare_pools(node: Node, named: Mapping[str, object]) -> Iterator[Node]:
    """The pools in a condition, other than those inside a reading such as highest(…)."""
    if (isinstance(node, Name) and node.name in named) or (isinstance(node, Notation) and is_pool(node)):
        yield node
    elif not (isinstance(node, Call) and node.function in (*_READINGS, "count")):
        for part in node.parts:
            yield from _bare_pools(part, named)


def _with(node: Node, old: Node, new: Node) -> Node:
    """A tree with one of its nodes replaced."""
    if node is old:
        return new
    parts = tuple(_with(part, old, new) for part in node.parts)
    if isinstance(node, Arithmetic | Comparison):
        return replace(node, operands=parts)
    return replace(node, arguments=parts) if isinstance(node, Call) else node


def _simplified(instruction: Instruction) -> Instruction:
    """A pool of which only the sum is read is an ordinary throw."""
    if isinstance(instruction, ThrowPool) and list(instruction.reads) == [Read("sum")]:
        return Throw(
            slot=instruction.slots[0],
            notation=instruction.notation,
            source=instruction.source,
            label=instruction.label,
            guard=instruction.guard,
        )
    return instruction
