"""A chart as openpyxl objects. Most settings here undo a default that Excel draws badly."""

from collections.abc import Sequence
from typing import Any

from openpyxl.chart import ScatterChart as OpenpyxlScatter
from openpyxl.chart.axis import ChartLines, NumericAxis
from openpyxl.chart.data_source import AxDataSource, NumData, NumDataSource, NumFmt, NumRef, NumVal
from openpyxl.chart.legend import Legend
from openpyxl.chart.marker import Marker
from openpyxl.chart.series import SeriesLabel, XYSeries
from openpyxl.chart.shapes import GraphicalProperties
from openpyxl.chart.text import RichText, Text
from openpyxl.chart.title import Title
from openpyxl.drawing.line import LineProperties
from openpyxl.drawing.spreadsheet_drawing import AnchorMarker, TwoCellAnchor
from openpyxl.drawing.text import (
    CharacterProperties,
    Paragraph,
    ParagraphProperties,
    RegularTextRun,
    RichTextProperties,
)

from xlregress.xlsx.model import Axis, Look, Numbers, ScatterChart, Series
from xlregress.xlsx.text import caption

_POINT = 12_700  # in the drawing layer's units
_CHARACTER = 5.1 * _POINT  # just under a column width of 1, so that printing keeps the border
_QUARTER_TURN = -5_400_000
_MARKERS = {Look.DOTS: ("circle", 6), Look.DIAMOND: ("diamond", 10), Look.SQUARE: ("square", 8)}
_CROWDED = 100  # points, beyond which markers are drawn smaller


def scatter(spec: ScatterChart, widths: Sequence[float]) -> Any:
    chart: Any = OpenpyxlScatter(scatterStyle="lineMarker", varyColors=False)
    chart.roundedCorners = False
    chart.series = [_series(series, index) for index, series in enumerate(spec.series)]
    chart.legend = Legend(legendPos="b", overlay=False) if len(spec.series) > 1 else None
    chart.graphical_properties = GraphicalProperties(solidFill="FFFFFF", ln=_line("CBD2D9"))
    chart.plot_area.spPr = GraphicalProperties(noFill=True)
    _set_axis(chart.x_axis, spec.x_axis, turn=0)
    _set_axis(chart.y_axis, spec.y_axis, turn=_QUARTER_TURN)
    chart.x_axis.axPos = "b"
    last = spec.columns - 1
    chart.anchor = TwoCellAnchor(
        _from=AnchorMarker(col=0, row=spec.rows.start - 1, colOff=_POINT, rowOff=_POINT),
        to=AnchorMarker(col=last, colOff=round(widths[last] * _CHARACTER), row=spec.rows.stop - 1),
    )
    return chart


def _series(spec: Series, index: int) -> Any:
    series: Any = XYSeries(idx=index, order=index, tx=SeriesLabel(v=spec.name), smooth=False)
    series.xVal = AxDataSource(numRef=_reference(spec.x))
    series.yVal = NumDataSource(numRef=_reference(spec.y))
    if spec.look in (Look.LINE, Look.DASHES):
        series.spPr = GraphicalProperties(ln=_line(spec.colour, width=1.75))
        series.spPr.ln.prstDash = "dash" if spec.look is Look.DASHES else "solid"
        series.marker = Marker(symbol="none")
    else:
        series.spPr = GraphicalProperties(ln=LineProperties(noFill=True))
        paint = GraphicalProperties(solidFill=spec.colour, ln=_line(spec.colour))
        symbol: Any
        symbol, size = _MARKERS[spec.look]
        size = 3 if len(spec.x.values) > _CROWDED else size
        series.marker = Marker(symbol=symbol, size=size, spPr=paint)
    return series


def _reference(numbers: Numbers) -> NumRef:
    points: Any = [NumVal(idx=i, v=repr(value)) for i, value in enumerate(numbers.values)]
    cache = NumData(formatCode="General", ptCount=len(points), pt=points)
    return NumRef(f=numbers.reference, numCache=cache)


def _set_axis(axis: NumericAxis, spec: Axis, turn: int) -> None:
    font = CharacterProperties(sz=1000, b=True)
    run: Any = [RegularTextRun(rPr=font, t=caption(spec.title))]
    paragraph = Paragraph(pPr=ParagraphProperties(defRPr=font), r=run)
    rich = RichText(bodyPr=RichTextProperties(rot=turn, vert="horz"), p=[paragraph])
    axis.title = Title(tx=Text(rich=rich), overlay=False)
    axis.delete = False
    axis.tickLblPos = "low"
    axis.majorTickMark = "none"
    axis.numFmt = NumFmt(formatCode=spec.number_format, sourceLinked=False)
    axis.majorGridlines = ChartLines(spPr=GraphicalProperties(ln=_line("E4E7EB")))
    axis.spPr = GraphicalProperties(ln=_line("7B8794"))


def _line(colour: str, width: float = 0.75) -> LineProperties:
    return LineProperties(solidFill=colour, w=round(width * _POINT))
