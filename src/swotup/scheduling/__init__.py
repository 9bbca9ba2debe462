"""Pure rules that say when a card is shown."""
