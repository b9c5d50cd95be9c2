"""Printing each figure beside its target."""

from math import ceil

missed, _headings = [], []


def heading(text):
    _headings.append(text)
    print(f"\n{text}", flush=True)


def figure(name, value, unit="", *, at_most=None, at_least=None):
    verdict = ""
    if at_most is not None or at_least is not None:
        met = value <= at_most if at_least is None else value >= at_least
        bound = f"≤ {at_most:,}" if at_least is None else f"≥ {at_least:,}"
        verdict = f"target {f'{bound} {unit}':<12} {'met' if met else 'MISSED'}"
        missed.extend([f"{name} ({_headings[-1]})"] * (not met))
    shown = f"{value:,}" if isinstance(value, int) else f"{value:,.1f}"
    print(f"  {name:<52}{shown:>9} {unit:<4} {verdict}".rstrip(), flush=True)


def percentile(values, share):
    return sorted(values)[ceil(share * len(values)) - 1]
