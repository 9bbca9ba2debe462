"""The text of a new deck, and the schema that gives completion in editors."""

from pathlib import Path

from swotup.deckfile.quoting import inline

SCHEMA = Path(__file__).with_name("deck.schema.json")

_EXAMPLES = """
# Write your cards under "cards:". To try an example, delete the "# " before its lines.
# Put text in 'single quotes' if it holds ": " or " #", or starts with a symbol.

cards:
  # - question: What does the IQR measure?
  #   answer: The spread of the middle half of the data.
  #   hint: Think of a box plot.
  #   explanation: It is $Q_3 - Q_1$, so outliers barely move it.
  #   tags: [spread]

  # - question: el perro
  #   answer: the dog
  #   reverse: true  # also asks the other way round

  # - cloze: Water is made of {{c1::hydrogen}} and {{c2::oxygen}}.  # a card for each gap

  # - question: What is the capital of Peru?
  #   typed: Lima  # you type it, and it is marked

  # - question: Which of these are prime?
  #   choices: [2, 9, 11, 15]
  #   answer: [2, 11]

  # - question: What is the chance of two heads in two tosses of a fair coin?
  #   number: 1/4  # 0.25 is right too

"""


def new_deck_text(title: str, schema: str) -> str:
    return f"# yaml-language-server: $schema={schema}\ntitle: {inline(title)}\n{_EXAMPLES}"
