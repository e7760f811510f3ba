"""What formulas are made of: nodes, polynomials and names."""
