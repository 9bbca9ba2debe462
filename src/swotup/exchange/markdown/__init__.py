"""Markdown notes: plain, and as Obsidian, Logseq, hashcards and repeater keep them."""
