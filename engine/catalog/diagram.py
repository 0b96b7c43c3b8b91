"""A position table drawn for the docs."""

from collections import defaultdict

from tussle.engine.rules.positions import PositionTable
from tussle.projections.wording import spaced


def mermaid(table: PositionTable) -> str:
    """The GM's override, and a removal, lead from every position and are left out."""
    labels: dict[tuple[str, str], list[str]] = defaultdict(list)
    for source, trigger, dest in table.edges():
        labels[source, dest].append(spaced(trigger))
    arrows = [
        f"    {source} --> {dest}: {', '.join(triggers)}" for (source, dest), triggers in labels.items()
    ]
    return "\n".join(["stateDiagram-v2", "    direction LR", f"    [*] --> {table.start}", *arrows])
