"""Random play of four-player Shangri-La, written by hand for numba: flat arrays, and all moves listed."""

import numpy as np
from numba import njit

PLAYERS, GUILDS, TILES = 4, 7, 6
PLACE, RECRUIT, JOURNEY = range(3)


@njit(cache=True)
def list_moves(owner, height, supply, ends, standing, degree, me, setting_up, moves, lone):
    count = teachers = 0
    for village in range(len(owner)):
        mine = masters = 0
        for guild in range(GUILDS):
            mine += owner[village, guild] == me
            masters += height[village, guild] > 0
        for guild in range(GUILDS):
            if setting_up:
                may_place = masters < 3 and mine < 2 and supply[me, guild] == TILES
            else:
                may_place = degree[village] > 0 and mine > 0 and supply[me, guild] > 0
            if may_place and height[village, guild] == 0:
                moves[count, 0], moves[count, 1] = PLACE, village * GUILDS + guild
                count += 1
            elif may_place and not setting_up and owner[village, guild] == me and height[village, guild] == 1:
                lone[teachers] = village * GUILDS + guild
                teachers += 1
    for first in range(teachers):
        moves[count, 0], moves[count, 1], moves[count, 2] = RECRUIT, lone[first], -1
        count += 1
        for second in range(first):
            if lone[first] % GUILDS != lone[second] % GUILDS or supply[me, lone[first] % GUILDS] > 1:
                moves[count, 0], moves[count, 1], moves[count, 2] = RECRUIT, lone[first], lone[second]
                count += 1
    for bridge in range(0 if setting_up else len(ends)):
        for side in range(2 * standing[bridge]):
            for guild in range(GUILDS):
                if owner[ends[bridge, side], guild] == me and height[ends[bridge, side], guild] == 2:
                    moves[count, 0], moves[count, 1], moves[count, 2] = JOURNEY, bridge, side
                    count += 1
                    break
    return count


@njit(cache=True)
def journey(owner, height, supply, origin, target):
    strength = 0
    for guild in range(GUILDS):
        strength += 8 * (height[origin, guild] - height[target, guild])
        strength += (height[origin, guild] > 0) - (height[target, guild] > 0)
    for guild in range(GUILDS):
        if height[origin, guild] < 2:
            continue
        traveller = owner[origin, guild]
        height[origin, guild] = 1
        if strength > 0 and height[target, guild] and owner[target, guild] != traveller:
            supply[owner[target, guild], guild] += height[target, guild]
            height[target, guild] = 0
        if height[target, guild] == 0 or (strength > 0 and height[target, guild] == 1):
            owner[target, guild] = traveller
            height[target, guild] += 1
        else:
            supply[traveller, guild] += 1


@njit(cache=True)
def play(ends, games, seed):
    """The turns of all games together."""
    np.random.seed(seed)
    villages, turns = ends.max() + 1, 0
    moves, lone = np.zeros((2000, 3), dtype=np.int64), np.zeros(villages * GUILDS, dtype=np.int64)
    for _ in range(games):
        owner, height = np.full((villages, GUILDS), -1), np.zeros((villages, GUILDS), dtype=np.int64)
        supply, standing = np.full((PLAYERS, GUILDS), TILES), np.ones(len(ends), dtype=np.int64)
        degree, left, turn, passes = np.bincount(ends.ravel()), len(ends), 0, 0
        while left > 1 and passes < PLAYERS:
            me, setting_up = turn % PLAYERS, turn < PLAYERS * GUILDS
            count = list_moves(owner, height, supply, ends, standing, degree, me, setting_up, moves, lone)
            turn, passes = turn + 1, 0 if count or setting_up else passes + 1
            if count == 0:
                continue
            kind, first, second = moves[np.random.randint(count)]
            if kind == JOURNEY:
                journey(owner, height, supply, ends[first, second], ends[first, 1 - second])
                degree[ends[first, 0]] -= 1
                degree[ends[first, 1]] -= 1
                standing[first], left = 0, left - 1
                continue
            for slot in (first, second if kind == RECRUIT else -1):
                if slot >= 0:
                    owner[slot // GUILDS, slot % GUILDS] = me
                    height[slot // GUILDS, slot % GUILDS] += 1
                    supply[me, slot % GUILDS] -= 1
        turns += turn
    return turns
