from tussle.projections.rulings import view_ruling


def views_of(chronicle):
    """By number and in play order, the set-up among them."""
    return {entry.number: view_ruling(entry, chronicle.history) for entry in chronicle.history.order}
