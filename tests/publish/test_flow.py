from io import BytesIO

import pytest
from pypdf import PdfReader

from lampwright.publish.book.design import Design
from lampwright.publish.book.flow import LEADING, Flow
from lampwright.publish.paper import paper_named
from lampwright.publish.pdf import Pdf

WORD_THAT_FILLS_A_LINE = "m" * 20


@pytest.mark.parametrize("room", range(1, 5))
@pytest.mark.parametrize("lines", range(2, 6))
def test_no_page_gets_just_one_line_of_a_paragraph(lines, room):
    design = Design(paper_named("6x9"), 2027)
    pdf = Pdf(design.paper, design.lettering, design.language, "Title")
    flow = Flow(pdf, design, "Title", design.gutter(24))
    flow.y = flow.body.bottom - (room + 0.5) * LEADING * design.text.size
    flow.paragraph(" ".join([WORD_THAT_FILLS_A_LINE] * lines))
    flow.end_page()
    pages = PdfReader(BytesIO(pdf.finish())).pages
    counts = [len(page.extract_text().splitlines()) for page in pages]
    assert sum(counts) == lines and 1 not in counts
