from tests.manual import techniques


def test_the_page_of_techniques_is_what_the_product_draws_and_says():
    stale = [path.name for path, new in techniques.files().items() if path.read_bytes() != new]
    assert not stale, "run: python -m tests.manual.techniques"
