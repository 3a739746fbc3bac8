"""The one expression language, for a roll's steps, its bands' conditions and ranges, and what counts in a chance.

Text is parsed to a `tree`, checked and compiled to a `program` of plain instructions, and then either rolled
(`rolling`) or counted (`counting`). Both take the value of an expression from `evaluation`.
"""
