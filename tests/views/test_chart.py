import re
from dataclasses import replace

import numpy as np

from iaa_core.evaluation.sweeps import ErrorCurve
from iaa_core.views.chart import Axis, Chart, Series
from iaa_core.views.evaluation.errors import error_chart
from iaa_core.views.heat_map import HeatMap


def test_both_drawings_of_a_chart_have_its_series_and_flags():
    curve = ErrorCurve(np.array([[0.4, 0.4], [0.1, 0.1]]), np.array([[0.3, 0.3], [0.1, 0.3]]))
    chart = error_chart(curve, ["<i>", "$2$"], "Depth", {0: "Too simple", 1: "Best"})
    training, held_out = chart.figure().data
    assert (training.x, training.y, held_out.y) == (("&lt;i&gt;", "&#36;2&#36;"), (40, 10), (30, 20))
    assert held_out.error_y.array == tuple(100 * curve.sd)
    flags = [(each.text, each.x, each.y) for each in chart.figure().layout.annotations]
    assert flags == [("<b>Too simple</b>", 0, 40), ("<b>Best</b>", 1, 20 + 100 * curve.sd[1])]
    assert all(name in chart.html() for name in ("Training", "Cross-validation", "Too simple", "Best", "&lt;i&gt;"))


def test_plotly_draws_bars_and_a_logarithmic_axis():
    figure = Chart([Series([1, 10], [3, 4], style="bars")], Axis("C", (1, 100), log=True), Axis("Rows")).figure()
    assert (figure.data[0].type, figure.layout.xaxis.type) == ("bar", "log")
    np.testing.assert_allclose(figure.layout.xaxis.range, (0, 2), atol=0.05)


def test_both_drawings_of_a_heat_map_keep_gaps_and_equal_names():
    values = np.array([[0.5, np.nan], [0.25, 1.0]])
    drawn = HeatMap(values, Axis("Depth", names=["<b>", "<b>"]), Axis("Leaf", names=["1", "2"]), ".1%")
    assert list(map(list, drawn.figure().data[0].z)) == [[0.5, None], [0.25, 1.0]]
    assert drawn.figure().layout.xaxis.ticktext == ("&lt;b&gt;",) * 2
    assert [drawn.html().count(text) for text in ("&lt;b&gt;", "50.0%", "–", "nan")] == [2, 1, 1, 0]
    assert "nan" not in replace(drawn, values=np.ones((2, 2))).html()


def test_long_ticks_are_shortened_and_stay_true():
    def ticks(span, **kind):
        chart = Chart([], Axis("x"), Axis("y", span, **kind), height=180)
        return re.findall(r'text-anchor="end">(.*?)<', chart.html())

    assert ticks((0, 250_000)) == ["0", "100k", "200k"]
    assert ticks((0, 2e6)) == ["0", "0.5M", "1M", "1.5M", "2M"]
    assert ticks((10_000, 10_400)) == ["10000", "10100", "10200", "10300", "10400"]
    assert ticks((-1e5, 1e5), even_within=1e3) == ["−10⁵", "−10⁴", "0", "10⁴", "10⁵"]
