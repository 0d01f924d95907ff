"""Values that fit a JSON Schema, or nearly, and damage to their text."""

import re

LARGEST = 1 << 20
"""The largest game file that the command reads."""

WORDS = ("north", "Zoë", "李雷", "7H-3", "AS-F", "KD", "617", "ABC234", "some_code", "s" * 30)
NASTY = (
    *("", " ", "\0", "\x1b[2J", "\x9b", "\u202e", "\ud800", "\ufeff", "\u200d", "\u0301\u0323", "\u0f73", "\ufdfa"),
    *("\r", "\n", "\u2028", "#", ",", ";", "-", "->", "–", "♥", "10", "deal ", "0", "٣", "²", "9" * 25, "[/x]"),
    *("[", "{", '"', "\\", "\\ud800", "1e999", "NaN", '{"a":', "%", "' OR 1=1 --"),
)
WRONG = (None, True, -1, 0, 2**53, 2**70, 1.5, float("nan"), [], {}, [[]], *NASTY)
_EDGES_OF_TIME = (
    *("0001-01-01T00:00:00+23:59", "9999-12-31T23:59:59-23:59", "0001-01-01T00:00:00Z", "9999-12-31T23:59:59Z"),
    *("1969-12-31T23:59:59Z", "2000-01-01T00:00:00", "2026-03-29T01:30:00", "2899-12-31T23:59:59.999999"),
)


class Values:
    """`fullness` is the share of optional fields that are given, and `slips` that of values which are plainly wrong.

    `suggest(name)` lists values that would make sense in a field of that name.
    """

    def __init__(self, chance, definitions, *, fullness, slips, suggest=lambda name: ()):
        self._chance, self._definitions = chance, definitions
        self._fullness, self._slips, self._suggest = fullness, slips, suggest

    def fitting(self, schema, name=None):
        chance = self._chance
        if chance.random() < self._slips:
            return chance.choice(WRONG)
        if name and chance.random() < 0.9 and (suggested := self._suggest(name)):
            return chance.choice(suggested)
        match schema:
            case {"$ref": path}:
                return self.fitting(self._definitions[path.rpartition("/")[2]])
            case {"oneOf": choices} | {"anyOf": choices}:
                return self.fitting(chance.choice(choices))
            case {"const": value}:
                return value
            case {"enum": values}:
                return chance.choice(values)
            case {"properties": fields}:
                required = schema.get("required", ())
                wanted = [field for field in fields if field in required or chance.random() < self._fullness]
                return {field: self.fitting(fields[field], field) for field in wanted}
            case {"prefixItems": items}:
                return [self.fitting(item) for item in items]
            case {"items": item}:
                return [self.fitting(item) for _ in range(schema.get("minItems", 0) + chance.choice([0, 0, 1, 2]))]
            case {"type": "integer" | "number"}:
                least, most = schema.get("minimum", 0), schema.get("maximum", 9)
                return chance.choice([least, most, max(least, 1), min(most, max(least, 0) + chance.randrange(5))])
            case {"format": "date-time" | "date" as kind}:
                moment = "2026-03-11T12:00:00Z" if chance.random() < 0.7 else chance.choice(_EDGES_OF_TIME)
                return moment[:10] if kind == "date" else moment
            case {"pattern": pattern}:
                return chance.choice([word for word in WORDS if re.match(pattern, word)] or WORDS)
            case {"type": "string"}:
                return chance.choice(WORDS) + chance.choice(NASTY) * chance.choice([0, 0, 1, 50])
        return {"boolean": chance.random() < 0.5}.get(schema.get("type"))


def mangled(chance, text, encoding="utf-8", longest=LARGEST):
    """About half of the time it is whole."""
    while chance.random() < 0.35:
        start = chance.randint(0, len(text))
        end = start + chance.choice([0, 0, 1, 5])
        piece = chance.choice([chance.choice(NASTY), text[chance.randint(0, start) : end][-20:]])
        # What takes quadratic time or deep recursion shows only in long repeats.
        [times] = chance.choices([1, 3, 1000, longest // (4 * len(piece) + 1)], [800, 150, 48, 2])
        text = text[:start] + piece * times + text[end:]
    content = bytearray(text.encode(encoding, "surrogatepass" if "utf" in encoding else "replace")[:longest])
    while content and chance.random() < 0.15:
        at = chance.randrange(len(content))
        content[at : at + chance.choice([1, 1, len(content)])] = chance.randbytes(chance.randint(0, 3))
    return bytes(content)
