"""Discover downward-entailing operators, evaluate them, and reason with them."""

__version__ = "0.1.0"
