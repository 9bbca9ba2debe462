"""Safe arithmetic on numbers, vectors and matrices: its syntax, functions and evaluator."""
