"""Lets ReportLab embed an OpenType font whose outlines are cubic, as the Japanese font's are.

ReportLab reads only TrueType's quadratic outlines, and converting all 65,000 glyphs would take
minutes. So it is given the whole font's widths, and when it asks for the characters that a
document has used, just those are converted.
"""

from collections.abc import Iterable, Sequence
from io import BytesIO

from fontTools import ttLib
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.cu2quPen import Cu2QuPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from reportlab.pdfbase.ttfonts import TTFont, TTFontFile

# How far a converted curve may stray, in thousandths of the size of type.
_TOLERANCE = 1


def embeddable(name: str, path: str) -> TTFont:
    source = ttLib.TTFont(path, lazy=True)
    glyphs, metrics, head = source.getBestCmap(), source["hmtx"], source["head"]
    scale = 1000 / head.unitsPerEm

    def subset(codes: Sequence[int]) -> bytes:
        used = {code: glyphs[code] for code in codes if code in glyphs}
        return bytes(TTFontFile(_truetype(source, used)).makeSubset(codes))

    font = TTFont(name, _truetype(source, {32: glyphs[32]}), asciiReadable=False)
    vars(font.face).update(
        charToGlyph=glyphs,
        charWidths={code: metrics[glyph][0] * scale for code, glyph in glyphs.items()},
        bbox=[edge * scale for edge in (head.xMin, head.yMin, head.xMax, head.yMax)],
        makeSubset=subset,
    )
    return font


def _truetype(source: ttLib.TTFont, glyphs: dict[int, str]) -> BytesIO:
    """A TrueType font of just these glyphs, by character code."""
    names = list(dict.fromkeys([".notdef", *glyphs.values()]))
    builder = FontBuilder(source["head"].unitsPerEm, isTTF=True)
    builder.updateHead(created=source["head"].created, modified=source["head"].modified)
    builder.setupGlyphOrder(names)
    builder.setupCharacterMap(glyphs)
    builder.setupGlyf(_quadratic(source, names))
    builder.setupHorizontalMetrics({name: source["hmtx"][name] for name in names})
    builder.setupHorizontalHeader(ascent=source["hhea"].ascent, descent=source["hhea"].descent)
    builder.setupNameTable({"psName": source["name"].getDebugName(6)})
    builder.setupOS2(fsType=0)
    builder.setupPost(keepGlyphNames=False)
    file = BytesIO()
    builder.save(file)
    file.seek(0)
    return file


def _quadratic(source: ttLib.TTFont, names: Iterable[str]) -> dict[str, object]:
    outlines, converted = source.getGlyphSet(), {}
    for name in names:
        pen = TTGlyphPen(None)
        outlines[name].draw(Cu2QuPen(pen, _TOLERANCE, reverse_direction=True))
        converted[name] = pen.glyph()
    return converted
