from scripts.web_types import DECLARATIONS, declarations


def test_the_browsers_types_are_those_of_the_protocol():
    assert DECLARATIONS.read_text(encoding="utf-8") == declarations(), "The protocol changed: run scripts/web-types."
