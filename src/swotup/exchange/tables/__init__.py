"""Reads and writes tables: spreadsheets, and the text exports of Anki and Quizlet."""
