"""Which requests are sent again after a drop, and the way back into the room."""

from albert_client.play.request_sync import RequestSync
from albert_shared.protocol import events, requests

CODES = ["AAA", "BBB"]
QUESTIONS = [
    *(requests.Join(code=code) for code in CODES),
    requests.Solo(key="made-up-key"),
    requests.QuickMatch(key="another-key"),
    requests.Ready(),
    requests.Leave(),
    requests.Say(text="hello"),
    requests.AddBot(level="page"),
]


def _brief(questions):
    return [
        [each.type, each.ref, *(getattr(each, name, None) for name in ("code", "watch", "seat"))] for each in questions
    ]


def _step(rng, sync, last_ref):
    """A method's name in JavaScript, its arguments, and Python's answer."""
    ref, seat, yes = rng.randint(max(1, last_ref - 3), last_ref + 1), rng.choice([None, 0, 2]), rng.random() < 0.5
    question, code = rng.choice(QUESTIONS), rng.choice(CODES)
    refusal = events.Error(ref=ref, code=rng.choice(["server_busy", "unknown_room"]), message="No.")
    answer = events.Done(ref=ref) if yes else refusal
    calls = [
        (2, "asked", [question], lambda: _brief([sync.asked(question)[1]])),
        (1, "withdrawn", [ref], lambda: sync.withdrawn(ref)),
        (6, "answered", [answer], lambda: sync.answered(answer)),
        (2, "inRoom", [code, yes], lambda: sync.in_room(code, watching=yes)),
        (0.5, "leftRoom", [], sync.left_room),
        (1, "disconnected", [], sync.disconnected),
        (2, "reconnected", [seat, yes], lambda: _brief(sync.reconnected(watched_seat=seat, follows_lobby=yes))),
        (2, "rejoin", [seat], lambda: _brief(sync.rejoin(seat))),
    ]
    [(_, name, arguments, call)] = rng.choices(calls, [weight for weight, *_ in calls])
    return name, arguments, call()


def cases(rng):
    for _ in range(500):
        sync, last_ref, steps, expected = RequestSync(), 0, [], []
        for _ in range(30):
            name, arguments, answer = _step(rng, sync, last_ref)
            if name in ("asked", "reconnected", "rejoin"):
                last_ref = max([last_ref, *(ref for _, ref, *_ in answer)])
            steps.append([name, arguments])
            expected.append(answer)
        yield {"given": steps, "expected": expected}
