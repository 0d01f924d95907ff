"""Do the grades mean something? How often a simple player wins deals of each grade, and how long the bots take.

The player here shares nothing with the one that grades: it follows a beginner's rules of thumb on a `Board`,
scores no positions, and never undoes.
"""

from __future__ import annotations

import argparse
import statistics
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from random import Random

from albert_server.play.bots import plan
from albert_shared import FOUNDATION, Board, Card, IllegalMove, Move, deal
from albert_shared.cards import KING
from albert_shared.deals import LAST_DEAL
from albert_shared.grading import PROOF_NODES, easy_solution, grade
from albert_shared.levels import BOT_LEVELS, GRADES
from albert_shared.shortcuts import carry, last_run, safe_moves
from albert_shared.solver import solve


def ideas(board: Board) -> Iterator[tuple[int, Card, int | str]]:
    """What a beginner thinks of, each with how far down the list of things to try it is."""
    columns = dict(enumerate(board.columns, 1))
    heads = {number: last_run(board, number)[0] for number, column in columns.items() if column}
    reserve = [card for card in board.reserve if card]
    empty = [number for number, column in columns.items() if not column][:1]

    def takers(card: Card) -> list[int]:
        return [number for number, column in columns.items() if column and card.fits_on(column[-1])]

    for number, head in heads.items():
        column = columns[number]
        yield from ((1 if head is column[0] else 2, head, to) for to in takers(head))
        yield 3, column[-1], FOUNDATION
        if head is not column[0]:
            yield from ((6 if head.rank == KING else 6 + column.index(head), head, to) for to in empty)
    for card in reserve:
        is_wanted = any(head.fits_on(card) for head in heads.values())
        yield 4, card, FOUNDATION
        yield from ((5 if is_wanted else 20, card, to) for to in takers(card))
        yield from ((21, card, to) for to in empty)


def choose(board: Board, random: Random) -> list[Move]:
    for _, card, to in sorted(ideas(board), key=lambda idea: idea[0] + random.uniform(0, 3)):
        with suppress(IllegalMove):
            return carry(board, card, to)
    return []


def beginner_wins(board: Board, random: Random) -> bool:
    while moves := safe_moves(board) or choose(board, random):
        for move in moves:
            board = board.play(move)
    return board.status == "won"


def report_bots(solved: list[tuple[Board, tuple[Move, ...]]]) -> None:
    print("\n| bot | median minutes | fastest | slowest | most actions | planning |")
    print("| --- | --- | --- | --- | --- | --- |")
    for level in BOT_LEVELS:
        started = time.process_time()
        races = [plan(board, moves, level, seed, strict=False) for seed, (board, moves) in enumerate(solved)]
        ms = 1000 * (time.process_time() - started) / len(races)
        minutes = sorted(race[-1].ms / 60_000 for race in races)
        times = f"{statistics.median(minutes):.1f} | {minutes[0]:.1f} | {minutes[-1]:.1f}"
        print(f"| {level} | {times} | {max(map(len, races))} | {ms:.1f} ms |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=1000, help="how many random deals to draw")
    parser.add_argument("--games", type=int, default=10, help="the player's tries at each winnable deal")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()

    deals, random = Random(options.seed), Random(options.seed + 1)
    wins: dict[str, list[int]] = defaultdict(list)
    lengths: dict[str, list[int]] = defaultdict(list)
    seconds, solved = [], []
    for _ in range(options.deals):
        board, started = deal(deals.randint(1, LAST_DEAL)), time.process_time()
        solution = solve(board, nodes=PROOF_NODES)
        level = grade(board, solution.moves) if solution.verdict == "winnable" else None
        seconds.append(time.process_time() - started)
        if level:
            solved.append((board, solution.moves))
            wins[level].append(sum(beginner_wins(board, random) for _ in range(options.games)))
            lengths[level].append(len(solution.moves))

    print(f"| grade | share of all deals | games won | deals won in {options.games} tries | median solution |")
    print("| --- | --- | --- | --- | --- |")
    for level in GRADES:
        if found := wins[level]:
            share, games = len(found) / options.deals, statistics.mean(found) / options.games
            ever, length = statistics.mean(map(bool, found)), statistics.median(lengths[level])
            print(f"| {level} | {share:.1%} | {games:.1%} | {ever:.1%} | {length:.0f} moves |")
    print(f"\nProving and grading a deal: mean {statistics.mean(seconds):.3f} s of CPU, longest {max(seconds):.2f} s.")
    if wins["easy"]:
        print(f"An easy deal takes {sum(seconds) / len(wins['easy']):.2f} s on average.")
    started = time.process_time()
    if easy := sum(bool(easy_solution(deal(deals.randint(1, LAST_DEAL)))) for _ in range(options.deals // 4)):
        print(f"With easy_solution alone, it takes {(time.process_time() - started) / easy:.2f} s.")
    if solved:
        report_bots(solved)


if __name__ == "__main__":
    main()
