"""The data of lab 17's mission: `python tests/benchmarks/strikes.py`.

It plays the matches below, and writes soccer2d/logs/strikes.json.gz. The weaker teams are there
because they also try passes that fail, and a model needs examples of those.
"""

from soccer2d.logs.strikes import SHIPPED, save_strikes, strikes_in
from soccer2d.match.embedded import play_match
from soccer2d.team.named import built_in

PAIRS = [("veteran", "medley"), ("medley", "club"), ("veteran", "itandroids")]
SEEDS = (100, 101)
CYCLES = 4000

if __name__ == "__main__":
    strikes = []
    for pair in PAIRS:
        for seed in SEEDS:
            result = play_match(*map(built_in, pair), seed, CYCLES)
            strikes += strikes_in(result.recording)
            print(f"{result}: {len(strikes)} strikes so far", flush=True)
    save_strikes(strikes, SHIPPED)
