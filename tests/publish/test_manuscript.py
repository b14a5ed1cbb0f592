import pytest

from lampwright.publish.book.manuscript import read_manuscript


def printed(text):
    return [block.text for block in read_manuscript(text)]


def test_markdowns_emphasis_leaves_no_stars():
    text = "# **Welcome**\n\n* For **you**, and *for\nthem*.\n\nこれは**大切**です。"
    assert printed(text) == ["Welcome", "For you, and for them.", "これは大切です。"]


@pytest.mark.parametrize("text", ["Easy (*) to hard (***)", "7*7 or 9*9", "2 * 3 * 4", "A note*"])
def test_other_stars_stay(text):
    assert printed(text) == [text]


def test_wrapped_japanese_is_joined_without_a_space():
    line = "あ" * 35
    assert printed(f"{line}\n{line}。\n次の段落。") == [f"{line}{line}。", "次の段落。"]
