# Copied here by opgen, as support for the generated code. Do not edit.
"""What formulas are made of: nodes, polynomials and names."""
