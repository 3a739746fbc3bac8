"""Simple formulas print as text, and mean what they did."""

import pytest

from rulepress.markup import parse_markdown
from rulepress.markup.tree import inner_html
from rulepress.reporting.problems import Report


def read(text):
    report = Report()
    return inner_html(parse_markdown(text, "a.md", report)[0]), len(report.problems)


@pytest.mark.parametrize(
    ("typed", "printed"),
    [
        ("$6$ or $-1d$ on $1:3$", "6 or −1d on 1:3"),
        (r"$\text{Hit-points} = 10 + \lfloor \frac{STR + 1}{2} \rfloor$", "Hit-points = 10 + ⌊ ((STR + 1) / 2) ⌋"),
        (r"$2\frac{1}{2}$", "2<sup>1</sup>/<sub>2</sub>"),
        (r"$6 \div \frac{a}{b}$", "6 ÷ (a / b)"),
        (r"$x^2 < y_{max} * z * 2$", "x<sup>2</sup> &lt; y<sub>max</sub> * z * 2"),
        (r"$\text{<script>}$", "&lt;script&gt;"),
        ("From $5 to $10, or $$.", "From $5 to $10, or $$."),
        ("$5-$10", "$5-$10"),
    ],
)
def test_a_simple_formula_is_text(typed, printed):
    assert read(typed) == (printed, 0)


@pytest.mark.parametrize("typed", [r"\sum_{i=1}^n i", r"\sqrt[3]{x}", r"\frac{a}{b", r"a} = b", r"a &= b"])
def test_any_other_prints_as_typed_with_a_warning(typed):
    printed, warnings = read(f"${typed}$")
    assert (typed in printed.replace("&amp;", "&"), warnings) == (True, 1)
