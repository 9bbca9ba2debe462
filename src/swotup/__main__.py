"""`python -m swotup`."""

from swotup.cli.main import run

run()
