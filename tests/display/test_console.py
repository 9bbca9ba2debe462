from datetime import date

from swotup.display.console import encodable
from swotup.display.plots.charts import calendar_chart, column_chart, meter


def test_charts_keep_their_shape_in_ascii():
    today = date(2027, 1, 7)
    for chart in (
        calendar_chart({date(2027, 1, day): day for day in range(1, 6)}, today, 60),
        column_chart(range(33), ("from", "to"), width=60),
        meter(1, 3, 9),
    ):
        drawn = encodable(chart.plain, "ascii")
        assert drawn.isascii()
        assert len(drawn) == len(chart.plain)


def test_only_what_the_encoding_lacks_is_replaced_and_nothing_vanishes():
    assert encodable("é · θ → 2", "latin-1") == "é · \\u03b8 -> 2"
    assert encodable("é · θ → 2", "utf-8") == "é · θ → 2"
