"""Searches that know only the rules, to hold the clever ones to."""

from heapq import heappop, heappush

from albert_shared import Board


def plain_search(board: Board, most: int) -> bool | None:
    """Whether any sequence of legal moves wins, by the rules alone. `None` if there are too many positions."""
    seen, waiting = set(), [(0, 0, board)]
    for _ in range(most):
        if not waiting:
            return False
        board = heappop(waiting)[2]
        if board.status == "won":
            return True
        for child in map(board.play, board.legal_moves()):
            if (key := (frozenset(child.columns), child.reserve, child.foundations)) not in seen:
                seen.add(key)
                heappush(waiting, (-child.home - child.empty_columns, -len(seen), child))
    return None


def can_free_a_card(board: Board, most: int) -> bool | None:
    """Whether any sequence of legal moves leaves fewer cards stuck. `None` if there are too many positions."""
    reached, seen = [board], {board}
    for each in reached:
        if each.stuck < board.stuck:
            return True
        if len(reached) > most:
            return None
        for child in map(each.play, each.legal_moves()):
            if child not in seen:
                seen.add(child)
                reached.append(child)
    return False
