"""The plain C++ target: each op's rule as C++17 that depends on nothing."""
