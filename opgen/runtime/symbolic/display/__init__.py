"""Formulas, conditions and solutions as users pass and see them: text, sympy and LaTeX."""
