"""Seeded random testing of a state machine: any of its rules in any order, then its invariants.

Hypothesis does this too, but it also draws on the constants in whichever of our modules happen to
be imported. The same seed would then play other games from one run to the next.
"""

import inspect
from random import Random


def rule(**choices):
    """A step. It is given `random`, and for each other argument one of the values listed."""

    def mark(method):
        method.choices = {name: list(values) for name, values in choices.items()}
        return method

    return mark


def invariant(method):
    method.is_invariant = True
    return method


def run(machine, seed, steps):
    """Each run leaves some rules out, so that the others get further than they would among all."""
    random = Random(seed)
    rules, invariants = _marked(machine, "choices"), _marked(machine, "is_invariant")
    rules = random.sample(rules, random.randint(len(rules) // 3, len(rules)))
    try:
        for step in machine.start, *random.choices(rules, k=steps):
            choices = getattr(step, "choices", {})
            arguments = {name: random.choice(values) for name, values in choices.items()}
            machine.story.append(f"{step.__name__}: {arguments}")
            step(random, **arguments)
            for check in invariants:
                check()
    except Exception as error:
        error.add_note("\n".join([f"With the seed {seed}:", *machine.story]))
        raise


def _marked(machine, mark):
    methods = inspect.getmembers(type(machine), lambda member: hasattr(member, mark))
    return [getattr(machine, name) for name, _ in methods]
