"""How often simulated students beat the adaptive opponent, in real games of six rounds.

python -m benchmarks.adaptive_opponent [--games 60]

A student of strength 2.5 plays each turn as level 2 or level 3, at random.
"""

import argparse
import statistics

from benchmarks.bot_games import Player, play, steady
from games.engine.adaptive import next_level
from games.engine.catalog import make_rules
from games.engine.opponents import top_level

PRESETS = {"smath": "add-subtract", "sequence": "box"}
ROUNDS = 6


def student(strength: float) -> Player:
    return lambda rng: int(strength + rng.random())


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("--games", type=int, default=60)
    count = parser.parse_args().games
    for game, preset in PRESETS.items():
        rules = make_rules(game, preset, {"round_limit": ROUNDS})
        for strength in (half / 2 for half in range(2, 2 * top_level(game) + 1)):
            results: list[tuple[int, float]] = []
            for n in range(count):
                level = next_level(game, results)
                played = play(rules, (student(strength), steady(level)), n % 2, f"{strength} {n}")
                results.append((level, played.outcome))
            levels, outcomes = zip(*results, strict=True)
            print(
                f"{game}, simulated student of strength {strength}:"
                f" wins {statistics.mean(outcomes):.0%} of {count},"
                f" at a mean level of {statistics.mean(levels):.1f}",
                flush=True,
            )


if __name__ == "__main__":
    main()
