from lampwright.cli.columns import columns


def test_wide_letters_line_up_and_users_text_stays_whole(monkeypatch):
    monkeypatch.setenv("COLUMNS", "20")
    monkeypatch.setenv("FORCE_COLOR", "1")
    title = "[bold]:smile: " + "long " * 60 + "title"
    rows = [("Name", "Solves", "Title"), ("灯り", "7", title), ("Zoë", "12", "")]
    assert columns(rows, left=(0, 2)).splitlines() == [
        "Name  Solves  Title",
        f"灯り       7  {title}",
        "Zoë       12",
    ]
