"""Problems in parts: one stem, one draw of numbers, and several questions."""
