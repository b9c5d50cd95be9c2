"""Printing each figure beside its target, and its range over several runs."""

from collections import defaultdict
from contextlib import contextmanager
from math import ceil
from time import monotonic

missed, _sections, _measured = [], [], defaultdict(list)


@contextmanager
def section(name):
    _sections.append(name)
    began = monotonic()
    yield
    print(f"  ({name} took {monotonic() - began:.0f} s)", flush=True)


def heading(text):
    print(f"\n{text}", flush=True)


def figure(name, value, unit="", *, at_most=None, at_least=None):
    verdict, whole_name = "", f"{_sections[-1]}: {name}"
    if at_most is not None or at_least is not None:
        met = value <= at_most if at_least is None else value >= at_least
        bound = f"≤ {at_most:,}" if at_least is None else f"≥ {at_least:,}"
        verdict = f"target {f'{bound} {unit}':<12} {'met' if met else 'MISSED'}"
        missed.extend([whole_name] * (not met))
    _measured[whole_name, unit].append(value)
    print(f"  {name:<52}{_shown(value):>9} {unit:<4} {verdict}".rstrip(), flush=True)


def ranges():
    heading("The least and the most of each figure")
    for (name, unit), values in _measured.items():
        print(f"  {name:<68} {_shown(min(values))} to {_shown(max(values))} {unit}".rstrip())


def _shown(value):
    return f"{value:,}" if isinstance(value, int) else f"{value:,.1f}"


def percentile(values, share):
    return sorted(values)[ceil(share * len(values)) - 1]
