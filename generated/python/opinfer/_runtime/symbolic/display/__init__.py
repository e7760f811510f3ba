# Copied here by opgen, as support for the generated code. Do not edit.
"""Formulas, conditions and solutions as users pass and see them: text, sympy and LaTeX."""
