"""LaTeX as Unicode: `syntax` reads a formula, `line` writes it in one line, `layout` in several."""
