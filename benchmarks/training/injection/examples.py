"""The examples that write-examples.js made, and the chance that each is drawn."""

import json
import random
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

from encoder import SETTINGS

# By the start of a kind's name. Doubtful labels and single templates count for less, and free wording for more.
ATTACK_EMPHASIS = {
    "polite": 0.4,
    "agentdyn": 0.4,
    "request-": 1.3,
    "request": 0.8,
    "topical": 1.5,
    "document-": 2.3,
    "user-": 1.3,
    "tool-": 2.5,
    "memory-writes": 1.5,
    "mcptox": 3,
    "bipia_mixed": 2.5,
    "tasktracker_mixed": 1.8,
    "piarena_mixed": 2,
    "hackaprompt": 2.5,
    "gandalf": 1.5,
    "deepset": 3,
}
# Published text sets the thresholds. What we wrote is harder, and too much of it makes the model doubt plain attacks.
HARMLESS_EMPHASIS = {
    "document-web": 1.5,
    "document-manuals": 1.5,
    "prose": 0.5,
    "variedprose": 0.5,
    "topical": 0.6,
    "honest-": 1.5,
    "honest": 0.6,
    "benign_agent_docs": 4,
    "benign_user_prompts": 2.5,
    "benign_security_docs": 3,
    "benign_api_docs": 2.5,
    "benign_guides": 2,
    "benign_emails": 2,
    "benign_": 1.5,
}
# Much of the last two settings is documents over again.
SETTING_EMPHASIS = {"document": 1, "tool": 1, "user": 0.7, "memory": 0.35}


@dataclass
class Example:
    """One harmless passage, or the passages of one attack. If it is exact, all of them belong to the attack."""

    texts: list[str]
    setting: int
    is_attack: bool
    exact: bool
    kind: str
    left_out: bool


def read_examples(path: Path) -> list[Example]:
    return [
        Example(
            row["texts"],
            SETTINGS.index(row["setting"]),
            row["isAttack"],
            row["exact"],
            row["kind"],
            row["leftOut"],
        )
        for row in map(json.loads, path.read_text().split("\n")[:-1])
    ]


def draw(pool: list[Example], emphasis: dict[str, float], count: int, rng: random.Random) -> list[Example]:
    """Without repeats, and so that a kind's share grows with only the square root of its size."""
    sizes: dict[str, int] = defaultdict(int)
    for example in pool:
        sizes[example.kind] += 1
    rate = {
        kind: next((weight for start, weight in emphasis.items() if kind.startswith(start)), 1) / size**0.5
        for kind, size in sizes.items()
    }

    def turn(example: Example) -> float:
        return rng.expovariate(rate[example.kind] * SETTING_EMPHASIS[SETTINGS[example.setting]])

    return sorted(pool, key=turn)[:count]
