"""The syntax of card text: Markdown, math and cloze gaps."""
