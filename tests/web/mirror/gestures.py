"""Keys, taps and drags at a board: what each sends, marks and says."""

from albert_client.play.hand import Hand
from albert_client.play.places import Spot, cards_at
from albert_client.tui.board.controls import Controls
from albert_client.tui.board.keymap import Keymap
from albert_shared import Game
from tests.web.mirror.boards import any_board

KEYMAP = Keymap()
_ANY_KEY = [*"123456789qwertyuasdfQR!@#$%^&*(0/bjk;", "space", "enter", "escape", "ctrl+z", "ctrl+y", "backspace"]
_ARROWS = ["left", "right", "up", "down"]


def cases(rng):
    for _ in range(1000):
        yield _case(rng)


def _case(rng):
    game, autoplay = Game(any_board(rng)), rng.random() < 0.7
    gestures, steps, sent = [], [], []

    def act(action):
        game.do(*action)
        sent.append(list(action))

    controls = Controls(lambda: game, act, KEYMAP, autoplay=autoplay)
    while len(gestures) < 20:
        for gesture in _some_gestures(rng, controls):
            used, marks = _make(gesture, controls, game), controls.marks
            gestures.append(gesture)
            steps.append([used, len(sent), marks.picked, sorted(marks.targets), marks.found, marks.cursor])
            steps[-1].append(controls.remark and tuple(controls.remark))
    return {
        "given": {"start": game.start, "autoplay": autoplay, "gestures": gestures},
        "expected": [steps, sent, game.board],
    }


def _some_gestures(rng, controls):
    """Mostly what a player would do, so that games get somewhere, and now and then anything at all."""
    board, pick, targets = controls.board, controls.held, sorted(controls.marks.targets)
    place = rng.choice(targets) if targets and rng.random() < 0.7 else rng.randrange(rng.choice([9, 20]))
    if pick and rng.random() < 0.2:
        place = pick.place
    spot = {"place": place, "card": rng.choice([None, *cards_at(board, place)[-4:]])}
    choices = [
        (8, [["click", spot]]),
        (6, [["press", KEYMAP.places[place]]]),
        (2, [["release", spot]]),
        (1, [["send", spot]]),
        (3, [["press", rng.choice(_ANY_KEY)]]),
        (2, [["press", rng.choice(_ARROWS)], ["press", rng.choice([*_ARROWS, "enter", "space"])]]),
        (2, [["press", key] for key in rng.choice(["z", "zx", "zzxx", "x"])]),
        (0.5, [["press", "/"], ["press", rng.choice("rbt5")], ["press", rng.choice("ra10kz")]]),
        (0.5, [rng.choice([["click", None], ["restart", None], ["rollback", None]]), ["press", "x"]]),
    ]
    return rng.choices([gestures for _, gestures in choices], [weight for weight, _ in choices])[0]


def _make(gesture, controls, game):
    name, argument = gesture
    if name == "press":
        return controls.press(argument)
    if name == "restart":
        controls.make(Hand.restart)
    elif name == "rollback":
        game.restart()
    else:
        getattr(controls, name)(argument and Spot(**argument))
    return None
