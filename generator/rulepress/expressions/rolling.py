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
        with stage.placing_faults():
            state = stage.keep(state + (stage.skipped if is_skipped else _values(stage, state, dice)))
    return state[0]


def _values(stage: Stage, state: State, dice: Dice) -> State:
    instruction = stage.instruction
    if isinstance(instruction, Throw):
        return (dice.roll(stage.notation(state), instruction.label),)
    if isinstance(instruction, ThrowPool):
        notation = stage.notation(state)
        return dice._read(notation, stage.readings(notation, state), instruction.label)
    value = dice.run(instruction.rule, **stage.given(state)) if isinstance(instruction, Run) else stage.values[0](state)
    if instruction.label:
        dice.note(f"{instruction.label}: {describe(value)}")
    return (value,)
