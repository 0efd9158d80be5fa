def pytest_collection_modifyitems(items):
    # IPython finds a closing ";" in its history, which nbval turns off. This hides the cell's value in the same way.
    for item in items:
        if hasattr(item, "cell") and item.cell.source.rstrip().endswith(";"):
            item.cell.source += "\npass"
