"""Rolls a program once. Seeds and typed dice depend on the order of its throws, so that must never change."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from rulepress.expressions.evaluation import State
from rulepress.expressions.program import Run, Throw, ThrowPool
from rulepress.expressions.stages import Stage
from rulepress.rules.outcomes import describe
from rulepress.rules.source import Dice


def roll(stages: Sequence[Stage], state: State, dice: Dice) -> Any:
    """The program's result, from its parameters' values."""
    for stage in stages:
        is_skipped = stage.is_reached and not stage.is_reached(state)
        state = stage.keep(state + (stage.skipped if is_skipped else _values(stage, state, dice)))
    return state[0]


def _values(stage: Stage, state: State, dice: Dice) -> State:
    instruction = stage.instruction
    if isinstance(instruction, Throw | ThrowPool):
        # The throw itself is left out: a wrong face is the fault of whoever gave it, and has no line.
        with stage.placing_faults():
            notation = stage.notation(state)
        if isinstance(instruction, Throw):
            return (dice.roll(notation, instruction.label),)
        return dice._read(notation, stage.readings(notation, state), instruction.label)
    if isinstance(instruction, Run):
        with stage.placing_faults():
            value = dice.run(instruction.rule, **stage.given(state))
    else:
        value = stage.values[0](state)
    if instruction.label:
        dice.note(f"{instruction.label}: {describe(value)}")
    return (value,)
