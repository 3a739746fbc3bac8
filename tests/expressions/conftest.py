import json

import pytest

import rulepress


@pytest.fixture
def declared(write):
    """Loads a game whose roll `a` has these steps, after any other lines. Its first step is on line 4."""

    def load(*steps, more=""):
        named = [step.split(": ", 1) if ": " in step else ("last", step) for step in steps]
        lines = "".join(f"steps.{name} = {json.dumps(text)}\n" for name, text in named)
        return rulepress.load(
            write("game.toml", f'format = 1\ntitle = "T"\n[rolls.a]\n{lines}{more}').parent, allow_code=False
        )

    return load
